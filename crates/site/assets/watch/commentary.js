/** What has happened, newest first. */

import { el, fill } from "../page/dom.js";
import { matchTime } from "../page/words.js";

/** An event names a side by its place in the game, such as `left`, which a visitor would have to work out.
 * @param {string} text @param {import("./stage.js").Cast} cast */
function retold(text, cast) {
  for (const [side, { place, name }] of cast.entries()) {
    const subject = text.match(new RegExp(`^(the )?${place}\\b`, "i"));
    if (subject) return { side, words: [el("b", "", name), subject[1] && "'s", text.slice(subject[0].length)] };
  }
  return { side: "none", words: [text] };
}

/** @param {HTMLElement} list @param {number} most */
export function commentary(list, most) {
  let shown = "";
  /** @param {import("./stage.js").Cast} cast @param {Wire.Event[]} events */
  return (cast, events) => {
    const news = events.slice(-most);
    const summary = JSON.stringify([cast, news]);
    if (summary === shown) return;
    shown = summary;
    const lines = news.reverse().map(({ tick, text }) => {
      const { side, words } = retold(text, cast);
      return el("li", `side-${side}`, el("time", "", matchTime(tick)), el("span", "", ...words));
    });
    fill(list, ...lines, lines.length === 0 && el("li", "dim", "Nothing to report yet."));
  };
}
