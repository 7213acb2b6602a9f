/** The arena's rating rules, written a second time so that a browser can check the server. Nothing here needs a page. */

/** @typedef {{r: number, rd: number}} Rating */

const Q = Math.LN10 / 400;
const RD_GROWTH = 25.8;
const LEAST_RD = 30;
const LEAST_WEIGHT = 0.25;
const ABOVE_ANCHOR = 100;
const PROVISIONAL = { rd: 110, matches: 5 };
const DAY_MS = 86_400_000;

export const NEWCOMER = { r: 1500, rd: 350 };

/** @type {Record<string, Rating>} */
export const HOUSE = { naive: { r: 1200, rd: 80 }, good: { r: 1500, rd: 80 }, great: { r: 1800, rd: 80 } };

/** @param {Rating} rating @param {number} days @returns {Rating} */
export const afterIdle = ({ r, rd }, days) => ({
  r,
  rd: Math.min(Math.sqrt(rd ** 2 + RD_GROWTH ** 2 * days), NEWCOMER.rd),
});

/** A side as one player. @param {Rating[]} members @returns {Rating} */
export const composite = (members) => ({
  r: members.reduce((sum, { r }) => sum + r, 0) / members.length,
  rd: Math.sqrt(members.reduce((sum, { rd }) => sum + rd ** 2, 0) / members.length),
});

/**
 * One harness's update from one match.
 * @param {object} match
 * @param {Rating} match.before Already inflated for idle days.
 * @param {number} match.matches Its earlier rated matches in this game.
 * @param {Rating} match.opponent
 * @param {number | null} match.meeting Which match against this owner in 24 hours it is, from 1. Null against the house.
 * @param {number} match.score
 */
export function rate({ before, matches, opponent, meeting, score }) {
  const g = 1 / Math.sqrt(1 + (3 * Q ** 2 * opponent.rd ** 2) / Math.PI ** 2);
  const expected = 1 / (1 + 10 ** ((-g * (before.r - opponent.r)) / 400));
  const precision = 1 / before.rd ** 2 + Q ** 2 * g ** 2 * expected * (1 - expected);

  const isNew = matches < PROVISIONAL.matches;
  const gainsFromHouse = meeting === null && score > expected;
  const houseWeight = gainsFromHouse && !isNew && before.rd <= PROVISIONAL.rd ? LEAST_WEIGHT : 1;
  const weight = meeting === null ? houseWeight : Math.max(LEAST_WEIGHT, 1 / meeting);
  const uncapped = before.r + (Q / precision) * g * weight * (score - expected);
  const limit = (isNew ? HOUSE.great.r : opponent.r) + ABOVE_ANCHOR;
  const cap = gainsFromHouse && uncapped > limit ? limit : null;
  return {
    expected,
    weight,
    cap,
    r_after: cap === null ? uncapped : Math.max(cap, before.r),
    rd_after: Math.max(LEAST_RD, Math.sqrt(1 / precision)),
  };
}

/**
 * Works out one harness's ledger in one game again, from 1500 ± 350. Of each row it believes only when it was rated,
 * against whom, and the score.
 * @param {Wire.LedgerRow[]} rows Oldest first.
 */
export function recompute(rows) {
  let rating = NEWCOMER;
  const times = rows.map((row) => Date.parse(row.at));
  return rows.map((row, matches) => {
    const at = times[matches];
    const before = afterIdle(rating, matches ? (at - times[matches - 1]) / DAY_MS : 0);
    let meeting = 0;
    for (let earlier = matches; earlier >= 0 && times[earlier] > at - DAY_MS; earlier--) {
      if (rows[earlier].rival_owner === row.rival_owner) meeting++;
    }
    const opponent = { r: row.opponent_r, rd: row.opponent_rd };
    const update = rate({ before, matches, opponent, meeting: row.rival_owner ? meeting : null, score: row.score });
    rating = { r: update.r_after, rd: update.rd_after };
    const own = { r_before: before.r, rd_before: before.rd, ...update };
    const fields = /** @type {(keyof typeof own)[]} */ (Object.keys(own));
    return { row, own, agrees: fields.every((field) => Math.abs((own[field] ?? 0) - (row[field] ?? 0)) < 1e-6) };
  });
}
