/** What has happened, newest first. */

import { el, fill } from "../page/dom.js";
import { matchTime } from "../page/words.js";

/** A lens that sees everything also gets each seat's own prompts, which tell a spectator little. */
const TO_ONE_SEAT = /^To [^:]+: /;

/** @param {HTMLElement} list @param {number} most */
export function commentary(list, most) {
  let shown = "";
  /** @param {string[]} sideNames @param {Wire.Event[]} events */
  return (sideNames, events) => {
    const news = events.filter(({ text }) => !TO_ONE_SEAT.test(text)).slice(-most);
    const summary = JSON.stringify(news);
    if (summary === shown) return;
    shown = summary;
    const lines = news.reverse().map(({ tick, text }) => {
      const side = sideNames.findIndex((name) => text.toLowerCase().replace(/^the /, "").startsWith(name));
      return el("li", `side-${side < 0 ? "none" : side}`, el("time", "", matchTime(tick)), el("span", "", text));
    });
    fill(list, ...lines, lines.length === 0 && el("li", "dim", "Waiting for the next move…"));
  };
}
