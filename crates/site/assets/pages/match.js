import "../page/masthead.js";
import { api, fetchMatch } from "../arena/api.js";
import { fetchGame, fetchGames } from "../arena/games.js";
import { matchTitle, stakesBadge, statusBadge } from "../arena/matches.js";
import { modulesOf } from "../games/registry.js";
import { asked, retitle, subject } from "../page/address.js";
import { button, byId, el, fill, link } from "../page/dom.js";
import { failure, load } from "../page/states.js";
import { tabs } from "../page/tabs.js";
import { TICKS_PER_SECOND } from "../page/words.js";
import { commentary } from "../watch/commentary.js";
import { openComments } from "../watch/comments.js";
import { LiveFeed } from "../watch/live.js";
import { radioLog, record } from "../watch/record.js";
import { matchReport } from "../watch/report.js";
import { scoreGraph } from "../watch/score-graph.js";
import { Stage } from "../watch/stage.js";

const stage = new Stage(byId("stage"));
const controls = byId("controls");
const graph = scoreGraph(byId("graph"));
const narrate = commentary(byId("commentary"), 30);
/** @type {Wire.Match} */
let match;
/** @type {import("../watch/playback.js").Playback | undefined} */
let playback;

/** @type {Stage["onFrame"]} */
stage.onFrame = (frame, { reel }) => {
  narrate(stage.cast, reel.eventsUntil(frame.tick));
  graph(reel, frame);
};

async function readMatch() {
  match = await fetchMatch(subject);
  retitle(matchTitle(match));
  const lockstep = match.clock === "lockstep" && el("span", "badge", "lockstep");
  fill(byId("title"), match.game.toUpperCase(), statusBadge(match.status), stakesBadge(match), lockstep);
  fill(byId("record"), ...record(match));
}

async function showReport() {
  byId("report").hidden = false;
  await load(byId("seat-reports"), () => matchReport(match));
  // The browser looked for this anchor while it was hidden.
  if (location.hash === "#report") byId("report").scrollIntoView();
}

/** @param {number} tick */
function seek(tick) {
  if (!playback) return;
  playback.seek(tick);
  byId("stage").scrollIntoView({ block: "nearest" });
}

/** @param {string} lens */
function watch(lens) {
  const feed = new LiveFeed(`/api/matches/${subject}/live?lens=${lens}`, async (status) => {
    if (status === match.status) return;
    // Names are told at kickoff and the record at the end. If this read fails, the match plays on without them.
    await readMatch().catch(() => {});
    if (stage.source !== feed) return;
    stage.present(match, feed);
    if (status === "cancelled") fill(controls);
    if (status === "finished") {
      fill(controls, button("Watch the replay", replay, "small primary"), link("/", "Next live match", "button small"));
      showReport();
    }
  });
  stage.isVeiled = lens !== "all";
  return stage.present(match, feed);
}

function lenses() {
  const seats = match.seats.map(({ seat, side, role }) => [String(seat), role, `side-${side}`]);
  const choices = [["all", "everything"], ["public", "public feed"], ...seats];
  return el("div", "actions", el("span", "eyebrow", "Lens"), tabs("Lens", choices, "all", watch));
}

const replay = () =>
  load(fill(controls), async () => {
    stage.clear("Loading the replay…");
    const loading = Promise.all([
      import("../watch/playback.js"),
      /** @type {Promise<Wire.Broadcast[]>} */ (api(`/api/matches/${subject}/frames`)),
      modulesOf(match.game).renderer(),
    ]);
    loading.catch(() => stage.clear("The replay cannot be shown"));
    const [{ Playback }, messages, { radio }] = await loading;
    playback = new Playback(messages);
    if (asked("t")) playback.seek(Number(asked("t")) * TICKS_PER_SECOND || 0);
    stage.isVeiled = false;
    await stage.present(match, playback);
    document.body.classList.add("replaying");
    byId("radio-card").hidden = !radio;
    // It is read from the whole log, which can outweigh the rest of the page.
    const read = () => load(fill(byId("radio")), () => radioLog(match, radio ?? [], seek));
    fill(byId("radio"), button("Read both teams' calls", read, "small"));
    return playback.controls();
  });

async function open() {
  await Promise.all([readMatch(), fetchGames()]);
  openComments(subject, () => (stage.source ? Math.floor(stage.source.tick) : undefined), seek);
  // The arena simulates one match at a time, and the picture should not wait for the report.
  if (match.status === "finished") replay().then(showReport);
  else {
    fill(controls, match.exhibition && match.status !== "cancelled" && lenses());
    await watch(match.exhibition ? "all" : "public");
  }
  fill(byId("summary"), (await fetchGame(match.game)).summary);
}

open().catch((error) => {
  byId("theatre").hidden = byId("papers").hidden = true;
  fill(
    byId("trouble"),
    failure(error, () => location.reload()),
    link("/matches", "Browse the matches", "button"),
  );
});
