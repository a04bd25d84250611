// Finding the seat's code: in the link, in what the browser remembers, or by asking.

import { tell } from "./dock.js";
import { button, byId, fill, make } from "./dom.js";
import { Seat, turnTo } from "./seat.js";
import { cancel, closeSheet, openSheet } from "./sheet.js";
import { fitColumns } from "./table.js";

const KEY = `srtui seat ${location.pathname}`;
const LONGEST_CODE = 40;
let seat = null;

/** The tab's own comes first, so that two tabs can be two seats. A browser may forbid both. */
function inEachStore(use) {
  try {
    return [sessionStorage, localStorage].map(use);
  } catch {
    return [];
  }
}

function forget(code) {
  inEachStore((store) => store.getItem(KEY) === code && store.removeItem(KEY));
}

function standUp() {
  seat?.close();
  seat = null;
  closeSheet();
  byId("seat").hidden = true;
  document.body.classList.remove("watching");
  document.title = "srtui";
}

function askForCode(why = "", code = "") {
  standUp();
  byId("door").hidden = false;
  byId("code").value = code;
  fill(byId("door-why"), why);
}

function sit(code) {
  standUp();
  byId("door").hidden = true;
  inEachStore((store) => store.setItem(KEY, code));
  turnTo("table-page");
  seat = new Seat(code, (refusal) => {
    const wrong = refusal.code === "wrong-code";
    if (wrong) forget(code);
    // One that never worked may only be mistyped.
    askForCode(refusal.error, wrong && seat.view ? "" : code);
  });
  byId("leave").onclick = () => confirmLeaving(code);
}

function confirmLeaving(code) {
  const leave = async () => {
    await seat.leave();
    forget(code);
    askForCode();
  };
  openSheet("Leave this seat?", {
    body: make("p", {}, "This browser forgets your code, and the GM rolls for you."),
    buttons: [cancel(), button("Leave", leave, "first")],
  });
}

function arrive() {
  const linked = location.hash.slice(1, 1 + LONGEST_CODE);
  // Or it would be there for anyone who looks over a shoulder, or is sent the address.
  history.replaceState(null, "", location.pathname);
  const code = linked || inEachStore((store) => store.getItem(KEY)).find(Boolean);
  if (code) sit(code);
  else askForCode();
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  sit(byId("code").value.trim());
});
byId("tell").addEventListener("click", () => tell(seat));
for (const tab of document.querySelectorAll("[data-page]")) {
  tab.addEventListener("click", () => turnTo(tab.dataset.page));
}
document.addEventListener("visibilitychange", () => document.hidden || seat?.renew());
for (const change of ["online", "offline"]) addEventListener(change, () => seat?.renew());
addEventListener("resize", fitColumns);
addEventListener("hashchange", arrive);
arrive();
