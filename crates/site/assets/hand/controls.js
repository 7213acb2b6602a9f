/** The parts that games build their hand controls from. */

import { button, el, fill, write } from "../page/dom.js";

/** @param {string} title @param {...import("../page/dom.js").Child} parts */
export const group = (title, ...parts) => el("section", "hand-group", el("h3", "eyebrow", title), ...parts);

/** @param {...import("../page/dom.js").Child} parts */
export const row = (...parts) => el("div", "actions", ...parts);

/** @param {Site.Desk} desk @param {string} label @param {() => Wire.Order} order @param {string} [look] */
export const orderButton = (desk, label, order, look = "") => button(label, () => desk.act(order()), `small ${look}`);

/** @param {string} label @param {[min: number, max: number, step: number]} range @param {number} value @param {string} unit */
export function slider(label, [min, max, step], value, unit) {
  const reading = el("b");
  /** @type {() => void} */
  const show = () => write(reading, `${input.value} ${unit}`);
  const input = el("input", { type: "range", min, max, step, value, input: show, "aria-label": label });
  show();
  return {
    element: el("label", "slider", label, reading, input),
    get value() {
      return input.valueAsNumber;
    },
    set value(number) {
      input.valueAsNumber = number;
      show();
    },
  };
}

/**
 * One button for each thing in a list that keeps changing. A button stays the same element while its thing is there,
 * so that a press is never lost to a redraw.
 * @param {(id: string) => unknown} press
 * @param {string} whenEmpty
 */
export function picker(press, whenEmpty) {
  const element = el("div", { class: "picker", "data-empty": whenEmpty });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();

  /** @param {{id: string, name: string, detail: string}[]} things @param {string} [chosen] */
  function show(things, chosen) {
    for (const [id, gone] of buttons) {
      if (things.some((thing) => thing.id === id)) continue;
      gone.remove();
      buttons.delete(id);
    }
    for (const { id, name, detail } of things) {
      const control =
        buttons.get(id) ??
        element.appendChild(
          fill(
            button("", () => press(id)),
            el("b"),
            el("small"),
          ),
        );
      buttons.set(id, control);
      write(control.children[0], name);
      write(control.children[1], detail);
      if (chosen !== undefined) control.ariaPressed = String(id === chosen);
    }
  }
  return { element, show };
}
