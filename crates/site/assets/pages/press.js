import "../page/masthead.js";
import { axesOf, fetchGames } from "../arena/games.js";
import { snippet } from "../page/clipboard.js";
import { byId, el } from "../page/dom.js";
import { load } from "../page/states.js";

/** @param {string} file @param {string} label */
const download = (file, label) => el("a", { href: `/assets/press/${file}`, download: true }, label);

/** @param {Wire.Game} game */
const card = ({ id }) =>
  el(
    "figure",
    "",
    el("img", { src: `/assets/press/${id}.svg`, alt: `The card of ${id.toUpperCase()}`, width: 1200, height: 630 }),
    el(
      "figcaption",
      "",
      el("b", "", id.toUpperCase()),
      download(`${id}.svg`, "SVG"),
      download(`${id}-og.png`, "Open Graph PNG"),
    ),
  );

/** @param {Wire.Game} game */
const withAxis = (game) => `${game.id.toUpperCase()} (${axesOf(game)[0]})`;

for (const quote of document.querySelectorAll(".quotable")) quote.replaceWith(snippet(quote.textContent ?? ""));
load(byId("cards"), async () => (await fetchGames()).map(card));
load(byId("games"), async () => [(await fetchGames()).map(withAxis).join(", ")]);
