import "../page/masthead.js";
import { fetchGames, gameCard } from "../arena/games.js";
import { byId } from "../page/dom.js";
import { load } from "../page/states.js";

load(byId("games"), async () => (await fetchGames()).map(gameCard));
