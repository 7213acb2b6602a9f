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
      write(order, latest ? orderInWords(latest.order) : `no order ${isVeiled ? "in view" : "yet"}`);
      write(thinking, result ? "" : `${isVeiled ? "quiet" : "thinking"} ${seconds} s`);
    }
  }

  const sides = SIDES.map((side) => el("div", `side-${side}`, ...seatsOf(match, side).map(card)));
  return { element: el("div", "seats", ...sides), update };
}
