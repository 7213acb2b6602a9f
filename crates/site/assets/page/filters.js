import { asked } from "./address.js";

/** Sets a form's fields from the page's URL. @param {HTMLFormElement} form */
export function presetFromAddress(form) {
  for (const field of form.elements) {
    const isField = field instanceof HTMLInputElement || field instanceof HTMLSelectElement;
    if (!isField || !asked(field.name)) continue;
    if (field instanceof HTMLSelectElement && ![...field.options].some(({ value }) => value === asked(field.name)))
      continue;
    if (field instanceof HTMLInputElement && field.type === "radio") field.checked = field.value === asked(field.name);
    else field.value = asked(field.name);
  }
}

/** Calls `show` now, and whenever the filters change. @param {HTMLFormElement} form @param {() => unknown} show */
export function filterWith(form, show) {
  presetFromAddress(form);
  form.addEventListener("change", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show();
  });
  show();
}
