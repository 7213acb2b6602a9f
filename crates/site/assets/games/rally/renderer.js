/** RALLY: a camera on each car, under a map that shows the gap. */

import { counted } from "../../page/words.js";
import { hills, isSolo, lane, stacked } from "../../watch/lanes.js";
import { COLOURS, isNarrow } from "../../watch/pen.js";
import { drawMap, drawRoad } from "./road.js";

const MAP_PIXELS = 52;
/** @type {Record<string, string>} */
const TROUBLES = { crawling: "crawling", damaged: "hard landing", flipped: "flipped" };

export const glides = { x: 0, y: 0, facing_x: 0, facing_y: 0, rear_hub: 0, front_hub: 0, speed: 0 };

/** @type {Site.Renderer["aspect"]} */
export const aspect = (width, _scene, seat) => (isSolo(width, seat) ? 1.6 : isNarrow(width) ? 0.95 : 1.82);

/** @param {Rally.Scene} scene */
export const headline = ({ countdown }) => (countdown ? `Starting in ${countdown}` : undefined);

export const secrets = "pace notes stay hidden until the end.";

/** @param {Rally.Scene} scene @param {number} seat */
export const doing = ({ cars }, seat) => (cars[seat].doing === "crawling" ? "out of notes" : "on secret notes");

/** @param {Rally.Scene} scene @param {number} side */
export const form = ({ cars }, side) => counted(cars[side].wrecks, "wreck");

/** @param {Site.Pen} pen @param {Rally.Scene} scene @param {Site.Moment} moment */
export function draw(pen, scene, moment) {
  const [features, cars] = [Object.values(scene.features ?? {}), Object.values(scene.cars)];
  const map = MAP_PIXELS / pen.height;
  const sight = isNarrow(pen.width) ? 30 : 54;
  drawMap(pen, [0, 0, 1, map], features, cars);
  for (const [seat, pane] of stacked(pen, moment.seat, map)) {
    const [car, height] = [cars[seat], (sight * pane[3] * pen.height) / pen.width];
    const [left, bottom] = [car.x - sight * 0.28, car.y * 0.6 - height * 0.3];
    lane(pen, seat, pane, [left, bottom, left + sight, bottom + height], () => {
      pen.backdrop("#0d1526", "#24395e");
      hills(pen, car.y * 0.5, 7, "#1a2946", car.x * 0.92);
      hills(pen, car.y * 0.3 - 0.5, 3.5, "#142037", car.x * 0.7);
      drawRoad(pen, features);
      drawCar(pen, scene.model, cars[1 - seat], COLOURS.sides[1 - seat], 0.25);
      drawCar(pen, scene.model, car, COLOURS.sides[seat], 1);
      drawNotes(pen, car, COLOURS.sides[seat]);
      drawDashboard(pen, car, COLOURS.sides[seat]);
    });
  }
}

/** @param {Site.Pen} pen @param {Rally.Model} model @param {Rally.Car} car @param {string} colour @param {number} alpha */
function drawCar(pen, { outline, axles, wheel_radius: radius }, car, colour, alpha) {
  const roof = Math.max(...outline.map(([, y]) => y));
  const cabin = outline.filter(([, y]) => y > roof - 0.15).map(([x]) => x);
  const [back, front] = [Math.min(...cabin), Math.max(...cabin)];
  pen.within([car.x, car.y], Math.atan2(car.facing_y, car.facing_x), () => {
    for (let puff = 1; puff <= 5 && car.doing === "driving"; puff++) {
      const age = puff + ((car.x / 2) % 1);
      const place = /** @type {Site.Point} */ ([
        axles[0] - (age * car.speed) / 30,
        car.rear_hub - radius / 2 + age / 12,
      ]);
      pen.disc(place, age / 12, { fill: COLOURS.dim, alpha: (alpha * (6 - age)) / 16 });
    }
    pen.path(outline, { fill: colour, stroke: car.strain > 0 ? COLOURS.bad : colour, width: 2, alpha });
    pen.path(
      [
        [back - 0.1, roof - 0.42],
        [back + 0.1, roof - 0.1],
        [front - 0.08, roof - 0.1],
        [front + 0.35, roof - 0.42],
      ],
      { fill: COLOURS.night, alpha },
    );
    for (const [wheel, hub] of [car.rear_hub, car.front_hub].entries()) {
      pen.line([axles[wheel], 0], [axles[wheel], hub], { stroke: COLOURS.text, width: 2, alpha });
      pen.within([axles[wheel], hub], -car.x / radius, () => {
        pen.disc([0, 0], radius, { fill: COLOURS.night, stroke: COLOURS.text, width: 1.5, alpha });
        pen.line([-radius / 2, 0], [radius / 2, 0], { stroke: COLOURS.dim, width: 2, alpha });
      });
    }
  });
}

/** @param {Site.Pen} pen @param {Rally.Car} car @param {string} colour */
function drawNotes(pen, { notes = [] }, colour) {
  const [left, y] = pen.inset(14, -14);
  for (const [from, to, speed] of notes.filter((note) => note[1] > left)) {
    const start = Math.max(from, left);
    pen.box([start, y - pen.pixels(8), to - 0.2, y + pen.pixels(8)], { fill: colour, alpha: 0.2 }, pen.pixels(4));
    if (to - start > pen.pixels(80))
      pen.label(`note: ${speed} m/s`, [start + pen.pixels(6), y], { size: 10, colour, align: "left" });
  }
}

/** @param {Site.Pen} pen @param {Rally.Car} car @param {string} colour */
function drawDashboard(pen, { x, y, speed, doing, restarts_in: wait }, colour) {
  pen.label(`${Math.abs(speed).toFixed(0)} m/s`, pen.inset(16, 22), {
    size: isNarrow(pen.width) ? 16 : 22,
    colour,
    align: "left",
  });
  if (!TROUBLES[doing]) return;
  const words = wait ? `${TROUBLES[doing]}: ${wait} s` : TROUBLES[doing];
  pen.label(words, [x, y + 1.2 + pen.pixels(12)], { colour: COLOURS.night, plate: wait ? COLOURS.bad : COLOURS.text });
}
