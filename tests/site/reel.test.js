import assert from "node:assert/strict";
import { test } from "node:test";
import { Reel } from "../../crates/site/assets/watch/reel.js";

function reelOf(frame, ...patches) {
  const reel = new Reel();
  reel.take({ type: "keyframe", frame });
  for (const patch of patches) reel.take({ type: "change", patch });
  return reel;
}

test("a change leaves earlier frames as they were", () => {
  const reel = reelOf({ tick: 0, scene: { a: 1, b: [1, 2] } }, { tick: 3, scene: { a: null, b: [3] } });
  assert.deepEqual(
    reel.frames.map(({ scene }) => scene),
    [{ a: 1, b: [1, 2] }, { b: [3] }],
  );
});

test("between frames only gliding fields move, and angles go the short way round", () => {
  const reel = reelOf(
    { tick: 0, scene: { cart: { x: 0, turn: 170, kg: 1 }, levels: [0, 4], gone: { x: 5 } } },
    { tick: 4, scene: { cart: { x: 8, turn: -170, kg: 9 }, levels: [4, 0], gone: null } },
  );
  const scene = reel.sceneAt(1, { x: 0, turn: 360, levels: 0 });
  assert.deepEqual(scene, { cart: { x: 2, turn: 175, kg: 1 }, levels: [1, 3], gone: { x: 5 } });
});

test("a match that resumes from an earlier tick replaces the frames since", () => {
  const reel = reelOf({ tick: 0 }, { tick: 3 }, { tick: 6 });
  reel.take({ type: "keyframe", frame: { tick: 2 } });
  assert.deepEqual(
    reel.frames.map(({ tick }) => tick),
    [0, 2],
  );
});

test("events are kept after they leave the frame", () => {
  const reel = reelOf({ tick: 1, events: { 0: { tick: 1 } } }, { tick: 5, events: { 0: null, 1: { tick: 5 } } });
  assert.deepEqual([reel.eventsUntil(4), reel.eventsUntil(5)], [[{ tick: 1 }], [{ tick: 1 }, { tick: 5 }]]);
});
