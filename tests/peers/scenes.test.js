import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { World } from "planck";
import { playOut } from "./load.js";
import { SCENES } from "./scenes/index.js";

/** The arena's means under the same load, from the README's table. */
const ARENA = {
  heft: { steps: 1657, view: 1251, frame: 3820 },
  span: { steps: 1099, view: 1133, frame: 1416 },
  rush: { steps: 5400, view: 1506, frame: 2273 },
  rally: { steps: 15822, view: 608, frame: 2265 },
  relay: { steps: 3748, view: 1386, frame: 1285 },
  sluice: { steps: 17879, view: 1176, frame: 2044 },
};
const SEEDS = [1, 2, 3, 4, 5, 6];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The length of a value's JSON, in which a NaN would pass for null. */
function bytes(value) {
  return JSON.stringify(value, (key, part) => {
    assert.ok(typeof part !== "number" || Number.isFinite(part), `${key} is ${part}`);
    return part;
  }).length;
}

/** Counts the steps of every world, and those in which a body moves, until the test ends. */
function countSteps(t) {
  const [{ step }, count] = [World.prototype, { all: 0, moving: 0 }];
  World.prototype.step = function (...settings) {
    step.apply(this, settings);
    let fastest = 0;
    for (let body = this.getBodyList(); body; body = body.getNext())
      fastest = Math.max(fastest, body.getLinearVelocity().length());
    assert.ok(fastest < 60, `a body moves at ${fastest} m/s`);
    count.all++;
    if (fastest > 0.01) count.moving++;
  };
  t.after(() => Object.assign(World.prototype, { step }));
  return count;
}

for (const [name, game] of SCENES) {
  test(`${name} plays whole matches with the arena's physics steps and payloads`, (t) => {
    const [steps, views, frames, skipped] = [countSteps(t), [], [], []];
    const look = (match, states) => {
      views.push(...states.map(({ view }) => bytes(view)));
      frames.push(bytes(match.frame()));
      skipped.push(...states.map(({ receipt }) => receipt.skipped.length));
      for (const { example } of states) assert.ok(match.understands(example), JSON.stringify(example));
    };
    const matches = SEEDS.map((seed) => playOut(game, seed, look));

    const measured = { steps: steps.all / SEEDS.length, view: mean(views), frame: mean(frames) };
    for (const [figure, ours] of Object.entries(ARENA[name])) {
      assert.ok(Math.abs(measured[figure] / ours - 1) < 0.15, `${figure} is ${measured[figure]}, against ${ours}`);
    }
    assert.ok(steps.moving > steps.all / 2, `bodies move in only ${steps.moving} of ${steps.all} steps`);
    assert.ok(mean(skipped) < 0.05, "too many examples are stale");
    assert.ok(mean(matches.flatMap(({ scene }) => scene.totals())) > 0, "nobody scores");
  });
}

test("no scene makes V8 box the coordinates of planck's vectors", () => {
  // V8 reports the change only once, so the script's own offence shows only if nothing came before it.
  const script = `
    import { setFlagsFromString } from "node:v8";
    import { playOut } from "./load.js";
    import { SCENES } from "./scenes/index.js";
    for (const game of SCENES.values()) playOut(game, 1, (match) => match.frame());
    setFlagsFromString("--trace-generalization");
    (function offence() { return { x: "", y: "" }; })();`;
  const flags = ["--input-type=module", "--eval", script];
  const trace = execFileSync(process.execPath, flags, { cwd: new URL(".", import.meta.url) });
  for (const field of "xy") assert.ok(new RegExp(`]${field}:d{[^}]*}->t.*offence`).test(trace), `${field} was boxed`);
});
