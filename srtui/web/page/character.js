// A player's own character. Its stat block is laid out for a terminal, and is reflowed here.

import { byId, cells, heading, make, plain, redraw, setText, spans, tags } from "./dom.js";

const BAR = /^[■▪· ]+$/;
const BEFORE_A_LABEL = / {2,}(?=[^ \d+−(-])/;
const LABEL_AND_FIGURE = /^(.+?) +([+−-]?\d.*)$/;
const MOST_ACROSS = 4;

export function bar({ filled, total, tone, boxes }) {
  const parts = Array.from({ length: boxes ? total : 1 }, (_, at) => {
    const share = boxes ? filled - at : filled / Math.max(1, total);
    const part = make("i", {});
    part.style.setProperty("--full", `${100 * Math.max(0, Math.min(1, share))}%`);
    return part;
  });
  return make(`span.bar.${tone}`, { "aria-hidden": true }, parts);
}

// As `tracks` in text/grid.py writes one: the label, the full part, the empty part and the figure.
const isTrack = (line) => line.length === 4 && BAR.test(line[1][0] + line[2][0]);

function track([[label], [full, tone], [empty], figure]) {
  const count = (mark) => full.split(mark).length - 1;
  const drawn = full + empty;
  const total = drawn.replaceAll(" ", "").length;
  return [
    make("span.dim", {}, label),
    bar({ filled: count("■") + count("▪") / 2, total, tone, boxes: drawn.includes(" ") }),
    make("b", {}, spans([figure])),
  ];
}

function statLine(line) {
  const parts = line.length === 1 ? plain(line).split(BEFORE_A_LABEL) : [];
  const figures = parts.map((part) => part.match(LABEL_AND_FIGURE));
  if (figures.length < 2 || !figures.every(Boolean)) return make("li", {}, cells(line));
  const row = make(
    "li.figures",
    {},
    figures.map(([, label, figure]) => [make("span", {}, make("span.dim", {}, label), " ", figure), " "]),
  );
  row.style.setProperty("--across", figures.length > MOST_ACROSS ? 2 : figures.length);
  return row;
}

export function showCharacter(you) {
  const { row, stat_block: lines } = you.member;
  const figures = lines.slice(you.conditions);
  setText(byId("name"), row.name);
  redraw(byId("tags"), row.tags, tags);
  redraw(byId("tracks"), figures.filter(isTrack), (tracks) => tracks.map(track));
  redraw(byId("conditions"), lines.slice(0, you.conditions), (conditions) =>
    conditions.map((line) => make("p", {}, cells(line))),
  );
  redraw(
    byId("stat-block"),
    figures.filter((line) => !isTrack(line)),
    (rest) => [heading("Character"), make("ul", {}, rest.map(statLine))],
  );
}
