// HEFT's beam, pans and pieces. The world is not stepped while all of it is at rest.

import { Box, Circle, Polygon, RevoluteJoint, ShapeCast, ShapeCastInput, ShapeCastOutput, World } from "planck";
import { DEGREES, DT, ticks } from "../measures.js";

const [GRAVITY, STILL_SPEED, CALM, ABOVE] = [9.81, 0.01, ticks(0.5), 12];
const [cast, hit] = [new ShapeCastInput(), new ShapeCastOutput()];

/** @type {(shape: string, w: number, h: number) => import("planck").Shape} */
export function outline(shape, w, h) {
  if (shape === "drum") return new Circle(w / 2);
  if (shape !== "wedge") return new Box(w / 2, h / 2);
  return new Polygon([-1, 1, -1].map((x, corner) => ({ x: (x * w) / 2, y: corner < 2 ? -h / 2 : h / 2 })));
}

export class Balance {
  world = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false, continuousPhysics: false });
  calm = 0;

  constructor() {
    const { world } = this;
    const pivot = { x: 0, y: 9 };
    this.beam = world.createDynamicBody(pivot);
    this.beam.setMassData({ mass: 900, center: { x: 0, y: 0 }, I: 43200 });
    const stops = { enableLimit: true, lowerAngle: -6 / DEGREES, upperAngle: 6 / DEGREES };
    world.createJoint(new RevoluteJoint(stops, world.createBody(pivot), this.beam, pivot));
    this.pans = [-12, 12].map((x) => {
      const pan = world.createDynamicBody({ x, y: 4.5 });
      pan.createFixture(new Box(1.5, 0.15, { x: 0, y: -0.15 }), { friction: 0.8 });
      pan.setMassData({ mass: 600, center: { x: 0, y: -0.15 }, I: 3000 + 600 * 0.15 ** 2 });
      world.createJoint(new RevoluteJoint({}, this.beam, pan, { x, y: 9 }));
      return pan;
    });
    world.on("begin-contact", (contact) => {
      contact.setFriction(Math.min(contact.getFixtureA().getFriction(), contact.getFixtureB().getFriction()));
    });
  }

  get isStill() {
    return this.calm >= CALM;
  }

  step() {
    const { world, beam } = this;
    beam.applyTorque(-3e6 * Math.sin(beam.getAngle()) - 2.2e6 * beam.getAngularVelocity());
    for (const pan of this.pans) pan.applyTorque(-7e4 * pan.getAngularVelocity());
    world.step(DT, 8, 16);
    this.calm++;
    for (let body = world.getBodyList(); body; body = body.getNext()) {
      const speed = Math.max(body.getLinearVelocity().length(), Math.abs(body.getAngularVelocity()));
      if (speed >= STILL_SPEED || body.getGravityScale() < 1) this.calm = 0;
      body.setGravityScale(Math.min(1, body.getGravityScale() + 1 / 45));
    }
  }

  /** The height above a deck at which a piece, lowered at `x`, meets the `pile` of bodies on it. */
  landing(seat, pile, piece, x) {
    const pan = this.pans[seat];
    cast.proxyB.set(piece.outline, 0);
    cast.transformB.set(pan.getWorldPoint({ x, y: ABOVE }), pan.getAngle());
    cast.translationB.set(pan.getWorldVector({ x: 0, y: -ABOVE }));
    let height = piece.h / 2 + 0.01;
    for (const body of pile) {
      cast.proxyA.set(body.getFixtureList().getShape(), 0);
      cast.transformA.set(body.getTransform());
      if (ShapeCast(hit, cast)) height = Math.max(height, ABOVE * (1 - hit.lambda));
    }
    return height + 0.008;
  }

  /** The height of a `pile` at `x` along its deck. */
  heightAt(seat, pile, x) {
    const pan = this.pans[seat];
    const ray = { p1: pan.getWorldPoint({ x, y: ABOVE }), p2: pan.getWorldPoint({ x, y: 0 }), maxFraction: 1 };
    const met = { normal: null, fraction: 1 };
    for (const body of pile) if (body.getFixtureList().rayCast(met, ray, 0)) ray.maxFraction = met.fraction;
    return ABOVE * (1 - ray.maxFraction);
  }

  /** Sets a piece down, with most of its weight still on the cable. */
  release(seat, piece, position) {
    const pan = this.pans[seat];
    const body = this.world.createDynamicBody({
      position,
      angle: pan.getAngle(),
      linearVelocity: pan.getLinearVelocityFromWorldPoint(position),
      angularVelocity: pan.getAngularVelocity(),
      angularDamping: piece.shape === "drum" ? 1.5 : 0,
      gravityScale: 0.1,
    });
    body.createFixture(piece.outline, { density: piece.density, friction: piece.friction });
    this.calm = 0;
    return body;
  }

  remove(body) {
    this.world.destroyBody(body);
    this.calm = 0;
  }

  /** The kilograms that higher bodies pressed on this one in the last step. */
  loadOn(body) {
    let impulse = 0;
    for (let edge = body.getContactList(); edge; edge = edge.next) {
      const { points, pointCount } = edge.contact.getManifold();
      if (edge.other.getPosition().y <= body.getPosition().y) continue;
      for (let point = 0; point < pointCount; point++) impulse += points[point].normalImpulse;
    }
    return impulse / DT / GRAVITY;
  }
}
