/** For games in which each side has its own copy of the world. */

import { SIDES } from "../arena/matches.js";
import { COLOURS, isNarrow } from "./pen.js";

/**
 * Draws a side's lane in one pane, edged in its colour.
 * @param {Site.Pen} pen @param {number} side @param {import("./pen.js").Pane} pane @param {Site.Bounds} bounds
 * @param {() => void} paint
 */
export function lane(pen, side, pane, bounds, paint) {
  pen.pane(pane, bounds, () => {
    paint();
    const [left, bottom, , top] = pen.seen;
    pen.box(pen.seen, { stroke: COLOURS.night, width: 3 });
    pen.box([left, bottom, left + pen.pixels(4), top], { fill: COLOURS.sides[side] });
  });
}

/** Whether to draw only a player's own lane, which on a phone leaves room for the controls.
 * @param {number} width @param {number} [seat] */
export const isSolo = (width, seat) => seat !== undefined && isNarrow(width);

/**
 * The lanes to draw, one above the other.
 * @param {Site.Pen} pen @param {number | undefined} ownSide A player's. @param {number} [top] The share kept clear above.
 * @returns {[side: number, pane: import("./pen.js").Pane][]}
 */
export function stacked(pen, ownSide, top = 0) {
  const sides = SIDES.filter((side) => side === ownSide || !isSolo(pen.width, ownSide));
  const share = (1 - top) / sides.length;
  return sides.map((side, place) => [side, [0, top + place * share, 1, share]]);
}

/**
 * A line of hills that drifts by as the camera moves.
 * @param {Site.Pen} pen @param {number} base @param {number} height @param {string} fill @param {number} [drift]
 */
export function hills(pen, base, height, fill, drift = 0) {
  const [left, bottom, right] = pen.seen;
  /** @type {Site.Point[]} */
  const ridge = Array.from({ length: 61 }, (_, step) => {
    const x = left + ((right - left) * step) / 60;
    const along = (x - drift) / height + height;
    return [x, base + height * (0.55 + 0.3 * Math.sin(along * 0.7) + 0.15 * Math.sin(along * 1.9))];
  });
  pen.path([[left, bottom], ...ridge, [right, bottom]], { fill });
}
