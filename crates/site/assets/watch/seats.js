/** Each seat's latest order, and how long it has been thinking since. */

import { SIDES, seatsOf } from "../arena/matches.js";
import { el, write } from "../page/dom.js";
import { orderInWords, TICKS_PER_SECOND } from "../page/words.js";

/** @param {Wire.Match} match */
export function seatStrip(match) {
  const cells = match.seats.map(() => ({ order: el("code", "clipped", "…"), thinking: el("span", "thinking") }));
  /** @param {Wire.Seat} seat */
  const card = ({ seat, role, duo }) =>
    el("div", "seat", el("span", "role", role, duo && " · duo"), cells[seat].thinking, cells[seat].order);

  /** @param {Wire.Frame} frame @param {boolean} isVeiled Whether there may be orders that this viewer is not shown. */
  function update({ orders, tick, result }, isVeiled) {
    for (const [seat, { order, thinking }] of cells.entries()) {
      const latest = orders?.[seat];
      const seconds = Math.floor((tick - (latest?.tick ?? 0)) / TICKS_PER_SECOND);
      write(order, latest ? orderInWords(latest.order) : isVeiled ? "no public order" : "no order yet");
      // Behind the veil a seat may have given secret orders since, so the time says only how old this one is.
      const age = isVeiled ? latest && `${seconds} s ago` : `thinking ${seconds} s`;
      write(thinking, (!result && latest?.order.do !== "done" && age) || "");
    }
  }

  const sides = SIDES.map((side) => el("div", `side-${side}`, ...seatsOf(match, side).map(card)));
  return { element: el("div", "seats", ...sides), update };
}
