// SPAN's truck on its bridge: a point mass at each joint, a stiff spring for each member, and two sprung axles.

import { Box, Circle, DistanceJoint, Polygon, World } from "planck";
import { clamp, DT } from "../measures.js";

const [GRAVITY, RUN_UP, RIDE, BOUNCE] = [9.81, 4, 1.2, 7];
const MATERIALS = { deck: { kN: 80, kg: 40 }, timber: { kN: 50, kg: 10 } };
/** Joints and trucks collide with the rock alone. */
const MEETS_ROCK = { filterGroupIndex: -1 };

/** @typedef {{ends: number[], length: number, material: "deck" | "timber", size: number}} Member */

const strength = ({ material, size }) => MATERIALS[material].kN * size * 1000;
const stiffness = (member) => strength(member) / (0.003 * member.length);
const sum = (members, measure) => members.reduce((total, member) => total + measure(member), 0);

export class Crossing {
  world = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false, continuousPhysics: false });
  /** @type {{x: number, y: number, body: import("planck").Body}[]} */
  joints = [];
  sag = 0;

  /** @type {(gorge: {width: number, floor: number[][]}, members: Member[], tonnes: number) => void} */
  constructor({ width, floor }, members, tonnes) {
    this.width = width;
    const rock = this.world.createBody();
    const slopes = floor.slice(1).map((right, index) => [...floor[index], ...right]);
    for (const [x1, y1, x2, y2] of [...slopes, [-30, 0, 0, 0], [width, 0, width + 30, 0]]) {
      const corners = [x1, x2, x2, x1].map((x, corner) => ({ x, y: [-30, -30, y2, y1][corner] }));
      rock.createFixture(new Polygon(corners), { friction: 0.8 });
    }
    this.bars = members.map((member) => {
      const ends = [0, 2].map((end) => this.#joint(member.ends[end], member.ends[end + 1], members));
      const [a, b] = ends.map((end) => this.joints[end].body);
      const omega = Math.sqrt(stiffness(member) * (a.m_invMass + b.m_invMass));
      const tuning = { frequencyHz: omega / (2 * Math.PI), dampingRatio: (0.003 * omega) / 2 };
      const spring = this.world.createJoint(new DistanceJoint(tuning, a, b, a.getPosition(), b.getPosition()));
      const [pull, stoutness] = [strength(member), Math.min(1, 4 / member.length)];
      return { member, ends, a, b, spring, pull, push: pull * stoutness ** 2, force: 0, load: 0, peak: 0 };
    });
    this.send(tonnes);
  }

  /** A joint has the inertia that its springs need, and the true weight of half of each member. */
  #joint(x, y, members) {
    const known = this.joints.findIndex((joint) => joint.x === x && joint.y === y);
    if (known >= 0) return known;
    if (y === 0 && x % this.width === 0) return this.joints.push({ x, y, body: this.world.createBody({ x, y }) }) - 1;
    const meeting = members.filter(({ ends }) => [0, 2].some((end) => ends[end] === x && ends[end + 1] === y));
    const inertia = Math.max(1000, sum(meeting, stiffness) * 3e-5);
    const gravityScale =
      sum(meeting, ({ material, size, length }) => MATERIALS[material].kg * size * length) / 2 / inertia;
    const body = this.world.createDynamicBody({
      position: { x, y },
      fixedRotation: true,
      linearDamping: 2,
      gravityScale,
    });
    body.createFixture(new Circle(0.15), { ...MEETS_ROCK, density: inertia / (Math.PI * 0.15 ** 2) });
    return this.joints.push({ x, y, body }) - 1;
  }

  /** Puts a new truck on the left bank, at full speed. */
  send(tonnes) {
    if (this.truck) this.world.destroyBody(this.truck);
    this.tonnes = tonnes;
    this.truck = this.world.createDynamicBody({ position: { x: -RUN_UP, y: RIDE }, linearVelocity: { x: 8, y: 0 } });
    this.truck.createFixture(new Box(2.2, 0.7), { ...MEETS_ROCK, density: (tonnes * 1000) / (4.4 * 1.4) });
  }

  /** Applies an axle's forces, and returns the level of what it stands on. */
  #press(axle) {
    const wheel = this.truck.getWorldPoint({ x: axle, y: -RIDE });
    const isUnder = ({ member, spring, a, b }) =>
      spring && member.material === "deck" && a.getPosition().x <= wheel.x && wheel.x < b.getPosition().x;
    const deck = this.bars.find(isUnder);
    if (!deck && wheel.x >= 0 && wheel.x < this.width) return -Infinity;
    const [left, right] = [deck?.a.getPosition(), deck?.b.getPosition()];
    const along = deck ? (wheel.x - left.x) / (right.x - left.x) : 0;
    const surface = deck ? left.y + along * (right.y - left.y) : 0;
    if (surface - wheel.y > 0.8 || Math.cos(this.truck.getAngle()) < 0.7) return -Infinity;
    const spring = GRAVITY + BOUNCE ** 2 * (surface - wheel.y);
    const damper = 1.4 * BOUNCE * this.truck.getLinearVelocityFromWorldPoint(wheel).y;
    const lift = spring > 0 ? clamp(spring - damper, 0, 3 * GRAVITY) * this.tonnes * 500 : 0;
    this.truck.applyForce({ x: 0, y: lift }, wheel);
    deck?.a.applyForceToCenter({ x: 0, y: -lift * (1 - along) });
    deck?.b.applyForceToCenter({ x: 0, y: -lift * along });
    return surface;
  }

  /** @returns {"driving" | "across" | "lost"} */
  step() {
    const road = Math.min(this.#press(-1.5), this.#press(1.5));
    this.world.step(DT, 30, 1);
    for (const bar of this.bars) {
      if (!bar.spring) continue;
      bar.force += 0.4 * (-bar.spring.m_impulse / DT - bar.force);
      bar.load = bar.force / (bar.force > 0 ? bar.pull : bar.push);
      if (Math.abs(bar.load) > Math.abs(bar.peak)) bar.peak = bar.load;
    }
    if (road < -0.5) return "lost";
    this.sag = Math.max(this.sag, -road);
    return this.truck.getPosition().x >= this.width + RUN_UP ? "across" : "driving";
  }

  /** Snaps the member that is furthest over its limit, if any is. */
  snapWorst() {
    const worst = this.bars.reduce((a, b) => (Math.abs(b.load) > Math.abs(a.load) ? b : a));
    if (Math.abs(worst.load) <= 1) return;
    this.world.destroyJoint(worst.spring);
    [worst.spring, worst.load] = [null, 0];
  }

  /** Leaves the truck and the bridge to fall at their true speed. */
  wreck() {
    for (const { body } of this.joints) {
      body.setGravityScale(1);
      body.setLinearDamping(0.3);
    }
    this.truck.setLinearDamping(0.9);
  }
}
