// A seat that has been taken: it draws each view, and sends what the player chooses.

import { showCharacter } from "./character.js";
import { showDock } from "./dock.js";
import { byId, fill, heading, make, redraw, setText } from "./dom.js";
import { Link } from "./link.js";
import { board, centerMap, drawMap } from "./map.js";
import { Asking, ONLY_ASKING } from "./question.js";
import { fitColumns, showEntered, showTable } from "./table.js";

const MOVE = "move";
const OFFLINE = "This device is offline. The page comes back by itself.";
const UNREACHED = "The GM has left, or can't be reached. The page comes back by itself.";
const NOTICE_MS = 8_000;
const SLOW_MS = 600;

export function turnTo(page) {
  for (const tab of document.querySelectorAll("[data-page]")) {
    tab.setAttribute("aria-current", tab.dataset.page === page);
    byId(tab.dataset.page).hidden = tab.dataset.page !== page;
  }
  document.querySelector("main").scrollTo(0, 0);
  // A map that was drawn out of sight couldn't be scrolled.
  centerMap(byId("map"));
}

function standing(view) {
  if (view.you?.owed) return ["Your roll", "now"];
  if (view.you?.lost) return [view.you.lost, "lost"];
  if (view.you?.turn === "now") return ["Your turn", "now"];
  if (view.you?.turn === "next") return ["You're next", "next"];
  const active = view.timeline.slots.find((slot) => slot.when === 0);
  return [active ? `${active.name}'s turn` : view.title, ""];
}

function interrupted(why) {
  setText(byId("away"), why);
  document.body.classList.toggle("interrupted", Boolean(why));
  for (const id of ["owed", "actions", "map", "tell"]) byId(id).inert = Boolean(why);
}

export class Seat {
  view = null;
  /** How many of its messages have been played. */
  played = 0;
  #link;
  #asking;
  #busy = false;
  #reachable = [];
  #entered = [];
  #noticeTimer;
  #slowTimer;

  constructor(code, ended) {
    interrupted("Connecting…");
    this.#link = new Link(code, {
      view: (view) => this.#take(view),
      away: () => interrupted("The GM is away. Waiting…"),
      lost: () => interrupted(navigator.onLine ? UNREACHED : OFFLINE),
      ended,
    });
  }

  renew() {
    this.#link.renew();
  }

  close() {
    this.#link.close();
    interrupted("");
  }

  /** So that the GM's srtui stops asking it for rolls. */
  leave() {
    return Promise.race([this.#link.send({ leaving: true }), new Promise((late) => setTimeout(late, 2_000))]);
  }

  ask(fields) {
    return this.#link.send({ ...fields, revision: ONLY_ASKING });
  }

  /** One at a time, so that a double tap is one action. */
  async play(fields, confirmation = "") {
    if (this.#busy) return null;
    this.#setBusy(true);
    const reply = await this.#link.send({ ...fields, revision: this.view.revision });
    this.#setBusy(false);
    this.#notify(reply.ok ? confirmation : reply.error, reply.ok);
    if (reply.ok && !reply.ask && !confirmation) {
      this.played++;
      if (fields.action) this.#entered = [];
      this.#draw();
      if (fields.action !== MOVE) turnTo("table-page");
    }
    return reply;
  }

  /** The roll that is owed. Faces are echoed here, since the view has none that an enemy's figures judge. */
  async roll(faces) {
    const { title } = this.view.you.owed;
    const reply = await this.play({ command: faces ? `faces ${faces}` : "roll" });
    if (!reply?.ok || !faces) return;
    this.#entered.push([title, faces]);
    showEntered(this.#entered);
  }

  #setBusy(busy) {
    this.#busy = busy;
    document.body.classList.toggle("busy", busy);
    const say = (text) => {
      for (const id of ["sending", "sheet-sending"]) setText(byId(id), text);
    };
    clearTimeout(this.#slowTimer);
    if (busy) this.#slowTimer = setTimeout(() => say("Sending… There is no need to tap again."), SLOW_MS);
    else say("");
  }

  #notify(text, ok) {
    const notice = byId("notice");
    fill(notice, text);
    notice.classList.toggle("no", !ok);
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => fill(notice), NOTICE_MS);
  }

  #begin(action, steps) {
    if (this.#busy) return;
    this.#asking = new Asking(this, action);
    this.#asking.begin(steps);
  }

  #take(view) {
    const before = this.view;
    this.view = view;
    interrupted("");
    byId("seat").hidden = false;
    if (view.you?.owed && !before?.you?.owed) this.#entered = [];
    showTable(view, before);
    this.#draw();
    const differs = (part) => JSON.stringify(part(view)) !== JSON.stringify(before && part(before));
    if (differs((each) => [each.revision, each.map, each.you?.actions, each.you?.roams])) {
      this.#asking?.refresh();
      this.#findReachable();
    }
    if (differs((each) => each.said) && view.said.length) turnTo("table-page");
    const called = differs(standing) && ["now", "lost"].includes(standing(view)[1]);
    if (called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }

  #draw() {
    const { view } = this;
    const [words, urgency] = standing(view);
    document.title = `${words} · ${view.you?.member.row.name ?? view.title}`;
    document.body.classList.toggle("watching", !view.you);
    byId("banner").className = urgency;
    setText(byId("turn"), words);
    const parts = [...(words === view.title ? [] : [view.title]), ...view.clock.split(" · ")];
    const spans = parts.map((part, at) => make("span", {}, at < parts.length - 1 ? `${part} · ` : part));
    fill(byId("clock"), spans.reverse());
    showEntered(this.#entered);
    this.#drawMap();
    if (view.you) {
      showCharacter(view.you);
      showDock(this, (action) => this.#begin(action));
    }
    fitColumns();
  }

  #mayMove() {
    const { you } = this.view;
    return (you?.turn === "now" || you?.roams) && !you.owed && you.actions.some(({ id }) => id === MOVE);
  }

  async #findReachable() {
    const { view } = this;
    const reply = this.#mayMove() ? await this.ask({ action: MOVE }) : {};
    if (view.revision !== this.view.revision) return;
    this.#reachable = reply.ask?.squares?.filter((square) => square !== reply.ask.start) ?? [];
    this.#drawMap();
  }

  #drawMap() {
    const map = board(this.view, this.#mayMove() ? this.#reachable : []);
    const move = (square) => this.#begin(MOVE, [{ answer: square }]);
    const title = map?.allowed.length ? "Map: tap a square to move" : "Map";
    if (redraw(byId("map"), map, () => map && [heading(title), drawMap(map, move)])) centerMap(byId("map"));
  }
}
