/** For games in which each side has its own copy of the world. */

import { COLOURS } from "./pen.js";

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

/** The upper or the lower half of the canvas. @param {number} side @returns {import("./pen.js").Pane} */
export const half = (side) => [0, side / 2, 1, 0.5];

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
