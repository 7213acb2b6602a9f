/** SLUICE: each flight of locks in section, from the reservoir on the left down to the sea. */

import { amount } from "../../page/words.js";
import { hills, isSolo, lane, stacked } from "../../watch/lanes.js";
import { around, COLOURS, isNarrow } from "../../watch/pen.js";

const GATES = ["top", "middle", "bottom"];
const APPROACH = 14.5;
/** Two barges share a chamber side by side, so each keeps its cargo and its label this far towards its own bow. */
const HOLD = 2.4;
const STONE = { fill: "#39425a", stroke: "#566485" };
/** @type {Record<string, string>} */
const MISHAPS = { aground: "aground", shaken: "hit the gate" };

export const glides = { x: 0, y: 0, levels: 0, open: 0, paddle: 0, flow: 0 };
export const sideNames = ["north", "south"];
export const radio = ["depth", "barge"];

/** @type {Site.Renderer["aspect"]} */
export const aspect = (width, _scene, seat) => (isSolo(width, seat) ? 1.8 : isNarrow(width) ? 0.95 : 1.85);

export const secrets = "cargoes, forecasts and the radio stay hidden until the end.";

/** Only a radio call is secret. */
export const doing = () => "on the radio";

/** @param {Sluice.Scene} scene @param {number} side */
export function form({ flights }, side) {
  const { upper, lower } = flights[side].keepers;
  return `${amount(upper.through)} t down · ${amount(lower.through)} t up`;
}

/** Draws one flight. Heights are stretched to fill the lane, since the water's centimetres decide the game. */
class Section {
  /** @param {Site.Pen} pen @param {Sluice.Masonry} site @param {Sluice.Flight} flight @param {number} side @param {number} tick
   * @param {number} share Of the canvas's height. */
  constructor(pen, site, flight, side, tick, share) {
    this.pen = pen;
    this.site = site;
    this.flight = flight;
    this.tick = tick;
    this.colour = COLOURS.sides[side];
    this.size = isNarrow(pen.width) ? 8 : 11;
    /** Where each basin begins and ends. */
    this.edges = [site.gates[0] - APPROACH, ...site.gates, site.gates[2] + APPROACH];
    this.coping = site.sills[0] + 4.2;
    const [width, low, high] = [this.edges[4] - this.edges[0], site.floors[3] + 0.4, this.coping + 4.2];
    this.stretch = (width * share * pen.height) / pen.width / (high - low);
    /** @type {Site.Bounds} */
    this.bounds = [this.edges[0], low * this.stretch, this.edges[4], high * this.stretch];
  }

  /** @param {number} x @param {number} y @returns {Site.Point} */
  at(x, y) {
    return [x, y * this.stretch];
  }

  /** @param {Site.Bounds} bounds @param {import("../../watch/pen.js").Ink} ink */
  block([left, bottom, right, top], ink) {
    this.pen.box([...this.at(left, bottom), ...this.at(right, top)], ink);
  }

  draw() {
    const { pen, site, flight, edges } = this;
    pen.backdrop("#0d1526", "#1d3050");
    hills(pen, 0, 7, "#17243d");
    this.block([edges[1], -9, edges[3], this.coping - 0.6], { fill: "#1c2539" });
    for (const basin of site.floors.keys()) this.water(basin, "#2386c8", "#123c66");
    const barges = Object.values(flight.barges ?? {}).sort((a, b) => Number(a.down) - Number(b.down));
    for (const barge of barges) this.barge(barge);
    for (const [basin, floor] of site.floors.entries()) {
      this.water(basin, "#2386c855", "#123c6655");
      this.block([edges[basin], -9, edges[basin + 1], floor], STONE);
    }
    for (const gate of GATES.keys()) this.gate(gate);
    for (const barge of barges) this.tag(barge);
    this.keeper(flight.keepers.upper, 0);
    this.keeper(flight.keepers.lower, 1);
  }

  /** @param {number} basin @param {string[]} colours */
  water(basin, ...colours) {
    const [left, right, level] = [this.edges[basin], this.edges[basin + 1], this.flight.levels[basin]];
    const surface = Array.from({ length: 21 }, (_, step) => {
      const x = left + ((right - left) * step) / 20;
      return this.at(x, level + 0.04 * Math.sin(x * 1.4 + this.tick / 9));
    });
    const fill = this.pen.fade(level * this.stretch, (level - 5) * this.stretch, ...colours);
    this.pen.path([this.at(left, -9), ...surface, this.at(right, -9)], { fill });
    this.pen.path(surface, { stroke: "#a5e1ff", width: 1.5, alpha: 0.6 });
  }

