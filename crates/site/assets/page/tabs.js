import { button, el } from "./dom.js";

/**
 * A row of buttons of which one is down.
 * @param {string} label
 * @param {string[][]} choices Each is a value, its name and perhaps a class.
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function tabs(label, choices, chosen, choose) {
  const buttons = choices.map(([value, name, look = ""]) =>
    button(name, () => choose(mark(value)), `small tab ${look}`),
  );
  /** @param {string} value */
  function mark(value) {
    for (const [index, tab] of buttons.entries()) tab.ariaPressed = String(choices[index][0] === value);
    return value;
  }
  mark(chosen);
  return el("div", { class: "tabs", role: "group", "aria-label": label }, ...buttons);
}
