// RALLY's car, in a world of its own: one body, pushed by two sprung probes, which hits the road when they fail.

import { Box, Chain, Polygon, World } from "planck";
import { clamp, DT } from "../measures.js";

const [GRAVITY, INERTIA, TRAVEL, RADIUS, HANG, OMEGA, NEAR] = [9.8, 1.7, 0.45, 0.38, 0.52, 3 * Math.PI, 6];
const [STIFFNESS, DAMPING] = [OMEGA ** 2 / 2, 0.4 * OMEGA];
const OUTLINE_Y = [-0.45, -0.45, -0.15, 0.15, 0.8, 0.8, 0.3, -0.15];
const outline = [-1.5, 1.5, 2.05, 2, 0.4, -1.1, -1.95, -2].map((x, corner) => [x, OUTLINE_Y[corner]]);
export const MODEL = { axles: [-1.4, 1.4], outline, wheel_radius: RADIUS };

export class Car {
  world = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false, continuousPhysics: false });
  /** How far each spring is pressed in. */
  pressed = [0.1, 0.1];
  /** The velocity that recent blows to the body add up to. */
  strain = 0;
  raised = null;
  laid = null;

  /** @type {(road: import("./road.js").Road, metre: number) => void} */
  constructor(road, metre) {
    this.road = road;
    this.ground = this.world.createBody();
    this.ground.createFixture(new Box(4000, 10, { x: 3500, y: -10 }), { friction: 0.7 });
    this.body = this.world.createDynamicBody({ x: metre, y: 0.9 - GRAVITY / OMEGA ** 2 });
    this.body.createFixture(new Polygon(outline.map(([x, y]) => ({ x, y }))), { friction: 0.7 });
    this.body.setMassData({ mass: 1, center: { x: 0, y: 0 }, I: INERTIA });
  }

  get speed() {
    return this.body.getLinearVelocity().length() * Math.sign(this.body.getLinearVelocity().x);
  }

  /** Plays a tick: in one step while the car cruises on the level, and otherwise in two. */
  roll(pace) {
    const raised = this.road.raisedNear(this.body.getPosition().x, NEAR);
    if (raised !== this.raised) {
      if (this.laid) this.ground.destroyFixture(this.laid);
      const points = raised?.profile().map((y, metre) => ({ x: raised.from + metre, y }));
      [this.raised, this.laid] = [raised, raised && this.ground.createFixture(new Chain(points), { friction: 0.7 })];
    }
    const steps = raised || this.pressed.includes(0) ? 2 : 1;
    for (let step = 0; step < steps; step++) this.#step((pace - this.speed) / 0.15, DT / steps);
  }

  #footing(axle) {
    const { body, road } = this;
    const hub = body.getWorldPoint({ x: MODEL.axles[axle], y: -HANG });
    const feature = road.at(hub.x);
    const [behind, ahead] = feature ? [feature.height(hub.x - 0.15), feature.height(hub.x + 0.15)] : [0, 0];
    const gradient = (ahead - behind) / 0.3;
    const ny = 1 / Math.sqrt(1 + gradient * gradient);
    const nx = -gradient * ny;
    const { s, c } = body.getTransform().q;
    const lean = c * ny - s * nx;
    const sunk = RADIUS - (hub.y - (behind + ahead) / 2) * ny;
    const pressed = sunk <= 0 || lean < 0.5 ? 0 : Math.min(sunk / lean, TRAVEL);
    this.pressed[axle] = pressed;
    if (!pressed) return null;
    const at = { x: hub.x - s * pressed - nx * RADIUS, y: hub.y + c * pressed - ny * RADIUS };
    const { x, y } = body.getLinearVelocityFromWorldPoint(at);
    const load = Math.max(0, STIFFNESS * pressed - DAMPING * (x * nx + y * ny));
    return { at, nx, ny, load, grip: feature?.size.grip ?? 0.9, drag: feature?.size.drag ?? 0 };
  }

  #step(acceleration, dt) {
    const { body } = this;
    const speed = body.getLinearVelocity();
    const wheels = [this.#footing(0), this.#footing(1)];
    const total = (wheels[0]?.load ?? 0) + (wheels[1]?.load ?? 0);
    const unhindered = { x: speed.x, y: speed.y - GRAVITY * dt };
    for (const wheel of wheels) {
      if (!wheel?.load) continue;
      const { at, nx, ny, load, grip, drag } = wheel;
      const mud = drag * (speed.x * ny - speed.y * nx);
      const wanted = clamp(acceleration + mud - GRAVITY * nx, -8, 5);
      const pull = clamp((wanted * load) / total, -grip * load, grip * load) - (mud * load) / total;
      const force = { x: nx * load + ny * pull, y: ny * load - nx * pull };
      body.applyForce(force, at);
      unhindered.x += force.x * dt;
      unhindered.y += force.y * dt;
    }
    if (!total)
      body.applyTorque(INERTIA * clamp(-9 * Math.sin(body.getAngle()) - 6 * body.getAngularVelocity(), -3, 3));
    this.world.step(dt, 2, 2);
    this.strain = this.strain * (1 - 4 * dt) + Math.sqrt((speed.x - unhindered.x) ** 2 + (speed.y - unhindered.y) ** 2);
  }
}
