/** Both totals from kickoff on. */

import { SIDES } from "../arena/matches.js";
import { chart } from "../page/chart.js";
import { fill } from "../page/dom.js";
import { matchTime, TICKS_PER_SECOND } from "../page/words.js";

const MOST_POINTS = 200;
const SHORTEST_SPAN = 20 * TICKS_PER_SECOND;

/** The reel's own frames, after the arena's coarser history of the time before them.
 * @param {import("./reel.js").Reel} reel @returns {{tick: number, score: number[]}[]} */
function samplesOf({ frames }) {
  const history = Object.entries(frames[0].history ?? {}).map(([tick, score]) => ({ tick: Number(tick), score }));
  const stride = Math.ceil(frames.length / MOST_POINTS);
  return [
    ...history.filter(({ tick }) => tick < frames[0].tick),
    ...frames.filter((_, index) => index % stride === 0 || index === frames.length - 1),
  ];
}

/** In full colour up to `tick`. @param {import("./reel.js").Reel} reel @param {number} tick */
function graph(reel, tick) {
  const samples = samplesOf(reel);
  const totals = samples.flatMap(({ score }) => score);
  /** @param {string} look @param {number} until */
  const lines = (look, until) =>
    SIDES.map((side) => ({
      look: `${look} side-${side}`,
      points: samples
        .filter((at) => at.tick <= until)
        .map((at) => /** @type {Site.Point} */ ([at.tick, at.score[side]])),
    }));
  return chart({
    label: "Each side's score since kickoff",
    lines: [...lines("faint", Infinity), ...lines("", tick)],
    x: [samples[0].tick, Math.max(reel.lastTick, SHORTEST_SPAN)],
    y: [Math.min(0, ...totals), Math.max(...totals)],
    nameX: matchTime,
  });
}

/** Keeps the graph in `place`, redrawn for each second of play. @param {HTMLElement} place */
export function scoreGraph(place) {
  let shown = -1;
  /** @param {import("./reel.js").Reel} reel @param {Wire.Frame} frame */
  return (reel, { tick, result }) => {
    const second = Math.floor(tick / TICKS_PER_SECOND);
    if (second !== shown || result || !place.querySelector(".chart")) fill(place, graph(reel, tick));
    shown = second;
  };
}
