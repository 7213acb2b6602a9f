/** SPAN: each side's copy of the gorge. */

import { COLOUR_NAMES } from "../../arena/matches.js";
import { amount, counted } from "../../page/words.js";
import { hills, lane } from "../../watch/lanes.js";
import { around, COLOURS, isNarrow } from "../../watch/pen.js";
import { drawBridge, drawScaffolding, drawTruck, stressColour } from "./bridge.js";

const NAMES = ["north", "south"];
const ROCK = { fill: "#2b3348", stroke: "#46526f", width: 1.5 };

export const glides = { x: 0, y: 0, angle: 360, shifts: 0, loads: 0, reveal: 0 };

/** @param {number} width @param {Span.Scene} scene @param {number} [seat] */
export function aspect(width, { phase }, seat) {
  if (!isNarrow(width)) return 1.82;
  return seat !== undefined && phase === "building" ? 1 : 0.6;
}

/** @param {Span.Scene} scene */
export const period = ({ phase }) => (phase === "building" ? undefined : "Trial");

/** @param {Span.Scene} scene */
export function headline({ phase, sides }) {
  const both = NAMES.map((name) => sides[name]);
  if (phase === "reveal") return "The bridges are unveiled";
  if (phase === "building") return "Building. The trucks come next";
  if (both[0].across !== both[1].across || both[0].spent === both[1].spent) return undefined;
  return `Level. ${COLOUR_NAMES[Number(both[1].spent < both[0].spent)]}'s cheaper bridge wins a tie`;
}

export const secrets = "both designs stay under wraps until the trucks come.";

/** @param {Span.Scene} scene @param {number} seat */
export const doing = ({ sides }, seat) => (sides[NAMES[seat]].status === "building" ? "building" : undefined);

/** @param {Span.Scene} scene @param {number} side */
export function form({ phase, site, sides }, side) {
  const { status, across, tests } = sides[NAMES[side]];
  if (status === "fallen") return `fell under ${site.trucks[across]} t`;
  if (phase !== "building") return `${counted(across, "truck")} across`;
  return bestTest(tests) ? `held ${bestTest(tests)} t in a test` : "no test held yet";
}

/** @param {Span.Test[]} tests */
const bestTest = (tests) => Math.max(0, ...tests.map(({ result, tonnes }) => (result === "held" ? tonnes : 0)));

/** @param {Site.Pen} pen @param {Span.Scene} scene @param {Site.Moment<Span.Draft>} moment */
export function draw(pen, scene, { tick, seat, draft }) {
  const { site, phase } = scene;
  const isBuilder = seat !== undefined && phase === "building";
  // A builder's own gorge gets most of the picture, and on a phone all of it.
  const own = isNarrow(pen.width) ? 1 : 0.68;
  const split = isBuilder ? [own, 1 - own][seat] : 0.5;
  for (const [side, name] of NAMES.entries()) {
    const [start, share] = side ? [split, 1 - split] : [0, split];
    if (share === 0) continue;
    const margin = isBuilder ? 1.5 : 3.5;
    const [works, colour] = [scene.sides[name], COLOURS.sides[side]];
    /** @type {import("../../watch/pen.js").Pane} */
    const pane = isNarrow(pen.width) ? [0, start, 1, share] : [start, 0, share, 1];
    lane(pen, side, pane, [-margin, -12.5, site.gorge.width + margin, 12.5], () => {
      drawGorge(pen, site, tick);
      if (isBuilder && side === seat) drawGrid(pen, site.gorge, draft);
      if (works.bridge) drawBridge(pen, works.bridge, phase === "reveal" ? scene.reveal : 1);
      else drawScaffolding(pen, site.gorge.width, works, colour, tick);
      for (const truck of Object.values(works.trucks ?? {})) drawTruck(pen, site, truck, colour);
      drawAccounts(pen, site, works, colour);
      if (phase === "building") drawTests(pen, works);
      else drawTrial(pen, site, works, colour);
    });
  }
}

