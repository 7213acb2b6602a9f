/** What a part of a page shows while it waits, when it has nothing, and when it fails. */

import { Refusal } from "../arena/api.js";
import { button, el, fill } from "./dom.js";

/** @param {...import("./dom.js").Child} words */
export const empty = (...words) => el("p", "empty", ...words);

/** @param {unknown} error @param {() => unknown} [retry] */
export function failure(error, retry) {
  if (!(error instanceof Refusal)) console.error(error);
  const words = error instanceof Refusal ? error.message : "This part of the page could not be loaded.";
  const canRetry = retry && !(error instanceof Refusal && error.isFinal);
  return el("p", { class: "notice bad", role: "alert" }, words, canRetry && button("Try again", retry, "small"));
}

/** @type {WeakMap<Element, object>} */
const latestLoad = new WeakMap();

/**
 * Fills `place` with what `build` makes. Of overlapping loads, the last one asked for wins.
 * @param {HTMLElement} place
 * @param {() => Promise<import("./dom.js").Child[]>} build
 */
export async function load(place, build) {
  const ticket = {};
  latestLoad.set(place, ticket);
  if (!place.hasChildNodes()) fill(place, el("p", "empty loading", "Loading…"));
  const children = await build().catch((error) => [failure(error, () => load(fill(place), build))]);
  if (latestLoad.get(place) === ticket) fill(place, ...children);
}

/**
 * Runs `action`, and shows in `place` why it failed, if it does.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} action
 */
export async function attempt(place, action) {
  fill(place);
  await action().catch((error) => fill(place, failure(error)));
}

/**
 * Handles a form, one submission at a time. A refusal appears in the form's `output`.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>) => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  const output = form.querySelector("output") ?? form.appendChild(el("output"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    await attempt(output, () => action(fieldsOf(form)));
    form.ariaBusy = "false";
  });
  return form;
}

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
