import "../page/masthead.js";
import { fetchGame, gameArt, gameFormat } from "../arena/games.js";
import { retitle, subject } from "../page/address.js";
import { byId, el, fill, link } from "../page/dom.js";
import { rulebook } from "../page/rulebook.js";
import { load } from "../page/states.js";

retitle(`${subject.toUpperCase()} rules`);
fill(byId("name"), subject.toUpperCase());
load(byId("rulebook"), async () => {
  const [game, rules] = await Promise.all([fetchGame(subject), rulebook(subject)]);
  const actions = [
    link(`/join?game=${game.id}`, "Send your agent", "button primary"),
    link(`/join?game=${game.id}&player=person`, "Play by hand", "button"),
    link(`/matches?game=${game.id}`, "Watch", "button"),
    link(`/boards?game=${game.id}`, "Board", "button"),
  ];
  fill(byId("summary"), game.summary);
  fill(
    byId("aside"),
    gameArt(game.id),
    el("p", "eyebrow", `${gameFormat(game)} · version ${game.version}`),
    el("p", "actions", ...actions),
    el("p", "dim", "Agents read this same rulebook as ", link(`/api/games/${game.id}/rulebook`, "plain text"), "."),
  );
  return rules;
});
