// The map. Squares that may be chosen are buttons; to a screen reader, the rows say who stands where.

import { make, spans } from "./dom.js";

const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const squareName = ([x, y]) => `${columnName(x)}${y + 1}`;

export const counter = (row) => make(`span.counter.${row.party ? "of-party" : "of-enemies"}`, {}, row.handle);

const rowsOf = (view) => [...view.party.map((member) => member.row), ...view.enemies];

/** Nothing, unless it is on the map. */
export const counterFor = (view, handle) =>
  view.map?.counters.some(([placed]) => placed === handle) &&
  counter(rowsOf(view).find((row) => row.handle === handle));

/** All that a drawing rests on. `allowed` has the names of the squares that may be chosen. */
export function board(view, allowed) {
  if (!view.map) return null;
  const rows = rowsOf(view);
  const standing = view.map.counters.map(([handle, square]) => {
    const { name, party, up, dying } = rows.find((row) => row.handle === handle);
    const own = handle === view.you?.member.row.handle;
    return [squareName(square), { handle, name, party, up, dying, own, x: square[0] }];
  });
  return { rows: view.map.rows, legend: view.map.legend, standing, allowed };
}

/** From the player's own counter to the furthest foes, on either side. */
function columnsWanted(standing) {
  const columns = standing.filter(([, one]) => one.own || (one.up && !one.party)).map(([, one]) => one.x);
  return columns.length ? Math.max(...columns) - Math.min(...columns) + 1 : 1;
}

export function drawMap({ rows, legend, standing, allowed }, choose) {
  const who = new Map(standing);
  const open = new Set(allowed);
  const width = Math.max(...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, x) => x);
  const edge = (text, kind = "") => make(`span.edge.${kind}`, { "aria-hidden": true }, text);

  function square(x, y) {
    const name = squareName([x, y]);
    const there = who.get(name);
    const ground = rows[y][x] ?? [" ", ""];
    const meaning = legend.find(([[symbol]]) => symbol === ground[0])?.[1][0].trim();
    const label = [name, meaning, there?.name].filter(Boolean).join(", ");
    const kind = there?.up ? (there.party ? "" : "foe") : "fallen";
    const look = there ? `${there.own ? "own" : ""}.${kind}.${there.dying ? "dying" : ""}` : "";
    const content = there ? counter(there) : spans([ground]);
    if (!open.has(name)) return make(`span.${look}`, { "aria-hidden": true }, content);
    return make(
      `button.${look}`,
      { type: "button", "aria-label": label, onclick: () => choose(name) },
      content,
    );
  }

  const grid = make(
    `div.squares.${open.size ? "choosing" : ""}`,
    {},
    edge(""),
    columns.map((x) => edge(columnName(x))),
    rows.map((_, y) => [edge(`${y + 1}`, "of-row"), columns.map((x) => square(x, y))]),
  );
  grid.style.setProperty("--across", width + 1);
  grid.style.setProperty("--wanted", columnsWanted(standing) + 1);
  grid.style.setProperty("--down", rows.length + 1);
  const meanings = legend.map((line) => make("span", {}, spans(line)));
  return [make("div.board", {}, grid), make("p.cells", {}, meanings)];
}

/** Squares big enough for a thumb may not all fit. This shows the player's own, and the nearest foes that do. */
export function centerMap(within) {
  const own = within.querySelector(".own");
  if (!own) return;
  const frame = own.closest(".board");
  const side = own.getBoundingClientRect().width;
  // The rows' numbers stay over the first column.
  const [width, height] = [frame.clientWidth - side, frame.clientHeight];
  const away = (cell) => Math.hypot(cell.offsetLeft - own.offsetLeft, cell.offsetTop - own.offsetTop);
  const extent = (cells, edge) => {
    const places = cells.map((cell) => cell[edge]);
    return { from: Math.min(...places), size: Math.max(...places) - Math.min(...places) + side };
  };
  const shown = [own];
  for (const foe of [...frame.querySelectorAll(".foe")].sort((one, other) => away(one) - away(other))) {
    const [across, down] = ["offsetLeft", "offsetTop"].map((edge) => extent([...shown, foe], edge));
    // Offsets are rounded to whole pixels.
    if (across.size <= width + 2 && down.size <= height + 2) shown.push(foe);
  }
  const [across, down] = ["offsetLeft", "offsetTop"].map((edge) => extent(shown, edge));
  frame.scrollTo(across.from - side - (width - across.size) / 2, down.from - (height - down.size) / 2);
}
