// A question's dials, as steppers.

import { fill, make } from "./dom.js";

export const needsAYes = (dial) => dial.settings[dial.at].needs_a_yes;

const wordsOf = (dial, at) => `${dial.label} ${dial.settings[at].label}`.trim();

function stepper(dial, turned) {
  const last = dial.settings.length - 1;
  const name = dial.label || wordsOf(dial, dial.at);
  const options = dial.settings.map((_, at) => make("option", {}, wordsOf(dial, at)));
  const list = make("select", { "aria-label": name, onchange: () => turn(list.selectedIndex) }, options);
  const mark = make("small.warn", { role: "status" });

  function show() {
    list.selectedIndex = dial.at;
    fill(mark, needsAYes(dial) && "needs the GM's yes");
  }

  function turn(at) {
    // As on the GM's screen, a dial with one key wraps round.
    dial.at = dial.keys.length === 1 ? (at + last + 1) % (last + 1) : Math.max(0, Math.min(last, at));
    show();
    turned();
  }

  const step = (by, sign, word) =>
    make(
      "button",
      { type: "button", "aria-label": `${word}: ${name}`, onclick: () => turn(dial.at + by) },
      sign,
    );
  show();
  return make("div.dial", {}, step(-1, "‹", "Previous"), list, step(1, "›", "Next"), mark);
}

/** It turns the dials that it is given. Those that can only ask the GM for something are folded away. */
export function steppers(dials, turned) {
  const turning = dials.filter((dial) => dial.settings.length > 1);
  const isOwn = (dial) => dial.settings.filter((setting) => !setting.needs_a_yes).length > 1;
  const asked = turning.filter((dial) => !isOwn(dial));
  const summary = make("summary", {});

  function summarize() {
    const asking = asked.filter(needsAYes).map((dial) => wordsOf(dial, dial.at));
    fill(
      summary,
      asking.length ? make("span.warn", {}, `Asks for ${asking.join(", ")}`) : "Ask the GM for more",
    );
  }

  const draw = (dial) =>
    stepper(dial, () => {
      summarize();
      turned();
    });
  summarize();
  return [turning.filter(isOwn).map(draw), asked.length > 0 && make("details", {}, summary, asked.map(draw))];
}
