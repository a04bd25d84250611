// The map. Squares that may be chosen are buttons; to a screen reader, the rows say who stands where.

import { make, spans } from "./dom.js";

const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const squareName = ([x, y]) => `${columnName(x)}${y + 1}`;

export const counter = (row) => make(`span.counter.${row.party ? "of-party" : "of-enemies"}`, {}, row.handle);

/** All that a drawing rests on. `allowed` has the names of the squares that may be chosen. */
export function board(view, allowed) {
  if (!view.map) return null;
  const rows = [...view.party.map((member) => member.row), ...view.enemies];
  const standing = view.map.counters.map(([handle, square]) => {
    const { name, party, up } = rows.find((row) => row.handle === handle);
    return [squareName(square), { handle, name, party, up, own: handle === view.you?.member.row.handle }];
  });
  return { rows: view.map.rows, legend: view.map.legend, standing, allowed };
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
    const look = `${there?.own ? "own" : ""}.${there && !there.up ? "fallen" : ""}`;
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
  grid.style.setProperty("--down", rows.length + 1);
  const meanings = legend.map((line) => make("span", {}, spans(line)));
  return [make("div.board", {}, grid), make("p.cells", {}, meanings)];
}

/** Squares big enough for a thumb may not all fit. */
export function centerMap(within) {
  const own = within.querySelector(".own");
  if (!own) return;
  const frame = own.closest(".board");
  frame.scrollTo(own.offsetLeft - frame.clientWidth / 2, own.offsetTop - frame.clientHeight / 2);
}
