/** The fields of a form. */

import { el } from "../../page/dom.js";

/** @param {string} label @param {string} name @param {Record<string, string | number>} [more] */
export const input = (label, name, more = {}) =>
  el("label", "", label, el("input", { name, autocomplete: "off", ...more }));

/** @param {string} label @param {string} name @param {string[]} values */
export const choice = (label, name, values) =>
  el(
    "label",
    "",
    label,
    el("select", { name }, ...values.map((value) => el("option", { value }, value.replace("_", " ")))),
  );

/** @param {string} label @param {string} name */
export const tick = (label, name) => el("label", "tick", el("input", { type: "checkbox", name }), label);

/** @param {string | undefined} typed */
export const number = (typed) => (typed ? Number(typed) : undefined);
