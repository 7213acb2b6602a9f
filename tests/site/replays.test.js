import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./arena.js";
import {
  assertAccessible,
  assertDrawn,
  assertTidy,
  openSite,
  press,
  see,
  seePlayGoOn,
  shownTick,
  weigh,
} from "./visit.js";

const MARKUP = '<img src=x onerror="alert(1)"><b>hi</b>';
/** With the most that crates/judge/tests/judge/traffic.rs allows a whole match's frames, this makes 150 KB. */
const MOST_BESIDE_FRAMES = 80_000;
/** A finished match of each game. */
const played = {};
let owner;

const { arena, visit } = openSite(["--exhibitions", "0", "--clock-speed", "4"], async (arena) => {
  owner = await arena.enrol("replayed");
  const play = async ({ id }) => {
    const seat = await arena.kickOff(owner, { game: id });
    await arena.playAndResign(seat, 900);
    played[id] = `/matches/${seat.match}`;
  };
  await Promise.all((await arena.call("/api/games")).games.map(play));
});

const reach = (page, what, isThere) => until(what, async () => isThere(await shownTick(page)));

async function comment(page, text, name) {
  if (name) await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Comment", { exact: true }).fill(text);
  await press(page, "Post");
}

test("a replay can be scrubbed, stepped, sped up and linked to", () => {
  const steps = async (page) => {
    await seePlayGoOn(page);
    await page.getByLabel("Moment").fill("300");
    await reach(page, "the scrubbed moment", (tick) => tick === 300);
    await press(page, "Step forward");
    await reach(page, "the next frame", (tick) => tick === 306);
    await press(page, "Step back");
    await reach(page, "the frame before", (tick) => tick === 300);
    await assertAccessible(page);

    await press(page, "Link to this moment");
    await see(page, "Copied");
    await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
    assert.equal(await shownTick(page), 300);

    await page.getByLabel("Speed").selectOption("16");
    await press(page, "Play");
    await page.locator(".banner").getByText("house:good wins").waitFor();
    await see(page, (await arena.call(`/api${played.rush}`)).replay_hash);
    await see(page, `proving-ground verify ${arena.url}/api${played.rush}/replay`);
  };
  return visit(played.rush, steps, { permissions: ["clipboard-read", "clipboard-write"] });
});

test("every game's replay plays to its end, with the radio in team games", async () => {
  for (const { id, seats } of (await arena.call("/api/games")).games) {
    await visit(played[id], async (page) => {
      await page.getByLabel("Speed").selectOption("16");
      await page.locator(".banner").getByText("wins").waitFor();
      await assertDrawn(page);
      await page.locator(".report-seat").first().waitFor();
      await assertTidy(page);
      const [all, frames] = [await weigh(page), await weigh(page, "/frames")];
      assert.ok(
        frames > 0 && all - frames < MOST_BESIDE_FRAMES,
        `${id} weighs ${all - frames} bytes beside its frames`,
      );
      if (seats === 2) return;
      await page.getByRole("button", { name: "Read both teams' calls" }).click();
      await page.locator("#radio li").first().waitFor();
      await assertTidy(page);
    });
  }
});

test("a guest's markup stays text, reaches other spectators, and can be reported and hidden", () =>
  visit(played.heft, async (page) => {
    await see(page, "No comments yet");
    await visit(played.heft, async (other) => {
      await comment(other, MARKUP, "<i>guest</i>");
      await see(other, MARKUP);
    });
    await see(page, MARKUP);
    await see(page, "<i>guest</i>");
    assert.equal(await page.locator("#comments :is(img, b, i)").count(), 0);

    await press(page, "Report");
    await see(page, "Reported");
    const { comments } = await arena.call("/api/admin/reports", undefined, arena.adminKey);
    await arena.admin("hide", String(comments[0].id));
    await page.reload();
    await see(page, "No comments yet");
  }));

test("a signed-in owner comments under its own name, until the rate limit says to wait", () => {
  const steps = async (page) => {
    await page.getByLabel("Owner key").fill(owner.owner_key);
    await press(page, "Sign in");
    await see(page, "Sign out");
    await page.goto(played.rush);
    await see(page, "Commenting as replayed-owner");
    await until("the limit", async () => {
      await comment(page, "Again.");
      await page.locator("#comment-form[aria-busy=false]").waitFor();
      return page.getByRole("alert").count();
    });
    await page.locator(".comment").getByText("owner", { exact: true }).first().waitFor();
  };
  return visit("/keys", steps, { expected: /429/ });
});
