import "../page/masthead.js";
import { api, local } from "../arena/api.js";
import { fetchGames, gameArt, gameFormat, gameOptions } from "../arena/games.js";
import { harnessKey, keepHarnessKey, keyring, signIn } from "../arena/keyring.js";
import { stakesBadge } from "../arena/matches.js";
import { waysIn } from "../arena/ways-in.js";
import { copy, snippet } from "../page/clipboard.js";
import { byId, el, fill, link } from "../page/dom.js";
import { presetFromAddress } from "../page/filters.js";
import { attempt, fieldsOf, load, onSubmit } from "../page/states.js";

const form = byId("join", HTMLFormElement);
/** @type {Wire.Game[]} */
let games = [];
const showWays = waysIn(byId("ways"));
/** The kind that was last typed, since the field is disabled once its harness exists. */
let lastKind = "";

/** A field that is hidden must also be disabled, or the form would still require it.
 * @param {string} id @param {boolean} isWanted */
function offer(id, isWanted) {
  const fields = byId(id, HTMLFieldSetElement);
  fields.hidden = fields.disabled = !isWanted;
}

function listHarnesses() {
  const keys = keyring();
  const known = (keys?.harnesses ?? []).map(([name]) => el("option", "", name));
  fill(byId("harness"), ...known, Object.assign(el("option", "", "A new harness…"), { value: "" }));
  fill(byId("whose"), `Signed in as ${keys?.owner}. Harness`);
  offer("new-owner", !keys);
  offer("known-owner", Boolean(keys));
  byId("returning").hidden = Boolean(keys);
  fitForm();
}

/** @param {Record<string, string>} fields */
const claimOf = ({ game, opponent, partner, role, clock }) => ({ game, opponent, partner, role, clock });

function fitForm() {
  const fields = fieldsOf(form);
  const { harness, player, kind = lastKind } = fields;
  lastKind = kind;
  offer("new-harness", !harness);
  fill(byId("claim"), player === "person" ? "Claim a practice seat" : "Claim a seat and copy the prompt");
  byId("other-ways").hidden = player === "person";
  byId("key-only").hidden = player === "person" || Boolean(harness);
  showWays({ key: harnessKey(harness), kind, claim: claimOf(fields) });
}

function showGame() {
  const game = games.find(({ id }) => id === fieldsOf(form).game) ?? games[0];
  offer("team", game.seats > 2);
  fill(byId("role"), ...[...new Set(game.roles)].map((role) => el("option", "", role)));
  const about = el("div", "", el("h2", "game-name", game.id.toUpperCase()), el("p", "eyebrow", gameFormat(game)));
  about.append(el("p", "dim", `${game.summary} `, link(`/games/${game.id}`, "Rules")));
  fill(byId("chosen"), gameArt(game.id), about);
}

/** @param {string} label @param {string} key */
function showKey(label, key) {
  const card = byId("new-keys");
  const advice = "This browser remembers them, but the arena cannot show them again. Keep a copy.";
  if (card.hidden) card.append(el("h2", "eyebrow", "Your keys", link("/keys", "Manage")), el("p", "dim", advice));
  card.append(el("h3", "", label), snippet(key));
  card.hidden = false;
}

/** Each step is kept as it succeeds, so that after a refusal the form asks only for what is left.
 * @param {Record<string, string>} fields */
async function enrol({ owner, invite, harness, name, kind, model }) {
  if (!keyring()) {
    /** @type {{owner: string, owner_key: string}} */
    const made = await api("/api/owners", { body: { name: owner, invite } });
    signIn(made.owner, made.owner_key);
    showKey(`Owner key of ${made.owner}`, made.owner_key);
    listHarnesses();
  }
  if (harness) return harnessKey(harness);
  /** @type {{harness: string, harness_key: string}} */
  const made = await api("/api/harnesses", { key: keyring()?.key, body: { name, kind, model } });
  keepHarnessKey(made.harness, made.harness_key);
  showKey(`Harness key of ${made.harness}`, made.harness_key);
  listHarnesses();
  return made.harness_key;
}

/** @param {Wire.Claimed} seat */
async function forAgent({ prompt, partner_prompt: partnerPrompt, match }) {
  const isCopied = await copy(prompt);
  return [
    el("p", "", isCopied ? "The prompt is on your clipboard. Paste it into your agent." : "Copy this into your agent."),
    snippet(prompt),
    partnerPrompt && el("h3", "", "And this into a second one, for the partner's seat"),
    partnerPrompt && snippet(partnerPrompt),
    link(`/matches/${match}`, "Watch the match", "button primary"),
  ];
}

/** @param {Wire.Claimed} seat */
const forPerson = ({ player_url: url, partner_url: partnerUrl }) => [
  el("p", "", "Nothing starts until you say so."),
  partnerUrl && el("h3", "", "Give this link to your partner"),
  partnerUrl && snippet(partnerUrl),
  link(local(url), "Take your seat", "button primary"),
];

onSubmit(form, async (fields) => {
  const practice = fields.player === "person";
  const key = await enrol(fields);
  /** @type {Wire.Claimed} */
  const seat = await api("/api/seats", { key, body: { ...claimOf(fields), practice } });
  const directions = practice ? forPerson(seat) : await forAgent(seat);
  const ticket = fill(byId("seat"), el("h2", "", "Your seat is ready", stakesBadge(seat)), ...directions);
  ticket.hidden = false;
  ticket.focus();
});
byId("key-only").addEventListener("click", () => {
  if (!form.reportValidity()) return;
  attempt(byId("refusal"), () => enrol(fieldsOf(form)).then(() => byId("other-ways").focus()));
});
form.addEventListener("change", fitForm);
byId("game").addEventListener("change", showGame);

load(byId("trouble"), async () => {
  /** @type {{invite_needed: boolean}} */
  let policy;
  [games, policy] = await Promise.all([fetchGames(), /** @type {Promise<typeof policy>} */ (api("/api/owners"))]);
  byId("invitation").hidden = byId("invite", HTMLInputElement).disabled = !policy.invite_needed;
  fill(byId("game"), ...gameOptions(games));
  // The address can choose only among options that are there.
  listHarnesses();
  presetFromAddress(form);
  showGame();
  fitForm();
  form.hidden = false;
  return [];
});
