// RUSH's depot, seen from above: walls, shelves, carts and parcels, and the shortest ways between the shelves.

import { Box, Circle, Settings, World } from "planck";
import { clamp, DT, round } from "../measures.js";

export const DRAG = 2;
const CLEARANCE = 0.55;
const WALLS = [-1, 1].flatMap((way) => [
  [way * 14 - 2, -12, way * 14 + 2, 12],
  [-16, way * 10 - 2, 16, way * 10 + 2],
]);

// Bodies fall asleep at the arena's speeds, which is sooner than at planck's own.
Settings.linearSleepTolerance = 0.05;
Settings.angularSleepTolerance = 0.5;

/** @typedef {{x: number, y: number}} Point */
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Up to three mirrored pairs, each `[west, south, east, north]`, with aisles between them. */
function drawShelves(dice) {
  const shelves = [];
  for (let tries = 0; tries < 200 && shelves.length < 6; tries++) {
    const [w, h] = dice.chance(0.6) ? [dice.between(3, 6), 1] : [1, dice.between(2.5, 4)];
    const [x, out] = [dice.between(1.2, 9.6 - w), dice.between(1.2, 5.6 - h)];
    const y = dice.chance(0.5) ? out : -out - h;
    if (shelves.some((s) => s[0] - 2.4 < x + w && x < s[2] + 2.4 && s[1] - 2.4 < y + h && y < s[3] + 2.4)) continue;
    for (const west of [-x - w, x]) shelves.push([west, y, west + w, y + h].map((side) => round(side, 1)));
  }
  return shelves;
}

export class Depot {
  world = new World({ continuousPhysics: false });

  /** @param {import("../measures.js").Dice} dice */
  constructor(dice) {
    this.shelves = drawShelves(dice);
    const ground = this.world.createBody();
    for (const [w, s, e, n] of [...WALLS, ...this.shelves]) {
      ground.createFixture(new Box((e - w) / 2, (n - s) / 2, { x: (w + e) / 2, y: (s + n) / 2 }), { friction: 0 });
    }
    this.corners = this.shelves.flatMap(([w, s, e, n]) =>
      [w - 0.8, e + 0.8].flatMap((x) => [s - 0.8, n + 0.8].map((y) => ({ x, y }))),
    );
    this.between = this.corners.map((a) => this.corners.map((b) => (this.isClear(a, b) ? distance(a, b) : Infinity)));
    this.between.forEach((onward, via) => {
      for (const row of this.between)
        for (let to = 0; to < row.length; to++) row[to] = Math.min(row[to], row[via] + onward[to]);
    });
  }

  step() {
    this.world.step(DT, 4, 4);
  }

  cart(x) {
    const body = this.world.createDynamicBody({ position: { x, y: 0 }, linearDamping: DRAG, fixedRotation: true });
    body.createFixture(new Circle(0.5), { density: 400 / Math.PI, friction: 0, restitution: 0.3 });
    return body;
  }

  /** A parcel, thrown from the belt just hard enough to stop at `spot`. */
  slide(kg, spot) {
    const motion = { linearVelocity: { x: 0, y: spot.y * DRAG }, linearDamping: DRAG, angularDamping: 4 };
    const body = this.world.createDynamicBody({ position: { x: spot.x, y: 0 }, ...motion });
    body.createFixture(new Box(0.25, 0.25), { density: kg * 4, friction: 0.1 });
    return body;
  }

  /** Whether a cart can drive straight from one point to the other. */
  isClear(a, b) {
    for (const shelf of this.shelves) {
      const w = (shelf[2] - shelf[0]) / 2 + CLEARANCE;
      const h = (shelf[3] - shelf[1]) / 2 + CLEARANCE;
      const x = (shelf[0] + shelf[2] - a.x - b.x) / 2;
      const y = (shelf[1] + shelf[3] - a.y - b.y) / 2;
      const dx = (b.x - a.x) / 2;
      const dy = (b.y - a.y) / 2;
      if (Math.abs(x) >= w + Math.abs(dx) || Math.abs(y) >= h + Math.abs(dy)) continue;
      if (Math.abs(dx * y - dy * x) <= w * Math.abs(dy) + h * Math.abs(dx)) return false;
    }
    return true;
  }

  /** The nearest place where a cart fits. */
  standingRoom(point) {
    const [x, y, gap] = [clamp(point.x, -11.45, 11.45), clamp(point.y, -7.45, 7.45), CLEARANCE + 0.01];
    const s = this.shelves.find((s) => s[0] - gap < x && x < s[2] + gap && s[1] - gap < y && y < s[3] + gap);
    if (!s) return { x, y };
    const edges = [
      { x: s[0] - gap, y },
      { x: s[2] + gap, y },
      { x, y: s[1] - gap },
      { x, y: s[3] + gap },
    ];
    return edges.reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
  }

  /** @type {(start: Point, end: Point) => {metres: number, via: Point | null}} */
  route(start, end) {
    const [from, to, { corners }] = [this.standingRoom(start), this.standingRoom(end), this];
    if (this.isClear(from, to)) return { metres: distance(from, to), via: null };
    const exits = corners.map((corner) => (this.isClear(corner, to) ? distance(corner, to) : Infinity));
    const best = { metres: Infinity, via: null };
    for (let first = 0; first < corners.length; first++) {
      const lead = distance(from, corners[first]);
      if (lead < 0.1 || !this.isClear(from, corners[first])) continue;
      for (let last = 0; last < corners.length; last++) {
        const metres = lead + this.between[first][last] + exits[last];
        if (metres < best.metres) [best.metres, best.via] = [metres, corners[first]];
      }
    }
    return best;
  }
}