/** @param {Site.Pen} pen @param {Span.Ground} site @param {number} tick */
function drawGorge(pen, { gorge: { width, banks, floor, anchors, channel }, water }, tick) {
  const [left, bottom, right] = pen.seen;
  pen.backdrop("#0d1526", "#1d3050", "#22385c");
  hills(pen, -5, 7, "#17243d");
  pen.box([0, bottom, width, water], { fill: "#1f6aa5" });
  for (let x = (tick / 40) % 3; x < width; x += 3)
    pen.line([x, water - 0.4], [x + 1, water - 0.4], { stroke: "#ffffff44" });
  pen.box([channel.from_x, water, channel.to_x, channel.below_y], {
    fill: "#ffffff06",
    stroke: "#ffffff2a",
    dash: [3, 5],
  });
  pen.path(
    [
      [left, 0],
      [left, banks[0] * 1.1],
      [-1.5, banks[0] * 1.05],
      [0, banks[0]],
      [0, 0],
    ],
    { fill: "#222b40" },
  );
  pen.path(
    [
      [right, 0],
      [right, banks[1] * 1.1],
      [width + 1.5, banks[1] * 1.05],
      [width, banks[1]],
      [width, 0],
    ],
    { fill: "#222b40" },
  );
  pen.path(
    [[left - 1, 0], [0, 0], ...floor, [width, 0], [right + 1, 0], [right + 1, bottom - 1], [left - 1, bottom - 1]],
    ROCK,
  );
  pen.label("keep clear", [(channel.from_x + channel.to_x) / 2, channel.below_y - 2], { size: 10, colour: "#7f90b0" });
  pen.box([left, -0.25, 0, 0], { fill: COLOURS.dim });
  pen.box([width, -0.25, right, 0], { fill: COLOURS.dim });
  for (const anchor of anchors)
    pen.box(around(anchor, 0.35), { fill: COLOURS.night, stroke: COLOURS.good, width: 1.5 }, 0.1);
}

/** @param {Site.Pen} pen @param {Span.Gorge} gorge @param {Span.Draft} [draft] */
function drawGrid(pen, { width }, { from, cursor } = {}) {
  for (let x = 0; x <= width; x++) pen.line([x, -10], [x, 10], { stroke: x % 4 ? "#ffffff0c" : "#ffffff22" });
  for (let y = -10; y <= 10; y++) pen.line([0, y], [width, y], { stroke: y % 4 ? "#ffffff0c" : "#ffffff22" });
  if (cursor) pen.disc(cursor, 0.55, { stroke: COLOURS.text, dash: [2, 3] });
  if (from) pen.disc(from, 0.55, { stroke: COLOURS.good, width: 2.5 });
  pen.target("grid", [-0.49, -10.49, width + 0.49, 10.49]);
}

/** @param {Site.Pen} pen @param {Span.Ground} site @param {Span.Side} works @param {string} colour */
function drawAccounts(pen, { budget }, { spent, member_count: count, bridge, status }, colour) {
  const [[left, top], [right]] = [pen.inset(16, 30), pen.inset(-14, 0)];
  pen.label(`spent ${amount(spent)} of ${amount(budget)}`, pen.inset(16, 17), { colour, align: "left" });
  pen.label(counted(count, "member"), pen.inset(-14, 17), { colour: COLOURS.dim, align: "right" });
  pen.gauge([left, top - pen.pixels(4), right, top], spent / budget, colour);
  const when = status === "building" || status === "done" ? "peak in the last test" : "worst member";
  const worst = Math.round(Math.max(0, ...(bridge?.loads ?? []).map(Math.abs)));
  if (worst && status !== "fallen")
    pen.label(`${when}: ${worst}% of its limit`, pen.inset(16, 48), {
      colour: stressColour(worst),
      align: "left",
    });
}

/** @param {Site.Pen} pen @param {Span.Side} works */
function drawTests(pen, { tests, status }) {
  const width = (pen.seen[2] - pen.seen[0]) * pen.scale;
  for (const [index, { tonnes, result }] of tests.entries()) {
    const [colour, words] = result === "held" ? [COLOURS.good, "held"] : [COLOURS.bad, "failed"];
    const place = pen.inset(20 + index * Math.min(105, width / 3.2), -17);
    pen.label(`${tonnes} t ${words}`, place, { size: 11, colour, plate: COLOURS.night, align: "left" });
  }
  if (status === "done") pen.label("done", pen.inset(-14, 48), { colour: COLOURS.good, align: "right" });
}

/** The trucks in order, as a ladder that each side climbs.
 * @param {Site.Pen} pen @param {Span.Ground} site @param {Span.Side} works @param {string} colour */
function drawTrial(pen, { trucks }, { across, status }, colour) {
  const [[left, y], [right]] = [pen.inset(14, -18), pen.inset(-10, 0)];
  const rung = (right - left) / trucks.length;
  for (const [index, tonnes] of trucks.entries()) {
    const isLost = index === across && status === "fallen";
    const fill = index < across ? colour : isLost ? COLOURS.bad : COLOURS.night;
    /** @type {Site.Point} */
    const middle = [left + (index + 0.5) * rung, y];
    pen.box(
      around(middle, rung * 0.45, pen.pixels(10)),
      { fill, stroke: index === across && !isLost ? colour : undefined },
      pen.pixels(4),
    );
    pen.label(isLost ? "✕" : tonnes, middle, {
      size: 11,
      colour: fill === COLOURS.night ? COLOURS.dim : COLOURS.night,
    });
  }
}
