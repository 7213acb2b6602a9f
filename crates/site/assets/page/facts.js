import { el } from "./dom.js";

/** A list of named facts. One without a value is left out. @param {[string, import("./dom.js").Child][]} named */
export const facts = (named) =>
  el("dl", "facts", ...named.flatMap(([name, fact]) => (fact ? [el("dt", "", name), el("dd", "", fact)] : [])));
