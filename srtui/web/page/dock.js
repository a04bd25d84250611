// All that is in reach of the thumb: what waits, a roll that is owed, and the actions.

import { button, byId, make, redraw } from "./dom.js";
import { cancel, closeSheet, openSheet, showProblem, textForm } from "./sheet.js";

const MOST_BUTTONS = 6;

function facesForm({ count, sides }, give) {
  const fields = Array.from({ length: count }, (_, at) =>
    make("input", {
      type: "number",
      inputMode: "numeric",
      required: true,
      min: 1,
      max: sides,
      placeholder: `d${sides}`,
      "aria-label": `Die ${at + 1} of ${count}`,
      // Once another digit would be too many, the next die is meant.
      oninput: ({ target }) => target.value * 10 > sides && fields[at + 1]?.focus(),
    }),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    give(fields.map((field) => field.valueAsNumber).join(" "));
  };
  return [
    make("p.dim", {}, "Or enter the faces of your own dice"),
    make("form.faces", { onsubmit }, fields, make("button", {}, "Enter")),
  ];
}

const owedRoll = (owed, give) => [
  owed.lead_up.length > 0 && make("p.lead-up", {}, owed.lead_up.join(" ")),
  make("h2", {}, owed.title),
  button(`Roll ${owed.count}d${owed.sides}`, () => give(""), "first.big"),
  owed.takes_faces && facesForm(owed, give),
];

const asks = (action) => action.asks && [" ", make("small.asks", {}, "asks the GM")];

function actionButtons(actions, leading, begin) {
  const shown = actions.map((action) =>
    button([action.label, asks(action)], () => begin(action.id), action.id === leading ? "first" : ""),
  );
  if (shown.length <= MOST_BUTTONS) return shown;
  const choice = (action) => {
    const choose = () => {
      closeSheet();
      begin(action.id);
    };
    return button([make("b", {}, action.label), asks(action)], choose, "choice");
  };
  const rest = actions.slice(MOST_BUTTONS - 2, -1);
  const more = () => openSheet("More actions", { body: rest.map(choice), buttons: cancel() });
  // The last is the one that ends a turn.
  return [shown.slice(0, MOST_BUTTONS - 2), button("More…", more), shown.at(-1)];
}

export function showDock(seat, begin) {
  const { waiting, answer, owed, actions, leading, held_up_by: roller } = seat.view.you;
  redraw(byId("waiting"), [waiting, answer, roller], () => [
    roller && make("p", {}, make("b", {}, `Waiting for ${roller} to roll.`)),
    waiting.map((line) => make("p", {}, make("b", {}, "Waiting for the GM: "), line)),
    answer && make("p.no", {}, answer),
  ]);
  // Two rolls in a row may look alike, and the second needs empty fields.
  redraw(byId("owed"), [owed, seat.played], () => owed && owedRoll(owed, (faces) => seat.roll(faces)));
  redraw(byId("actions"), [owed ? [] : actions, leading], (offered) => actionButtons(...offered, begin));
}

export function tell(seat) {
  const send = async (text) => {
    const reply = await seat.play({ command: `tell ${text}` }, "Sent to the GM.");
    if (reply?.ok) closeSheet();
    else if (reply) showProblem(reply.error);
  };
  const form = textForm("Only the GM sees this", { required: true }, "Send", send);
  openSheet("Tell the GM", { controls: form, buttons: cancel() });
  form.querySelector("input").focus();
}
