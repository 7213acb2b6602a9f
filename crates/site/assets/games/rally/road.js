/** The road: close up, and as a map of what is coming. */

import { around, COLOURS } from "../../watch/pen.js";

/** @type {Record<string, string>} */
const KINDS = { crest: "#7fe08a", jump: "#ff8f8f", washboard: "#d9a0ff", mud: "#c98d55", ice: "#cfeefb" };

/** @param {Rally.Feature[]} features @param {number} metre A whole one. */
function groundAt(features, metre) {
  const feature = features.find(({ from, to }) => from <= metre && metre <= to);
  return feature?.heights?.[metre - feature.from] ?? 0;
}

/** @param {Site.Pen} pen @param {Rally.Feature[]} features */
export function drawRoad(pen, features) {
  const [left, bottom, right] = pen.seen;
  const [first, last] = [Math.floor(left), Math.ceil(right)];
  const near = features.filter(({ from, to }) => to >= first && from <= last);
  /** @param {number} from @param {number} to @returns {Site.Point[]} */
  const surface = (from, to, depth = 0) =>
    Array.from({ length: to - from + 1 }, (_, step) => [from + step, groundAt(near, from + step) - depth]);

  for (let metre = Math.floor(first / 25) * 25; metre <= last; metre += 25) {
    const ground = groundAt(near, metre);
    pen.line([metre, ground], [metre, ground + 2.4], { stroke: COLOURS.steel, width: 2 });
    pen.label(metre, [metre, ground + 2.6], { size: 10, colour: COLOURS.dim, plate: COLOURS.panel });
  }
  pen.path([[first, bottom], ...surface(first, last), [last, bottom]], { fill: "#2b3348" });
  for (let metre = first - (first % 3); metre <= last; metre += 3) {
    pen.disc([metre, groundAt(near, metre) - 1.1 - 0.5 * Math.sin(metre * 7)], 0.12, { fill: "#46526f" });
  }
  pen.path(surface(first, last, 0.1), { stroke: COLOURS.dim, width: 0.2 * pen.scale });
  for (const { kind, from, to } of near) {
    pen.path(surface(Math.max(from, first), Math.min(to, last), 0.16), {
      stroke: KINDS[kind],
      width: 0.34 * pen.scale,
    });
    pen.line([from, 0], [from, 4], { stroke: KINDS[kind], width: 2 });
    pen.label(kind.toUpperCase(), [Math.min(to, Math.max(from, left + pen.pixels(50))), 4], {
      size: 11,
      colour: COLOURS.night,
      plate: KINDS[kind],
    });
  }
}

/** Both cars on one line, with the features between and ahead of them.
 * @param {Site.Pen} pen @param {import("../../watch/pen.js").Pane} pane @param {Rally.Feature[]} features @param {Rally.Car[]} cars */
export function drawMap(pen, pane, features, cars) {
  const metres = cars.map(({ x }) => x);
  const [start, end] = [Math.min(...metres) - 40, Math.max(...metres) + 300];
  pen.pane(pane, [start, -0.1, end, 0.1], () => {
    pen.box(pen.seen, { fill: COLOURS.panel });
    pen.line([start, 0], [end, 0], { stroke: COLOURS.steel, width: 2 });
    for (const { kind, from, to } of features.filter((feature) => feature.to > start && feature.from < end)) {
      pen.box(around([(from + to) / 2, 0], (to - from) / 2, pen.pixels(3)), { fill: KINDS[kind] }, pen.pixels(3));
      if (pen.scale > 0.7) pen.label(kind, [(from + to) / 2, pen.pixels(12)], { size: 9, colour: KINDS[kind] });
    }
    for (const [seat, { x, notes = [] }] of cars.entries()) {
      const [colour, way] = [COLOURS.sides[seat], pen.pixels(seat ? -1 : 1)];
      for (const [from, to] of notes)
        pen.line([Math.max(from, x), way * 23], [to, way * 23], { stroke: colour, width: 2 });
      pen.path(
        [
          [x, way * 3],
          [x - pen.pixels(8), way * 20],
          [x + pen.pixels(8), way * 20],
        ],
        { fill: colour, stroke: COLOURS.panel },
      );
    }
  });
}
