import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./arena.js";
import { assertAccessible, assertDrawn, assertTidy, openSite, PHONE, press, see, seePlayGoOn } from "./visit.js";

// A slow clock, so that no exhibition ends under a test.
const { arena, visit } = openSite(["--exhibitions", "1", "--clock-speed", "0.25"]);

const featured = (page) => page.getByRole("link", { name: "Watch and comment" }).getAttribute("href");

const exhibition = (game) =>
  until(
    "an exhibition",
    async () => (await arena.call(`/api/matches?status=live&exhibition=true&game=${game}`)).matches[0],
  );

test("the home page plays a live match, and loads no other game's renderer", () =>
  visit("/", async (page) => {
    await seePlayGoOn(page);
    await assertDrawn(page);
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.equal(loaded.filter((name) => name.endsWith("renderer.js")).length, 1);
    await assertAccessible(page);

    const first = await featured(page);
    await press(page, "Next match");
    await until("another match", async () => (await featured(page)) !== first);
  }));

test("the home page prefers an owner's match, shows its result and moves on by itself", async () => {
  const seat = await arena.kickOff(await arena.enrol("featured"), { game: "heft" });
  await visit("/", async (page) => {
    assert.equal(await featured(page), `/matches/${seat.match}`);
    await seePlayGoOn(page);
    await arena.playAndResign(seat);
    await see(page, "house:good wins");
    await until("the next match", async () => (await featured(page)) !== `/matches/${seat.match}`);
    await seePlayGoOn(page);
  });
});

test("the home page plays an exhibition when lockstep practice fills its list", () =>
  visit("/games", async (page) => {
    const match = await exhibition("heft");
    const practice = Array(12).fill({ ...match, exhibition: false, clock: "lockstep" });
    await page.route("**/api/matches?status=live&exhibition=false*", (route) =>
      route.fulfill({ json: { matches: practice } }),
    );
    await page.goto("/");
    await seePlayGoOn(page);
    assert.equal(await page.locator("#live .match-row").count(), 12);
  }));

test("every game is drawn live, through a seat's lens and the public one", async () => {
  for (const { id } of (await arena.call("/api/games")).games) {
    const match = await exhibition(id);
    const steps = async (page) => {
      for (const lens of [match.seats[1].role, "public"]) {
        await assertDrawn(page);
        await press(page, new RegExp(`^${lens}`));
        await page.locator(".banner").waitFor({ state: "hidden" });
        await seePlayGoOn(page);
      }
      await assertTidy(page);
    };
    await visit(`/matches/${match.id}`, steps, PHONE);
  }
});

test("a rated match keeps its secrets until the replay", async () => {
  const seat = await arena.kickOff(await arena.enrol("bidder"), { game: "heft" });
  const { view } = await arena.call(`${seat.player_url}/state`);
  await arena.call(`${seat.player_url}/act`, { do: "bid", piece: view.prizes[0].id, kj: 13.7 });
  await visit(`/matches/${seat.match}`, async (page) => {
    await seePlayGoOn(page);
    await see(page, "queues and bids stay hidden");
    assert.equal(await page.getByRole("group", { name: "Lens" }).count(), 0);
    assert.equal(await page.getByText("kj 13.7").count(), 0);
    await assertAccessible(page);

    await arena.playAndResign(seat);
    await see(page, /bidder 1500 → \d+/);
    await press(page, "Watch the replay");
    await see(page, "kj 13.7");
  });
});

test("a latecomer to an owner's match sees the score since kickoff, and that a seat has just moved", async () => {
  const seat = await arena.kickOff(await arena.enrol("secretive"), { game: "rally" });
  const state = () => arena.call(`${seat.player_url}/state`);
  await until("play to go on", async () => (await state()).tick > 160);
  await visit(`/matches/${seat.match}`, async (page) => {
    const line = page.locator("#graph polyline.side-1:not(.faint)");
    assert.match(await line.getAttribute("points"), /^0,100 25,/, "It starts at 0:00, with a point at 0:05.");

    const card = page.locator(".seat").first();
    await card.getByText(/thinking ([5-9]|\d\d+) s/).waitFor();
    await arena.giveAnOrder(seat);
    await card.getByText(/thinking [0-4] s/).waitFor();
    await card.getByText(/notes/).waitFor();
    assert.doesNotMatch(await card.innerText(), /pace/);
  });
  await arena.call(`${seat.player_url}/act`, { do: "resign" });
});

test("a spectator who is cut off is told so, and comes back unaided", async () => {
  const steps = async (page) => {
    await seePlayGoOn(page);
    await arena.stop();
    await see(page, "Connection lost");
    await arena.start();
    await page.locator(".banner").waitFor({ state: "hidden" });
    await seePlayGoOn(page);
  };
  await visit(`/matches/${(await exhibition("heft")).id}`, steps, { expected: /WebSocket connection|net::ERR_/ });
});