  /** @param {number} index */
  gate(index) {
    const { pen, site, flight, size } = this;
    const { open, flow } = flight.gates[GATES[index]];
    const [x, sill, thickness] = [site.gates[index], site.sills[index], site.gate_thickness * 0.7];
    this.block([x - thickness, -9, x + thickness, sill], STONE);
    this.block([x - thickness, sill, x + thickness, this.coping], { fill: "#c98d55", alpha: 1 - 0.9 * open });
    this.block([x - thickness, sill, x + thickness, this.coping], {
      stroke: open > 0.5 ? COLOURS.good : "#e8b583",
      dash: open > 0.5 ? [3, 4] : [],
    });
    for (let bubble = 0; bubble < 14 && Math.abs(flow) > 0.05; bubble++) {
      const age = (this.tick / 22 + bubble * 0.37) % 1;
      const place = this.at(x + Math.sign(flow) * (0.5 + age * (1.5 + 2 * Math.abs(flow))), 0);
      const depth = Math.min(sill, flight.levels[index + 1] - 0.5);
      place[1] = (depth + 0.5 * age * Math.sin(bubble * 5)) * this.stretch;
      pen.disc(place, pen.pixels(2), { fill: COLOURS.text, alpha: 1 - age });
    }
    const depth = Math.min(flight.levels[index], flight.levels[index + 1]) - sill;
    if (open > 0.5) pen.label(`${depth.toFixed(1)} m deep`, this.at(x, sill - 0.7), { size, plate: "#0b0f17cc" });
  }

  /** @param {Sluice.Barge} barge */
  barge({ x, y, down, state, tonnes, draught = 1.5 }) {
    const { pen, site, colour } = this;
    const [bow, stern] = [1, -1].map((end) => x + (end * (down ? 1 : -1) * site.barge_length) / 2);
    const way = down ? 1 : -1;
    const [keel, deck] = [y - draught, y + 0.55];
    const hold = x + way * HOLD;
    this.block([hold - 2.2, deck, hold + 2.2, deck + 0.35 + (tonnes ?? 90) / 220], {
      fill: tonnes ? "#d3c3b0" : "#5d6b86",
    });
    const hull = [
      this.at(stern, deck),
      this.at(stern + way * 0.3, keel),
      this.at(bow - way * 1.2, keel),
      this.at(bow, deck),
    ];
    pen.path(hull, {
      fill: down ? "#a84a3a" : "#dfe6f2",
      stroke: MISHAPS[state] ? COLOURS.bad : down ? colour : COLOURS.night,
      width: 2,
      alpha: down ? 0.85 : 1,
    });
  }

  /** @param {Sluice.Barge} barge */
  tag({ x, y, down, state, tonnes }) {
    const { pen, colour, size } = this;
    const cargo = tonnes ? `${tonnes.toFixed(0)} t` : "covered";
    const words = MISHAPS[state] ?? (down ? `${cargo} →` : `← ${cargo}`);
    const plate = MISHAPS[state] ? COLOURS.bad : down ? colour : COLOURS.text;
    pen.label(words, down ? this.at(x + HOLD, y - 0.4) : this.at(x - HOLD, y + 1.25), {
      size,
      colour: COLOURS.night,
      plate,
    });
  }

  /** @param {Sluice.Keeper} keeper @param {number} end 0 for the upper keeper, and 1 for the lower. */
  keeper({ job, at, waiting = {} }, end) {
    const { pen, colour, size } = this;
    const [way, align] = end ? [1, /** @type {const} */ ("left")] : [-1, /** @type {const} */ ("right")];
    const [x, y] = this.at(this.site.gates[GATES.indexOf(at)], this.coping);
    const stand = x + way * pen.pixels(size * 0.6);
    pen.box(around([x, y], pen.pixels(size * 1.3), pen.pixels(1.5)), { fill: COLOURS.dim });
    pen.box(
      around([stand, y + pen.pixels(size * 0.65)], pen.pixels(size * 0.3), pen.pixels(size * 0.5)),
      { fill: colour },
      pen.pixels(2),
    );
    pen.disc([stand, y + pen.pixels(size * 1.5)], pen.pixels(size * 0.28), { fill: COLOURS.text });
    pen.label(job, [stand + way * pen.pixels(size), y + pen.pixels(size * 1.2)], { size, colour, align });

    const loads = Object.values(waiting);
    const known = loads.flatMap(({ tonnes }) => tonnes?.toFixed(0) ?? []);
    const line = known.length ? `${known.slice(0, 3).join(", ")} t waiting` : `${loads.length} waiting`;
    const style = {
      size: size + 1,
      colour: COLOURS.dim,
      align: end ? /** @type {const} */ ("right") : /** @type {const} */ ("left"),
    };
    pen.label(`${end ? "sea" : "reservoir"}: ${line}`, pen.inset(-way * 14, size + 4), style);
  }
}

/** @param {Site.Pen} pen @param {Sluice.Scene} scene @param {Site.Moment} moment */
export function draw(pen, { site, flights }, { tick, seat }) {
  for (const [side, pane] of stacked(pen, seat && seat >> 1)) {
    const section = new Section(pen, site, flights[side], side, tick, pane[3]);
    lane(pen, side, pane, section.bounds, () => section.draw());
  }
}
