import { SIDES } from "../arena/matches.js";
import { chart } from "../page/chart.js";
import { matchTime, TICKS_PER_SECOND } from "../page/words.js";

const MOST_POINTS = 200;
const SHORTEST_SPAN = 20 * TICKS_PER_SECOND;

/** Both totals over the frames that the reel holds, in full colour up to `tick`.
 * @param {import("./reel.js").Reel} reel @param {number} tick */
export function scoreGraph({ frames, lastTick }, tick) {
  const stride = Math.ceil(frames.length / MOST_POINTS);
  const samples = frames.filter((_, index) => index % stride === 0 || index === frames.length - 1);
  const totals = samples.flatMap((frame) => frame.score);
  /** @param {string} look @param {Wire.Frame[]} some */
  const lines = (look, some) =>
    SIDES.map((side) => ({
      look: `${look} side-${side}`,
      points: some.map((frame) => /** @type {Site.Point} */ ([frame.tick, frame.score[side]])),
    }));
  return chart({
    label: "Each side's score over time",
    lines: [
      ...lines("faint", samples),
      ...lines(
        "",
        samples.filter((frame) => frame.tick <= tick),
      ),
    ],
    x: [frames[0].tick, Math.max(lastTick, frames[0].tick + SHORTEST_SPAN)],
    y: [Math.min(0, ...totals), Math.max(...totals)],
    nameX: matchTime,
  });
}
