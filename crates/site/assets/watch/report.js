/** Every seat's report on a finished match: whether it was slow, or wrong. */

import { api } from "../arena/api.js";
import { fetchGame } from "../arena/games.js";
import { el } from "../page/dom.js";
import { facts } from "../page/facts.js";
import { amount } from "../page/words.js";

const FINDINGS = { slow: "Slow", wrong: "Wrong", slow_and_wrong: "Slow and wrong", neither: "Neither slow nor wrong" };

/** What the seat made, over what it might have. @param {number} total @param {Wire.Estimates} estimates @param {string} unit */
function comparison(total, estimates, unit) {
  /** @type {[string, number | null][]} */
  const guesses = [
    ["Its own orders, sooner", estimates.same_orders_sooner],
    ["house:great's plan, at its pace", estimates.house_plan_at_pace],
    ["house:great's plan, quickly", estimates.house_plan_quick],
  ];
  const most = Math.max(1, total, ...guesses.map(([, value]) => value ?? 0));
  /** @param {string} name @param {number} value @param {boolean} isEstimate */
  const bar = (name, value, isEstimate) => {
    const figure = el("b", "", isEstimate && el("small", "dim", "estimated "), `${amount(value)} ${unit}`);
    const row = el("li", isEstimate ? "estimate" : "", el("span", "", name), figure);
    row.style.setProperty("--share", `${(100 * Math.max(0, value)) / most}%`);
    return row;
  };
  const estimated = guesses.map(([name, value]) => value !== null && bar(name, value, true));
  return el("ul", "bars", bar("What it made", total, false), ...estimated);
}

/** @param {Wire.Spread | null} times */
const spread = (times) => times && `${amount(times.median)} s typically, ${amount(times.longest)} s at most`;

/** @param {Wire.SeatReport} report */
function measured({ state_age: age, between_looks: gaps, idle_seconds: idle, seconds, orders, skipped, refused }) {
  const refusals = Object.values(refused).reduce((sum, count) => sum + count, 0);
  return facts([
    ["Thinking time", spread(age)],
    ["Between looks", spread(gaps)],
    ["Nothing queued", idle !== null && `${idle.toFixed(0)} s of ${seconds.toFixed(0)} s`],
    ["Orders", skipped ? `${orders}, of which ${skipped} skipped` : String(orders)],
    ["Refused calls", refusals > 0 && String(refusals)],
  ]);
}

/** @param {Wire.Seat} seat @param {Wire.SeatReport} report @param {string} unit */
function seatReport({ side, role, harness, house }, report, unit) {
  const { estimates, total, summary } = report;
  // A seat that gave no order has no pace to judge.
  const findings = report.orders > 0 && estimates;
  return el(
    "article",
    `report-seat side-${side}`,
    el("h3", "", el("span", "role", role), ` ${harness}`),
    findings && el("p", "finding", FINDINGS[findings.finding], el("span", "badge", "estimate")),
    findings && comparison(total, findings, unit),
    measured(report),
    !house && summary.length > 0 && el("p", "dim", summary.join(" ")),
  );
}

/** Owners' seats come first. @param {Wire.Match} match */
export async function matchReport(match) {
  /** @type {[{seats: Wire.SeatReport[]}, Wire.Game]} */
  const [{ seats }, { unit }] = await Promise.all([
    /** @type {Promise<{seats: Wire.SeatReport[]}>} */ (api(`/api/matches/${match.id}/report`)),
    fetchGame(match.game),
  ]);
  const order = match.seats.toSorted((a, b) => Number(Boolean(a.house)) - Number(Boolean(b.house)));
  const method = seats.some(({ estimates }) => estimates)
    ? "Each estimate is one more simulation of this arena, in which the other side repeats its orders and does not react. Believe a finding that recurs, not a single one."
    : "All of this was measured. There are no estimates for a house bot, or after a resignation.";
  return [
    el("div", "report-seats", ...order.map((seat) => seatReport(seat, seats[seat.seat], unit))),
    el("p", "dim", el("small", "", method)),
  ];
}
