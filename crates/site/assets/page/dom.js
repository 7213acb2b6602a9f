/** Building the page. Strings only ever become text nodes or attribute values, so nobody's words can become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number | boolean | undefined | (() => unknown)>} [attributes]
 *   A string is the class. A function listens for the event of its name.
 * @param {...Child} children
 */
export function el(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const shown = children.filter((child) => child || child === 0);
  parent.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/**
 * An element that the page's own HTML holds.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {Kind} */ (element);
}

/** Sets text that is refreshed many times a second, without a new layout when it is the same.
 * @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Child} label @param {() => unknown} click @param {string} [look] */
export const button = (label, click, look = "") =>
  el("button", { type: "button", class: `button ${look}`, click }, label);

/** @param {string} href @param {Child} label @param {string} [look] */
export const link = (href, label, look = "") => el("a", { href, class: look }, label);
