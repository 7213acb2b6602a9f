import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { afterIdle, composite, HOUSE, rate } from "../../crates/site/assets/ratings/glicko.js";

const vectors = JSON.parse(readFileSync(new URL("../../crates/ratings/tests/vectors.json", import.meta.url)));
const inflated = (rating) => afterIdle(rating, rating.idle_days);

for (const vector of vectors) {
  test(`the browser's rating code: ${vector.name}`, () => {
    const opponent = vector.house ? HOUSE[vector.house] : composite(vector.opponents.map(inflated));
    const got = rate({ ...vector, before: inflated(vector), opponent, meeting: vector.kth_today ?? null });
    for (const [field, want] of Object.entries(vector.want)) {
      assert.ok(Math.abs(got[field] - want) < 1e-6, `${field} is ${got[field]}, not ${want}`);
    }
  });
}
