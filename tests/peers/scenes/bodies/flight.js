// RELAY's crate, from the muzzle to its fate, in a world of its own.

import { Box, Circle, DistanceJoint, World } from "planck";
import { DEGREES, DT, ticks } from "../measures.js";

const [GRAVITY, DECK, HOOP, WIND_PUSH, LONGEST] = [9.8, 3, 3, 1.5, ticks(8)];
const HARD = { restitution: 0.3, friction: 0.5 };
/** In N/m for each kg that the net is set for. A whole-tick step damps a spring, so this one is slacker than the rulebook's. */
const STIFFNESS = 70;

/** Where a shot comes down in still air, and how far each m/s of wind moves that. */
export function aim(angle, power, kg) {
  const seconds = (2 * power * Math.sin(angle / DEGREES)) / GRAVITY;
  return { calm: power * Math.cos(angle / DEGREES) * seconds, drift: (WIND_PUSH * seconds ** 2) / kg / 2 };
}

export class Flight {
  world = new World({ gravity: { x: 0, y: -GRAVITY } });
  net = null;
  entry = null;
  stretch = 0;
  age = 0;

  /** @type {(shot: {angle: number, power: number}, kg: number, wall: number, netX: number, netKg: number) => void} */
  constructor({ angle, power }, kg, wall, netX, netKg) {
    [this.netX, this.netKg, this.ground] = [netX, netKg, this.world.createBody()];
    this.ground.createFixture(new Box(200, 2, { x: 0, y: -2 }), HARD);
    this.ground.createFixture(new Box(0.5, (DECK + wall) / 2, { x: 8, y: (DECK + wall) / 2 }), HARD);
    for (const x of [netX - HOOP / 2, netX + HOOP / 2])
      this.ground.createFixture(new Circle({ x, y: DECK }, 0.06), HARD);
    // planck's integration loses half a step of rise, which would land every shot short.
    const linearVelocity = {
      x: power * Math.cos(angle / DEGREES),
      y: power * Math.sin(angle / DEGREES) + (GRAVITY * DT) / 2,
    };
    this.body = this.world.createDynamicBody({ position: { x: 0, y: DECK }, linearVelocity, angularVelocity: -1.5 });
    this.body.createFixture(new Box(0.3, 0.3), { ...HARD, density: kg / 0.36 });
  }

  /** @type {(wind: number) => "caught" | "lost" | undefined} */
  step(wind) {
    const { world, body, entry } = this;
    const at = body.getPosition();
    const wasAbove = at.y > DECK;
    body.applyForceToCenter({ x: wind * WIND_PUSH, y: 0 });
    world.step(DT, 4, 4);
    if (at.y < 0.45 || ++this.age >= LONGEST) return "lost";
    if (this.net) {
      const [x, y, speed] = [at.x - entry.x, at.y - entry.y, body.getLinearVelocity()];
      this.stretch = Math.max(this.stretch, Math.sqrt(x * x + y * y));
      if (this.stretch <= 1.9 && this.stretch >= 1.2) return x * speed.x + y * speed.y <= 0 ? "caught" : undefined;
      if (this.stretch < 1.2 && y <= 0) return;
      world.destroyJoint(this.net);
      this.net = null;
    } else if (!entry && wasAbove && at.y <= DECK && Math.abs(at.x - this.netX) < HOOP / 2) {
      const frequencyHz = Math.sqrt((this.netKg * STIFFNESS) / body.getMass()) / (2 * Math.PI);
      this.entry = at.clone();
      this.net = world.createJoint(
        new DistanceJoint({ frequencyHz, collideConnected: true }, this.ground, body, at, at),
      );
    }
  }
}
