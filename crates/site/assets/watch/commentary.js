/** What has happened, newest first. */

import { el, fill } from "../page/dom.js";
import { matchTime } from "../page/words.js";

/** A lens that sees everything also gets each seat's own prompts, which tell a spectator little. */
const TO_ONE_SEAT = /^To [^:]+: /;

/** @param {HTMLElement} list @param {number} most */
export function commentary(list, most) {
  let shown = "";
  /** @param {Wire.Match} match @param {Wire.Event[]} events */
  return (match, events) => {
    const news = events.filter(({ text }) => !TO_ONE_SEAT.test(text)).slice(-most);
    const summary = JSON.stringify([match.id, news]);
    if (summary === shown) return;
    shown = summary;
    const lines = news.reverse().map(({ tick, text }) => {
      const actor = match.seats.find(({ role }) => text.toLowerCase().startsWith(role.split(/[ _-]/)[0]));
      return el("li", `side-${actor?.side ?? "none"}`, el("time", "", matchTime(tick)), el("span", "", text));
    });
    fill(list, ...lines, lines.length === 0 && el("li", "dim", "No news yet."));
  };
}
