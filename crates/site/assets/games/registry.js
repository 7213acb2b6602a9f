/** Every game that the site can draw. A page loads only the one that it shows. */

import { Refusal } from "../arena/api.js";

/** @type {Record<string, {renderer(): Promise<Site.Renderer>, hand(): Promise<{hand(desk: Site.Desk): Site.Hand}>}>} */
const GAMES = {
  heft: { renderer: () => import("./heft/renderer.js"), hand: () => import("./heft/hand.js") },
  rush: { renderer: () => import("./rush/renderer.js"), hand: () => import("./rush/hand.js") },
  span: { renderer: () => import("./span/renderer.js"), hand: () => import("./span/hand.js") },
  rally: { renderer: () => import("./rally/renderer.js"), hand: () => import("./rally/hand.js") },
  relay: { renderer: () => import("./relay/renderer.js"), hand: () => import("./relay/hand.js") },
  sluice: { renderer: () => import("./sluice/renderer.js"), hand: () => import("./sluice/hand.js") },
};

/** The arena's games, without those that the lab adds. */
export const GAME_IDS = Object.keys(GAMES);

/** For the lab, which has games of its own. @param {typeof GAMES} games */
export const addGames = (games) => Object.assign(GAMES, games);

/** @param {string} game */
export const canDraw = (game) => Object.hasOwn(GAMES, game);

/** @param {string} game */
export function modulesOf(game) {
  if (!canDraw(game)) throw new Refusal(`This site cannot draw ${game.toUpperCase()}.`, 404);
  return GAMES[game];
}
