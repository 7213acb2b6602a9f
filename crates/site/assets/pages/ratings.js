import "../page/masthead.js";
import { AXES, fetchGames } from "../arena/games.js";
import { byId, fill } from "../page/dom.js";
import { fieldsOf, load } from "../page/states.js";
import { table } from "../page/table.js";
import { afterIdle, composite, HOUSE, NEWCOMER, rate } from "../ratings/glicko.js";
import { changeOf, plusMinus } from "../ratings/ledger.js";

const WIN = { matches: 30, meeting: null, score: 1 };
const STRONG = { r: 1800, rd: 60 };
const MIDDLING = { r: 1550, rd: 90 };

/** @type {[string, Parameters<typeof rate>[0]][]} */
const EXAMPLES = [
  ["A newcomer beats great", { ...WIN, before: NEWCOMER, matches: 0, opponent: HOUSE.great }],
  ["A newcomer loses to naive", { ...WIN, before: NEWCOMER, matches: 0, opponent: HOUSE.naive, score: 0 }],
  ["1800 beats naive: the plain formula", { ...WIN, before: STRONG, opponent: HOUSE.naive, meeting: 1 }],
  ["1800 beats naive: with the house cap", { ...WIN, before: STRONG, opponent: HOUSE.naive }],
  ["A settled rating beats good", { ...WIN, before: MIDDLING, opponent: HOUSE.good }],
  ["It loses to good", { ...WIN, before: MIDDLING, opponent: HOUSE.good, score: 0 }],
  ["It beats one owner a third time in a day", { ...WIN, before: MIDDLING, opponent: { r: 1600, rd: 80 }, meeting: 3 }],
  ["It wins after 180 idle days", { ...WIN, before: afterIdle(MIDDLING, 180), opponent: STRONG, meeting: 1 }],
  [
    "It beats a team of 1800 and a newcomer",
    { ...WIN, before: MIDDLING, opponent: composite([STRONG, NEWCOMER]), meeting: 1 },
  ],
];

const worked = EXAMPLES.map(([name, match]) => ({ name, ...match, ...rate(match) }));
fill(
  byId("examples"),
  table(
    "Worked examples",
    [
      ["Match", ({ name }) => name, "case"],
      ["Change", ({ before, r_after: after }) => changeOf(after - before.r), "number"],
      ["Before", ({ before }) => plusMinus(before.r, before.rd), "number"],
      ["Opponent", ({ opponent }) => plusMinus(opponent.r, opponent.rd), "number"],
      ["E", ({ expected }) => expected.toFixed(3), "number"],
      ["Weight", ({ weight }) => weight.toFixed(2), "number"],
      ["After", (row) => plusMinus(row.r_after, row.rd_after), "number"],
    ],
    worked,
  ),
);

const calculator = byId("calculator", HTMLFormElement);

function calculate() {
  if (!calculator.checkValidity()) return fill(byId("answer"), "Give a rating, and a deviation from 30 to 350.");
  const { r, rd, matches, opponent, score } = fieldsOf(calculator);
  const bot = HOUSE[opponent];
  const before = { r: Number(r), rd: Number(rd) };
  const update = rate({
    before,
    matches: Number(matches),
    opponent: bot ?? NEWCOMER,
    meeting: bot ? null : 1,
    score: Number(score),
  });
  fill(
    byId("answer"),
    changeOf(update.r_after - before.r),
    ` to ${plusMinus(update.r_after, update.rd_after)}. Expected score ${update.expected.toFixed(3)}, weight ${update.weight}`,
    update.cap ? `, capped at ${update.cap}.` : ".",
  );
}
calculator.addEventListener("input", calculate);
calculate();

load(byId("weights"), async () => {
  const games = await fetchGames();
  /** @param {string} axis */
  const weights = (axis) =>
    games.flatMap(({ id, axes }) => (axes[axis] ? `${id.toUpperCase()} × ${axes[axis]}` : [])).join(", ");
  return [
    table(
      "Axes",
      [
        ["Axis", (axis) => axis],
        ["Games and weights", weights],
      ],
      AXES,
    ),
  ];
});
