import "../page/masthead.js";
import { matchList } from "../arena/archive.js";
import { fetchGames, gameOptions } from "../arena/games.js";
import { remember } from "../page/address.js";
import { byId } from "../page/dom.js";
import { filterWith } from "../page/filters.js";
import { fieldsOf, load } from "../page/states.js";

const filters = byId("filters", HTMLFormElement);

// Without the games there is one filter fewer, and the list itself says what is wrong.
byId("game").append(...gameOptions(await fetchGames().catch(() => [])));
filterWith(filters, () => {
  remember(fieldsOf(filters));
  load(byId("matches"), () => matchList({ ...fieldsOf(filters), limit: 25 }));
});
