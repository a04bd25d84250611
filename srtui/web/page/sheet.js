// The sheet that rises from the foot of the screen, for one thing at a time.

import { button, byId, fill, make } from "./dom.js";

const dialog = byId("sheet");

export const closeSheet = () => dialog.close();

export const showProblem = (text) => fill(byId("sheet-problem"), text);

export const cancel = () => button("Cancel", closeSheet);

/** Returns whether this sheet is still the one that is open. */
export function openSheet(title, { body, controls, buttons }) {
  const titleText = document.createTextNode(title);
  fill(byId("sheet-title"), titleText);
  fill(byId("sheet-body"), body);
  fill(byId("sheet-controls"), controls);
  fill(byId("sheet-buttons"), buttons);
  showProblem("");
  if (!dialog.open) dialog.showModal();
  // Focus on a field would raise the keyboard over the choices.
  byId("sheet-title").focus();
  return () => dialog.open && titleText.isConnected;
}

export function textForm(label, properties, verb, submit) {
  const field = make("input", { autocomplete: "off", maxLength: 300, ...properties });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(field.value.trim());
  };
  return make("form.typed", { onsubmit }, make("label", {}, label, field), make("button.first", {}, verb));
}

dialog.addEventListener("click", (event) => {
  if (event.target === dialog) closeSheet();
});
