/** A game's rulebook, which is plain text for agents, set for people. */

import { apiText } from "../arena/api.js";
import { el } from "./dom.js";

/** @param {string} game */
export async function rulebook(game) {
  const [_title, ...lines] = (await apiText(`/api/games/${game}/rulebook`)).split("\n");
  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const line of lines.map((text) => text.trim()).filter(Boolean)) {
    if (line.startsWith("#")) blocks.push(el("h2", "", line.replace(/^#+ /, "")));
    else if (line.startsWith("{")) blocks.push(el("pre", "", line));
    else if (line.startsWith("- ")) {
      if (blocks.at(-1)?.tagName !== "UL") blocks.push(el("ul"));
      blocks.at(-1)?.append(el("li", "", ...withCode(line.slice(2))));
    } else blocks.push(el("p", "", ...withCode(line)));
  }
  return blocks;
}

/** Sets what stands between backticks as code. @param {string} text */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", "", part) : part));
