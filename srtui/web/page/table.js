// What every seat sees: the GM's words, the last roll, the order, who is there, and the log.

import { bar } from "./character.js";
import { byId, cells, heading, make, plain, redraw, spans, tags } from "./dom.js";
import { counter, squareName } from "./map.js";

const MOST_SPOKEN = 5;
const SMALLEST_PERCENT = 50;

const said = (paragraphs) =>
  paragraphs.length > 0 && [heading("The GM says"), paragraphs.map((text) => make("p", {}, text))];

function result({ part, name, outcome, why }) {
  if (part === "effects") return make("p", {}, spans(why));
  if (part === "critical") return make("p.critical", {}, make("b", {}, spans(outcome)), " ", spans(why));
  const verdict = make(`b.${part}`, {}, spans(outcome));
  return make("p.result", {}, make("span", {}, spans(name)), " ", verdict, " ", cells(why));
}

function thrown({ name, asked, faces, outcome, why }) {
  const parts = [name, asked, faces, outcome].filter((line) => line.length);
  const figures = parts.map((line) => [make("span", {}, spans(line)), " "]);
  return make("li", {}, make("span.cells", {}, figures), why.length > 0 && make("small.dim", {}, spans(why)));
}

function outcome(tray) {
  if (!tray.length) return null;
  const { part, name, ...rest } = tray[0];
  const headed = part === "dice" && Object.values(rest).every((line) => !line.length);
  const rows = headed ? tray.slice(1) : tray;
  const dice = rows.filter((row) => row.part === "dice");
  return [
    headed ? make("h2.roll", {}, spans(name)) : heading("Last roll"),
    rows.filter((row) => row.part !== "dice").map(result),
    dice.length > 0 && make("ul.dice", {}, dice.map(thrown)),
  ];
}

function slot({ name, party, phase, when, held }) {
  const notes = [phase !== null && ` · phase ${phase}`, held && " holds"];
  return make(
    `li.${party ? "party" : "enemy"}`,
    { "aria-current": when === 0 },
    name,
    make("small", {}, notes),
  );
}

function order({ slots, agenda }) {
  const left = slots.filter((each) => each.when >= 0 || each.held);
  return (
    left.length + agenda.length > 0 && [
      heading(left.length ? "Still to act" : "Under way"),
      make("ol", {}, left.map(slot)),
      agenda.map((line) => make("p", {}, cells(line))),
    ]
  );
}

function combatant(row) {
  const gauge = row.gauge && make("span.gauge", {}, bar({ ...row.gauge, boxes: false }), figureOf(row.gauge));
  const who = make("span.who", {}, row.name, row.square && make("small.dim", {}, ` at ${row.square}`));
  const words = row.tags.length > 0 && tags(row.tags);
  // One of the party who is down may yet get up.
  const struck = row.party ? row.dead : !row.up;
  const look = `${row.up ? "" : "fallen"}.${struck ? "struck" : ""}.${row.dying ? "dying" : ""}`;
  return make(`li.${look}`, {}, row.square && counter(row), who, " ", gauge, " ", words);
}

const figureOf = ({ boxes, figure, total }) => (boxes ? `${figure}/${total}` : figure);

const side = (title) => (rows) =>
  rows.length > 0 && [heading(title), make("ul.side", {}, rows.map(combatant))];

function log(lines) {
  const entries = lines.map(([round, line]) =>
    make("li", {}, make("small.dim", {}, round), make("p", {}, spans(line))),
  );
  return [heading("Log, latest first"), make("ul", {}, entries.reverse())];
}

/** The log's lines since the view before. It has only the latest lines, so they can't be counted. */
function news(before, now) {
  const [old, all] = [before, now].map((lines) => lines.map(([, line]) => plain(line)));
  for (let count = 0; count < Math.min(MOST_SPOKEN, all.length); count++) {
    const kept = all.slice(0, all.length - count);
    if (kept.join("\n") === old.slice(-kept.length).join("\n")) return all.slice(kept.length);
  }
  return all.slice(-MOST_SPOKEN);
}

export function showTable(view, before) {
  const squares = new Map(view.map?.counters.map(([handle, square]) => [handle, squareName(square)]));
  const placed = (row) => ({ ...row, square: squares.get(row.handle) });
  const party = view.party.map((member) => placed({ ...member.row, dead: member.dead }));
  redraw(byId("said"), view.said, said);
  // The last roll would be taken for the one that has led to the roll that is owed.
  redraw(byId("outcome"), view.you?.owed?.lead_up.length ? [] : view.tray, outcome);
  redraw(byId("order"), view.timeline, order);
  redraw(byId("enemies"), view.enemies.map(placed), side("Enemies"));
  redraw(byId("party"), party, side("Party"));
  if (redraw(byId("log"), view.log, log) && before) {
    byId("news").replaceChildren(...news(before.log, view.log).map((text) => make("p", {}, text)));
  }
}

export function showEntered(rolls) {
  const line = ([title, faces]) => make("li", {}, make("span.dim", {}, title), " ", make("b", {}, faces));
  const draw = () => rolls.length > 0 && [heading("You last entered"), make("ul.dice", {}, rolls.map(line))];
  redraw(byId("entered"), rolls, draw);
}

/** Nobody can scroll a TV, so a column that overflows is drawn smaller. Elsewhere none does. */
export function fitColumns() {
  for (const column of document.querySelectorAll(".column")) {
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      column.style.fontSize = `${percent}%`;
      if (column.scrollHeight <= column.clientHeight) break;
    }
  }
}
