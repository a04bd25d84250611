// An action's questions. The table remembers no answers, so each message has all of them so far.

import { steppers } from "./dials.js";
import { button, cells, fill, make, redraw, spans } from "./dom.js";
import { board, centerMap, counterFor, drawMap } from "./map.js";
import { cancel, closeSheet, openSheet, showProblem, textForm } from "./sheet.js";

const SETTLE_MS = 150;
const MOST_UNSEARCHED = 12;

/** No view has this revision, so a message with it gets a question or a refusal, and never plays. */
export const ONLY_ASKING = "asking";

export class Asking {
  #seat;
  #action;
  #answered = [];
  #question;
  #dials;
  #marked;
  #sought;
  #body;
  #controls;
  #buttons;
  #timer;
  #asks = 0;
  #isOpen = () => false;

  /** `seat` has the latest `view`, `ask(fields)`, and `play(fields)`, which gives null while it is busy. */
  constructor(seat, action) {
    this.#seat = seat;
    this.#action = action;
  }

  async begin(steps = []) {
    const reply = await this.#seat.play({ action: this.#action, steps });
    if (reply?.ask) this.#put(reply.ask, steps);
  }

  /** Play has moved on, so the choices may have. */
  refresh() {
    const you = this.#seat.view.you;
    if (!this.#isOpen()) return;
    if (you && !you.owed && you.actions.some(({ id }) => id === this.#action)) this.#askAgain();
    else closeSheet();
  }

  #steps(answer) {
    return [...this.#answered, { answer, dials: this.#dials.map((dial) => dial.at) }];
  }

  async #answer(answer) {
    const steps = this.#steps(answer);
    clearTimeout(this.#timer);
    const reply = await this.#seat.play({ action: this.#action, steps });
    if (!reply || !this.#isOpen()) return;
    if (reply.ask) this.#put(reply.ask, steps);
    else if (reply.ok) closeSheet();
    else showProblem(reply.error);
  }

  async #back() {
    const steps = this.#answered.slice(0, -1);
    const reply = await this.#seat.ask({ action: this.#action, steps });
    if (!this.#isOpen()) return;
    if (reply.ask) this.#put(reply.ask, steps);
    else showProblem(reply.error);
  }

  async #askAgain() {
    const number = ++this.#asks;
    const reply = await this.#seat.ask({ action: this.#action, steps: this.#steps(null) });
    if (number !== this.#asks || !this.#isOpen()) return;
    if (!reply.ask) {
      showProblem(reply.error);
      return;
    }
    const settings = (dials) => JSON.stringify(dials.map((dial) => dial.settings));
    if (settings(reply.ask.dials) === settings(this.#dials)) this.#show(reply.ask);
    else this.#put(reply.ask, this.#answered);
  }

  #put(question, answered) {
    this.#asks++;
    this.#answered = answered;
    this.#dials = question.dials;
    this.#marked = question.several && question.default?.includes(",") ? question.default.split(",") : null;
    this.#body = make("div", {});
    this.#buttons = make("div", {});
    const turned = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#isOpen() && this.#askAgain(), SETTLE_MS);
    };
    const oninput = ({ target }) => {
      this.#sought = target.value.trim().toLowerCase();
      this.#show(this.#question);
    };
    this.#sought = "";
    const { free, hint, choices, asks } = question;
    const field = { placeholder: choices.length ? "" : (question.default ?? ""), oninput };
    const label = free ? hint || (choices.length ? "Or type it" : "Your answer") : "Search";
    const takesTyping = free || choices.length > MOST_UNSEARCHED;
    this.#controls = [
      !free && hint && make(asks ? "b.warn" : "small.dim", {}, hint),
      steppers(this.#dials, turned),
      takesTyping && textForm(label, field, "OK", (text) => this.#typed(text)),
    ];
    this.#isOpen = openSheet(question.title, {
      body: this.#body,
      controls: this.#controls,
      buttons: this.#buttons,
    });
    this.#show(question);
  }

  #found() {
    return this.#question.choices.filter(({ label }) => label.toLowerCase().includes(this.#sought));
  }

  #typed(text) {
    const found = this.#found();
    const named = found.find(({ label }) => label.toLowerCase() === this.#sought);
    if (!text) this.#answer(this.#question.default ?? "");
    else if (named) this.#answer(named.value);
    else if (this.#question.free) this.#answer(text);
    else if (found.length === 1) this.#answer(found[0].value);
    else showProblem(found.length ? "Choose one from the list." : "No choice has that name.");
  }

  #show(question) {
    this.#question = question;
    const { choices, preview, free, squares, several } = question;
    this.#marked &&= this.#marked.filter((value) => choices.some((choice) => choice.value === value));
    const map = squares && board(this.#seat.view, squares);
    const drawn = redraw(this.#body, [this.#found(), preview, map, Boolean(this.#marked)], () => [
      map && drawMap(map, (square) => this.#answer(square)),
      this.#found().map((choice) => this.#choice(choice)),
      !choices.some((choice) => choice.value === question.default) && this.#preview(),
    ]);
    if (drawn) centerMap(this.#body);
    const marking = (marked) => () => {
      this.#marked = marked;
      this.#show(this.#question);
    };
    const done = () =>
      this.#marked.length ? this.#answer(this.#marked.join(",")) : showProblem("Choose some first.");
    fill(
      this.#buttons,
      this.#answered.length ? button("Back", () => this.#back()) : cancel(),
      several && choices.length > 1 && !this.#marked && button("Choose several", marking([])),
      this.#marked && button("Done", done, "first"),
      !choices.length &&
        !free &&
        !squares &&
        button("OK", () => this.#answer(question.default ?? ""), "first"),
    );
  }

  #preview() {
    return this.#question.preview.map((line) => make("p.preview", {}, spans(line)));
  }

  #choice({ value, label, detail, counter }) {
    const words = [counterFor(this.#seat.view, counter), make("b", {}, label), " ", cells(detail)];
    if (this.#marked) {
      const onchange = ({ target }) => {
        this.#marked = [
          ...this.#marked.filter((other) => other !== value),
          ...(target.checked ? [value] : []),
        ];
      };
      const box = make("input", { type: "checkbox", checked: this.#marked.includes(value), onchange });
      return make("label.choice", {}, box, words);
    }
    if (value !== this.#question.default) return button(words, () => this.#answer(value), "choice");
    return [button(words, () => this.#answer(value), "choice.suggested"), this.#preview()];
  }
}
