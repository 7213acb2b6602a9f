import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertDrawn, assertTidy, openSite, PHONE, press, see } from "./visit.js";

let person;
const { arena, visit } = openSite(["--exhibitions", "0"], async (arena) => {
  person = await arena.enrol("person");
});

const pickFirst = (page, group) =>
  page
    .locator(".hand-group", { has: page.getByRole("heading", { name: group }) })
    .locator(".picker button")
    .first()
    .click();

/** Presses the picture, at shares of its width and height. */
async function touch(page, across, down) {
  const canvas = page.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  const position = { x: width * across, y: height * down };
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? canvas.tap({ position }) : canvas.click({ position }));
}

/** For each seat that plays differently: the order that the steps should give, and the steps. */
const MOVES = {
  heft: ["lift", (page) => pickFirst(page, "Yard").then(() => touch(page, 0.2, 0.75))],
  rush: ["(goto|fetch)", (page) => touch(page, 0.4, 0.5)],
  span: [
    "add",
    (page) =>
      press(page, "Use this point")
        .then(() => page.getByLabel("Across").fill("3"))
        .then(() => press(page, "Use this point")),
  ],
  rally: ["pace", (page) => press(page, "Extend notes")],
  "relay thrower": ["coming", (page) => pickFirst(page, "Dock").then(() => press(page, "Throw and call it"))],
  "relay catcher": ["want", (page) => pickFirst(page, "Ask your thrower")],
  "sluice upper": ["paddle", (page) => press(page, "Paddle")],
  "sluice lower": ["5 orders", (page) => press(page, "Call my depths")],
};

for (const [name, [order, move]] of Object.entries(MOVES)) {
  test(`${name} can be played by hand on a phone`, async () => {
    const [game, role] = name.split(" ");
    const claim = { game, role, opponent: "house:naive", practice: true };
    const seat = await arena.call("/api/seats", claim, person.harness_key);
    const steps = async (page) => {
      await press(page, "Start");
      await assertDrawn(page);
      await page.locator("#view:not(:empty)").waitFor({ state: "attached" });
      const controls = await page.locator("#desk").boundingBox();
      assert.ok(game === "rush" || controls.y < PHONE.viewport.height - 150, "The controls are out of sight.");
      await move(page);
      await see(page, new RegExp(`Taken: ${order}`));
      await assertTidy(page);
    };
    await visit(seat.player_url, steps, PHONE);
  });
}

test("every game has a move above", async () => {
  const covered = new Set(Object.keys(MOVES).map((name) => name.split(" ")[0]));
  assert.deepEqual(new Set((await arena.call("/api/games")).games.map(({ id }) => id)), covered);
});

test("a person signs up, plays with a mouse to the end, and is not rated", () =>
  visit("/join?player=person&game=heft", async (page) => {
    await page.getByLabel("Your name").fill("walk-in");
    await page.getByLabel("Harness name").fill("two-hands");
    await page.getByLabel("Clock").selectOption("lockstep");
    await press(page, "Claim a practice seat");
    await page.getByRole("link", { name: "Take your seat" }).click();
    await press(page, "Start");
    await assertDrawn(page);
    await MOVES.heft[1](page);
    await see(page, "Taken: lift");
    await assertAccessible(page);

    page.on("dialog", (dialog) => dialog.accept());
    await press(page, "Resign");
    await see(page, "You lost");
    const [match] = (await arena.call("/api/matches?harness=two-hands")).matches;
    assert.equal(match.unrated_reason, "practice");

    await page.getByRole("link", { name: "See your report" }).click();
    await page.locator(".report-seat").first().getByText("two-hands").waitFor();
    await see(page, "no estimates");
  }));

test("opening an agent's player URL warns, and starts nothing", async () => {
  const seat = await arena.call("/api/seats", { game: "heft", opponent: "house:good" }, person.harness_key);
  await visit(seat.player_url, (page) => see(page, "claimed for a harness"));
  assert.equal((await arena.call(`/api/matches/${seat.match}`)).status, "waiting");
});
