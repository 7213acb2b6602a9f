// SLUICE's flight of locks: four basins, three gates, and barges that float in them. An empty flight is not stepped.

import { Box, World } from "planck";
import { clamp, DT, ticks } from "../measures.js";

export const [LENGTH, SWING, AREA] = [14, ticks(1.5), 240];
const [GRAVITY, HULL, AGROUND, AREAS] = [9.81, 30, ticks(5), [13 * AREA, AREA, AREA, Infinity]];
const berth = (basin) => (basin - 0.5) * LENGTH;

export class Locks {
  world = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false, continuousPhysics: false });
  barges = [];
  rising = [0, 0, 0, 0];

  /** @param {{sills: number[], floors: number[]}} site */
  constructor({ sills, floors }) {
    const masonry = this.world.createBody();
    const block = (x, width, low, high) =>
      masonry.createFixture(new Box(width / 2, (high - low) / 2, { x, y: (high + low) / 2 }), { friction: 0.03 });
    for (let basin = 0; basin < 4; basin++) block(berth(basin), LENGTH, -6, floors[basin]);
    this.gates = ["top", "middle", "bottom"].map((id, index) => {
      const [sill, toOpen] = [sills[index], index !== 1];
      block(index * LENGTH, 0.5, -6, sill);
      return {
        id,
        index,
        sill,
        leaves: block(index * LENGTH, 0.5, sill, sills[0] + 6),
        toOpen,
        swing: toOpen ? SWING : 0,
        paddle: 0,
        flow: 0,
      };
    });
    this.levels = [sills[0] + 2.6, sills[0] + 2.6, 2.1, 2.1];
  }

  head(gate) {
    return this.levels[gate.index] - this.levels[gate.index + 1];
  }

  /** The barge going this `way`, 1 to the sea or -1 from it, that lies in a basin or has yet to clear it. */
  occupant(way, basin) {
    return this.barges.find((it) => it.way === way && (it.basin === basin || (it.passing && it.basin - way === basin)));
  }

  /** Floats a barge outside its first gate. */
  admit({ id, tonnes, draught }, way) {
    const outside = way > 0 ? 0 : 3;
    const body = this.world.createDynamicBody({
      position: { x: berth(outside), y: this.levels[outside] - draught },
      fixedRotation: true,
    });
    body.createFixture(new Box(6, 1.65, { x: 0, y: 1.65 }), {
      density: (HULL + tonnes) / 39.6,
      friction: 0.03,
      filterGroupIndex: -1,
    });
    const [waterplane, passing] = [(HULL + tonnes) / draught, this.gates[way > 0 ? 0 : 2]];
    this.barges.push({ id, tonnes, waterplane, body, way, basin: outside + way, passing, aground: 0 });
  }

  /** Plays a tick, and tells `report` of each barge that is through or has run aground. */
  step(pumping, tide, report) {
    const { levels, rising } = this;
    for (let basin = 0; basin < 4; basin++) rising[basin] = levels[basin];
    levels[0] += Math.max(pumping, Math.min(0, this.gates[0].sill + 0.8 - levels[0]));
    levels[3] = tide;
    for (const gate of this.gates) this.#pour(gate);
    for (let basin = 0; basin < 4; basin++) rising[basin] = (levels[basin] - rising[basin]) / DT;
    if (!this.barges.length) return;
    for (const barge of this.barges) this.#bear(barge);
    this.world.step(DT, 1, 1);
    for (const barge of this.barges) this.#pilot(barge, report);
  }

  #pour(gate) {
    const { levels } = this;
    gate.swing = clamp(gate.swing + (gate.toOpen ? 1 : -1), 0, SWING);
    const mask = gate.swing === SWING ? 0 : 0xffff;
    if (gate.leaves.getFilterMaskBits() !== mask) gate.leaves.setFilterMaskBits(mask);
    const head = this.head(gate);
    const from = head >= 0 ? gate.index : gate.index + 1;
    const to = head >= 0 ? gate.index + 1 : gate.index;
    const most = Math.min(
      Math.abs(head) / (1 / AREAS[from] + 1 / AREAS[to]),
      Math.max(1e-9, levels[from] - gate.sill) * AREAS[from],
    );
    const unit = 0.5 * AREA * DT;
    const volume = gate.swing ? most : Math.min(most, unit * gate.paddle * Math.sqrt(Math.abs(head)));
    levels[from] -= volume / AREAS[from];
    levels[to] += volume / AREAS[to];
    gate.flow = gate.swing ? 0 : (Math.sign(head) * volume) / unit;
  }

  /** Buoyancy, the surge, and the lines that work a barge towards its berth. */
  #bear({ body, waterplane, basin: bound }) {
    const keel = body.getPosition();
    const speed = body.getLinearVelocity();
    const mass = body.getMass();
    const basin = clamp(Math.ceil(keel.x / LENGTH), 0, 3);
    const immersed = clamp(this.levels[basin] - keel.y, 0, 3.3);
    const damping = immersed > 0 ? 2 * Math.sqrt(GRAVITY * waterplane * mass) : 0;
    const surge = basin % 3 ? 3 * mass * (this.gates[basin - 1].flow + this.gates[basin].flow) : 0;
    const gap = berth(bound) - keel.x;
    const wanted = Math.sign(gap) * Math.min(Math.sqrt(3.2 * Math.abs(gap)), 2 * Math.abs(gap), 3.5);
    const x = surge + clamp(mass * 8 * (wanted - speed.x) - surge, -540, 540);
    body.applyForceToCenter({ x, y: GRAVITY * waterplane * immersed + damping * (this.rising[basin] - speed.y) });
  }

  #pilot(barge, report) {
    const { body, way, passing, basin } = barge;
    barge.aground = passing && Math.abs(body.getLinearVelocity().x) < 0.5 ? barge.aground + 1 : 0;
    if (barge.aground === AGROUND) {
      [barge.aground, barge.tonnes] = [0, barge.tonnes >> 2];
      body.setMassData({ mass: HULL + barge.tonnes, center: body.getLocalCenter(), I: 0 });
      if (barge.tonnes) report(barge, false);
    }
    if (!passing) {
      const gate = this.gates[way > 0 ? basin : basin - 1];
      if (gate.swing === SWING && !this.occupant(way, basin + way)) [barge.basin, barge.passing] = [basin + way, gate];
    } else if ((body.getPosition().x - passing.index * LENGTH) * way >= 6.45) {
      barge.passing = null;
      if (basin % 3) return;
      this.world.destroyBody(body);
      this.barges = this.barges.filter((other) => other !== barge);
      report(barge, true);
    }
  }
}
