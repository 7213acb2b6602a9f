import "../page/masthead.js";
import { boardTable } from "../arena/boards.js";
import { AXES, fetchGames } from "../arena/games.js";
import { pagedList } from "../arena/paging.js";
import { asked, query, remember } from "../page/address.js";
import { byId, el, link } from "../page/dom.js";
import { filterWith } from "../page/filters.js";
import { empty, fieldsOf, load } from "../page/states.js";
import { tabs } from "../page/tabs.js";

const filters = byId("filters", HTMLFormElement);
let scope = asked("game") || asked("axis");

/** @param {Wire.BoardRow[]} rows */
function board(rows) {
  if (rows.length === 0) return empty("No harness on this board fits those filters.");
  const invitation = empty("Only the house is here so far. ", link("/join", "Put your harness on the board"));
  return el("div", "", boardTable(rows), rows.every((row) => row.house) && invitation);
}

function show() {
  const wanted = { [AXES.includes(scope) ? "axis" : "game"]: scope, ...fieldsOf(filters) };
  remember(wanted);
  load(byId("board"), () => pagedList(`/api/leaderboard${query(wanted)}`, "rows", board));
}

filterWith(filters, show);
load(byId("scopes"), async () => {
  const axes = AXES.map((axis) => [axis, axis[0].toUpperCase() + axis.slice(1)]);
  const games = (await fetchGames()).map(({ id }) => [id, id.toUpperCase()]);
  const choose = (/** @type {string} */ chosen) => {
    scope = chosen;
    show();
  };
  return [tabs("Board", [["", "Overall"], ...axes, ...games], scope, choose)];
});
