import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./arena.js";
import { assertAccessible, assertTidy, openSite, PHONE, see } from "./visit.js";

const { arena, visit } = openSite(["--exhibitions", "0"]);

test("a finished match shows each seat's report, with its estimates marked as such", async () => {
  const seat = await arena.kickOff(await arena.enrol("dawdler"), { game: "rally", clock: "lockstep" });
  const notes = { do: "pace", speed: 12 };
  await until("the end", async () => {
    const { status, your_turn: isTurn } = await arena.call(`${seat.player_url}/state`);
    if (isTurn) await arena.call(`${seat.player_url}/act`, { orders: [notes, { do: "wait", seconds: 30 }] });
    return status === "finished";
  });
  const [{ total, estimates }] = (await arena.call(`/api/matches/${seat.match}/report`)).seats;
  const metres = (value) => `${Math.round(value).toLocaleString("en")} m`;

  const steps = async (page) => {
    const [own, house] = [0, 1].map((place) => page.locator(".report-seat").nth(place));
    assert.match(
      await own.locator(".finding").innerText(),
      new RegExp(`^${estimates.finding.replaceAll("_", " ")}.*estimate`, "is"),
    );
    const figures = await own.locator(".bars b").allInnerTexts();
    const guesses = [estimates.same_orders_sooner, estimates.house_plan_at_pace, estimates.house_plan_quick];
    const estimated = guesses.filter((guess) => guess !== null).map((guess) => `estimated ${metres(guess)}`);
    assert.deepEqual(figures, [metres(total), ...estimated]);
    assert.match(await house.innerText(), /house:good.*Orders/s);
    assert.equal(await house.locator(".estimate").count(), 0);
    await see(page, "Believe a finding that recurs");
    assert.ok((await own.boundingBox()).y < PHONE.viewport.height, "The link does not lead to the report.");
    await assertTidy(page);
    await assertAccessible(page);
  };
  await visit(`/matches/${seat.match}#report`, steps, PHONE);
});
