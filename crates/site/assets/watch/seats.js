/** What each seat last did, how long it has been thinking since, and how often it moves. */

import { SIDES, seatsOf } from "../arena/matches.js";
import { el, write } from "../page/dom.js";
import { amount, orderInWords, TICKS_PER_SECOND } from "../page/words.js";

/** An average of fewer moves than this says little. */
const MOVES_FOR_PACE = 3;

/** @param {Wire.Match} match @param {Site.Renderer} renderer */
export function seatStrip(match, renderer) {
  const cells = match.seats.map(() => ({
    order: el("code", "clipped", "…"),
    thinking: el("span", "thinking"),
    pace: el("span", "pace"),
  }));
  /** @param {Wire.Seat} seat */
  const card = ({ seat, role, duo }) =>
    el("div", "seat", el("span", "role", role, duo && " · duo"), ...Object.values(cells[seat]));
  const veil = el("p", { class: "veil", hidden: true }, `Players can read this feed, so ${renderer.secrets}`);

  /** @param {Wire.Frame} frame @param {boolean} isVeiled Whether there may be orders that this viewer is not shown. */
  function update({ orders, tempo, tick, scene, result, time_left: timeLeft }, isVeiled) {
    veil.hidden = !isVeiled || Boolean(result);
    const isInPlay = !result && timeLeft > 0 && !renderer.period?.(scene);
    for (const [seat, { order, thinking, pace }] of cells.entries()) {
      const [shown, { latest = 0, moves = 0 } = {}] = [orders?.[seat], tempo?.[seat]];
      const isSecret = !veil.hidden && moves > 0 && latest > (shown?.tick ?? -1);
      const words = isSecret ? (renderer.doing?.(scene, seat) ?? "secret order") : shown && orderInWords(shown.order);
      write(order, words ?? (veil.hidden ? "no order yet" : "no public order yet"));
      order.classList.toggle("dim", isSecret || !shown);

      const isThinking = isInPlay && (isSecret || shown?.order.do !== "done");
      const seconds = Math.floor((tick - Math.max(latest, shown?.tick ?? 0)) / TICKS_PER_SECOND);
      const isTimed = match.clock === "realtime";
      write(thinking, isThinking ? (isTimed ? `thinking ${seconds} s` : "untimed: the world waits") : "");
      const every = amount(latest / moves / TICKS_PER_SECOND);
      write(pace, isTimed && moves >= MOVES_FOR_PACE ? `average ${every} s` : "");
    }
  }

  const sides = SIDES.map((side) => el("div", `side-${side}`, ...seatsOf(match, side).map(card)));
  return { element: el("div", "seats", ...sides, veil), update };
}
