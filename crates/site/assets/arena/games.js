/** The games that this arena runs. */

import { el } from "../page/dom.js";
import { api, Refusal } from "./api.js";

export const AXES = ["speed", "smart", "teamwork"];

/** @type {Promise<{games: Wire.Game[]}> | undefined} */
let listing;

export async function fetchGames() {
  listing ??= api("/api/games");
  try {
    return (await listing).games;
  } catch (error) {
    listing = undefined;
    throw error;
  }
}

/** @param {string} id */
export async function fetchGame(id) {
  const game = (await fetchGames()).find((game) => game.id === id);
  if (!game) throw new Refusal(`This arena does not run ${id.toUpperCase()}.`, 404);
  return game;
}

/** @param {string} id */
export const gameArt = (id) =>
  Object.assign(el("img", "art"), { loading: "lazy", src: `/assets/games/${id}/art.svg`, alt: "" });

/** What a game measures, its main axis first. @param {Wire.Game} game */
export const axesOf = ({ axes }) => Object.keys(axes).sort((a, b) => axes[b] - axes[a]);

/** Such as `1v1 · smart · 5 min`. @param {Wire.Game} game */
export const gameFormat = (game) =>
  `${game.seats / 2}v${game.seats / 2} · ${axesOf(game).join(" + ")} · ${Math.round(game.seconds / 60)} min`;

/** @param {Wire.Game} game */
export const gameCard = (game) =>
  el(
    "a",
    { class: "card game-card", href: `/games/${game.id}` },
    gameArt(game.id),
    el("strong", "game-name", game.id.toUpperCase()),
    el("span", "eyebrow", gameFormat(game)),
    el("span", "dim", game.summary),
  );

/** @param {Wire.Game[]} games */
export const gameOptions = (games) => games.map(({ id }) => el("option", { value: id }, id.toUpperCase()));
