// Making elements. Text only ever becomes a text node, so nothing that a user wrote is markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child);

/** `make("p.dim", {hidden: true}, "text")`. Children may be nested in lists, or empty. */
export function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...present(classes));
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...present(children));
  return element;
}

export const button = (label, onclick, kind = "") =>
  make(`button.${kind}`, { type: "button", onclick }, label);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

const drawnFrom = new WeakMap();

/** Draws only if `data` has changed, so that focus, scrolling and typing outlast a new view. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  fill(element, draw(data));
  return true;
}

/** A live region speaks whenever it is set, even to the same words. */
export const setText = (element, text) => redraw(element, text, () => text);

// A line is a list of spans, and a span is [text, tone].

export const spans = (line) => line.map(([text, tone]) => (tone ? make(`span.${tone}`, {}, text) : text));

export const plain = (line) => line.map(([text]) => text).join("");

/** A line that a terminal lays out in columns, as cells that wrap. Two spaces after a span end one. */
export function cells(line) {
  const found = [[]];
  for (const [text, tone] of line) {
    if (text.startsWith("  ")) found.push([]);
    found.at(-1).push([text, tone]);
    if (text.endsWith("  ")) found.push([]);
  }
  const filled = found.filter((cell) => plain(cell).trim());
  return make(
    "span.cells",
    {},
    filled.map((cell) => [make("span", {}, spans(cell)), " "]),
  );
}

export const tags = (line) => cells(line.flatMap((span) => [span, ["  ", ""]]));

export const heading = (text) => make("h2", {}, text);
