import "../page/masthead.js";
import { api, everyPage } from "../arena/api.js";
import { matchList } from "../arena/archive.js";
import { ratingOf, standingBadge } from "../arena/boards.js";
import { AXES } from "../arena/games.js";
import { query, retitle, subject } from "../page/address.js";
import { button, byId, el, fill } from "../page/dom.js";
import { empty, load } from "../page/states.js";
import { tabs } from "../page/tabs.js";
import { date } from "../page/words.js";
import { HOUSE } from "../ratings/glicko.js";
import { ledger } from "../ratings/ledger.js";

/** As many as keep the page light. */
const ROWS_UNASKED = 500;

/** @param {[string, Wire.BoardRow]} entry */
function standing([board, row]) {
  const scope = board === "overall" ? {} : { [AXES.includes(board) ? "axis" : "game"]: board };
  return el(
    "a",
    { class: "card standing", href: `/boards${query(scope)}` },
    el("span", "eyebrow", board),
    ratingOf(row),
    row.rank ? el("span", "badge good", `number ${row.rank}`) : standingBadge(row),
    el("small", "dim", row.needs ?? row.axes ?? `${row.matches} rated matches`),
  );
}

/** @param {Wire.HarnessPage} harness */
function profile({ owner, kind, model, description, house, boards, created_at: since, idle_matches: idle }) {
  if (house)
    return [el("p", "dim", `A house bot. Its rating is fixed at ${HOUSE[house].r} in every game, to pin the scale.`)];
  const facts = [kind, model, `by ${owner}`, `since ${date(since)}`, `idle matches: ${idle}`];
  const breadth = (/** @type {string} */ board) => (board === "overall" ? 2 : Number(AXES.includes(board)));
  const standings = Object.entries(boards).sort(([a], [b]) => breadth(a) - breadth(b));
  return [
    el("p", "dim", facts.filter(Boolean).join(" · ")),
    description && el("p", "description", description),
    standings.length > 0 && el("div", "standings", ...standings.map(standing)),
  ];
}

/** The ledger's first rows, or with `isWhole` all of them. @param {boolean} [isWhole] */
async function ledgers(isWhole) {
  /** @type {{rows: Wire.LedgerRow[], next: string | null}} */
  const { rows, next } = await api(`/api/harnesses/${subject}/ledger?limit=${ROWS_UNASKED}`);
  if (next && isWhole) rows.push(...(await everyPage(next, "rows")));
  /** @type {HTMLElement} */
  const more = button("Load the rest", () => load(fill(byId("ledger")), () => ledgers(true)), "small");
  const games = [...new Set(rows.map((row) => row.game))];
  if (games.length === 0) return [el("div", "card", empty("No rated match yet."))];
  const sheet = el("div", "stack");
  const show = (/** @type {string} */ game) => fill(sheet, ...ledger(rows.filter((row) => row.game === game)));
  return [
    next && !isWhole && el("p", "notice", `These are its first ${rows.length} rated matches.`, more),
    tabs(
      "Game",
      games.map((game) => [game, game.toUpperCase()]),
      games[0],
      show,
    ),
    show(games[0]),
  ];
}

load(byId("profile"), async () => {
  /** @type {Wire.HarnessPage} */
  const harness = await api(`/api/harnesses/${subject}`);
  retitle(harness.name);
  fill(byId("name"), harness.name, harness.retired && el("span", "badge", "retired"));
  byId("ledger-section").hidden = Boolean(harness.house);
  byId("matches-section").hidden = false;
  if (!harness.house) load(byId("ledger"), ledgers);
  load(byId("matches"), () => matchList({ harness: harness.name, limit: 10 }));
  return profile(harness);
});
