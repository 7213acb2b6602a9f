import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./arena.js";
import { assertAccessible, assertDrawn, openSite, seePlayGoOn } from "./visit.js";

const { visit } = openSite(["--exhibitions", "1"]);

test("the home page plays a live match, and loads no other game's renderer", () =>
  visit("/", async (page) => {
    await seePlayGoOn(page);
    await assertDrawn(page);
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.equal(loaded.filter((name) => name.endsWith("renderer.js")).length, 1);
    await assertAccessible(page);

    const featured = () => page.getByRole("link", { name: "Watch and comment" }).getAttribute("href");
    const first = await featured();
    await page.getByRole("button", { name: "Next match" }).click();
    await until("another match", async () => (await featured()) !== first);
  }));
