// RALLY: two cars on copies of one road. Each keeps a single pace note.

import { Car, MODEL } from "./bodies/car.js";
import { Road } from "./bodies/road.js";
import { byId, round, seconds, ticks } from "./measures.js";

const [PLAY, COUNTDOWN, REPAIR, PATIENCE, CRAWL, SIGHT] = [ticks(180), ticks(5), ticks(8), ticks(4), 4, 450];

/** @type {(dice: import("./measures.js").Dice, tell: import("./measures.js").Tell) => import("./measures.js").Scene} */
export function rally(dice, tell) {
  const road = new Road(dice);
  const lanes = ["amber", "blue"].map((name, id) => ({
    id,
    name,
    car: new Car(road, 0),
    note: [0, 0, CRAWL],
    metre: 0,
    restarts: 0,
    wrecks: 0,
    stalled: 0,
  }));
  let tick = 0;

  const reach = (lane) => road.clearOf(Math.floor(lane.metre) + 180);
  const seenTo = () => Math.floor(Math.max(lanes[0].metre, lanes[1].metre)) + SIGHT;
  const known = (from) =>
    road.features.slice(road.ahead(from), road.ahead(seenTo()) + 1).filter((it) => it.from < seenTo());
  const doing = ({ car, restarts }) => (restarts > tick ? "damaged" : car.pressed.some(Boolean) ? "driving" : "flying");

  function drive(lane) {
    if (tick === lane.restarts) {
      lane.metre = road.clearOf(lane.metre);
      lane.car = new Car(road, lane.metre);
    }
    const { car, note } = lane;
    if (tick < lane.restarts) return car.roll(0);
    car.roll(lane.metre < note[1] ? note[2] : CRAWL);
    const { x } = car.body.getPosition();
    lane.stalled = x > lane.metre + 0.005 ? 0 : lane.stalled + 1;
    lane.metre = Math.max(lane.metre, x);
    if (car.strain < 2.5 && car.body.getTransform().q.c > 0 && lane.stalled < PATIENCE) return;
    [lane.restarts, lane.wrecks, lane.stalled] = [tick + REPAIR, lane.wrecks + 1, 0];
    tell(`The ${lane.name} car landed hard on the ${road.at(x)?.kind ?? "road"} at ${round(x)} m, and loses 8 s.`);
  }

  function carView(lane) {
    const { name, car, metre, wrecks, restarts } = lane;
    const restarts_in = restarts > tick ? seconds(restarts - tick) : undefined;
    return { car: name, metre: round(metre, 1), speed: round(car.speed, 1), doing: doing(lane), wrecks, restarts_in };
  }

  return {
    seats: 2,
    playTicks: PLAY,
    orders: { pace: ["from", "to", "speed"] },
    shown: [],
    totals: () => lanes.map(({ metre }) => round(metre, 1)),
    step(now) {
      tick = now;
      if (tick > COUNTDOWN) lanes.forEach(drive);
      return tick >= PLAY;
    },
    apply(seat, { from, to, speed }) {
      lanes[seat].note = [from, to, speed];
    },
    example: (seat) => ({
      do: "pace",
      from: Math.floor(lanes[seat].metre),
      to: reach(lanes[seat]),
      speed: round(dice.between(6, 22)),
    }),
    view: (seat) => ({
      you: carView(lanes[seat]),
      rival: carView(lanes[1 - seat]),
      notes: [lanes[seat].note],
      notes_end: lanes[seat].note[1],
      reach: reach(lanes[seat]),
      road: known(lanes[seat].metre)
        .slice(0, 9)
        .map(({ from, to, kind, size }) => ({ from, to, [kind]: size })),
      seen_to: seenTo(),
    }),
    scene: () => ({
      cars: byId(lanes, (lane) => {
        const { body, pressed, speed, strain } = lane.car;
        const { p, q } = body.getTransform();
        return {
          doing: doing(lane),
          facing_x: round(q.c, 3),
          facing_y: round(q.s, 3),
          front_hub: round(pressed[1] - 0.52, 2),
          rear_hub: round(pressed[0] - 0.52, 2),
          speed: round(speed, 1),
          strain: round(strain, 1),
          wrecks: lane.wrecks,
          x: round(p.x, 2),
          y: round(p.y, 2),
        };
      }),
      features: byId(known(0), (feature) => {
        const { from, kind, to, shape } = feature;
        const isNear = shape && lanes.some(({ metre }) => to > metre - 120 && from < metre + 240);
        return { from, kind, to, heights: isNear ? feature.profile() : undefined };
      }),
      model: MODEL,
      seen_to: seenTo(),
    }),
  };
}
