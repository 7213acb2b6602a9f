/** RELAY: each side's yard from the side, with the thrower left of the wall and the catcher right of it. */

import { counted, TICKS_PER_SECOND } from "../../page/words.js";
import { hills, isSolo, lane, stacked } from "../../watch/lanes.js";
import { around, COLOURS, isNarrow, radians } from "../../watch/pen.js";

/** @type {Record<string, string>} */
const GOODS = { tea: "#7fe08a", fruit: "#ff8f8f", books: "#d9a0ff", tools: "#b9c6dd", lamps: "#f7d038" };
const UNREAD = "#8a7358";
/** @type {Record<string, string>} */
const FATES = {
  short: "fell short",
  long: "went long",
  wall: "hit the wall",
  rim: "hit the rim",
  bounced: "bounced out",
  tore: "tore the net",
};
const LANDING_SHOWN = 2 * TICKS_PER_SECOND;

export const glides = { x: 0, y: 0, angle: 2 * Math.PI, barrel: 0, slot: 0 };
export const sideNames = ["side 0", "side 1"];
export const radio = ["coming", "want", "pass", "wind"];

/** @type {Site.Renderer["aspect"]} */
export const aspect = (width, _scene, seat) => (isSolo(width, seat) ? 1.9 : isNarrow(width) ? 1 : 1.85);

export const secrets = "labels, tickets, the wind and the radio stay hidden until the end.";

/** @param {Relay.Scene} scene @param {number} seat */
export function doing({ lanes }, seat) {
  const { cart, loaded } = lanes[seat >> 1];
  return seat % 2 ? `cart ${cart.doing}` : `${counted(loaded, "throw")} lined up`;
}

/** @param {Relay.Scene} scene @param {number} side */
export const form = ({ lanes }, side) => `caught ${lanes[side].caught} of ${lanes[side].thrown}`;

/** @param {Site.Pen} pen @param {Relay.Scene} scene @param {Site.Moment<Relay.Draft>} moment */
export function draw(pen, { yard, wind, lanes }, { tick, seat, draft, recent }) {
  const [left, right] = [-5, yard.rail[1] + 2];
  const past = /** @type {Relay.Scene[]} */ (recent());
  for (const [side, pane] of stacked(pen, seat && seat >> 1)) {
    const [works, colour] = [lanes[side], COLOURS.sides[side]];
    const height = ((right - left) * pane[3] * pen.height) / pen.width;
    lane(pen, side, pane, [left, -height / 14, right, (height * 13) / 14], () => {
      drawYard(pen, yard, works);
      drawTickets(pen, yard, works, tick);
      drawThrower(pen, yard, works, colour);
      drawCatcher(pen, yard, works, colour);
      drawFlight(
        pen,
        yard,
        works,
        past.map((scene) => scene.lanes[side]),
      );
      drawLanding(pen, works, tick);
      drawWind(pen, wind);
      if (seat !== undefined && seat >> 1 === side && draft) drawAim(pen, yard, draft);
    });
  }
}

/** @param {Site.Pen} pen */
const lettering = (pen) => (isNarrow(pen.width) ? 9 : 12);

/** @param {Site.Pen} pen @param {Relay.Yard} yard @param {Relay.Lane} works */
function drawYard(pen, { wall: [near, far, height], rail, bays }, { cart }) {
  const [left, bottom, right] = pen.seen;
  pen.backdrop("#0d1526", "#22365a");
  hills(pen, 0, 5, "#17243d");
  for (const [name, x] of Object.entries(bays)) {
    const fill = cart.delivery?.bay === name ? "#4a5f2a" : "#1f2b45";
    pen.path(
      [
        [x - 1.7, 0],
        [x - 1.7, 3.8],
        [x, 4.6],
        [x + 1.7, 3.8],
        [x + 1.7, 0],
      ],
      { fill, stroke: "#3a4966" },
    );
    pen.box([x - 1.1, 0, x + 1.1, 2.4], { fill: "#111a2c" });
    pen.label(name.toUpperCase(), [x, 3.7], { size: lettering(pen), colour: COLOURS.dim });
  }
  pen.box([near, 0, far, height], { fill: "#6b4f4a", stroke: "#94706a" });
  for (let y = 0.6; y < height; y += 0.6) pen.line([near, y], [far, y], { stroke: "#00000044" });
  pen.box([left, bottom, right, 0], { fill: "#2b3348" });
  pen.line([rail[0] - 1, 0], [rail[1] + 1, 0], { stroke: COLOURS.dim, width: 2 });
}

/** @param {Site.Pen} pen @param {Relay.Yard} yard @param {Relay.Lane} works @param {number} tick */
function drawTickets(pen, { bays }, { tickets = {} }, tick) {
  const size = lettering(pen) - 1;
  for (const [name, x] of Object.entries(bays)) {
    const open = Object.values(tickets)
      .filter(({ bay }) => bay === name)
      .sort((a, b) => b.pays - a.pays);
    for (const [place, { goods, pays, state, closes }] of open.slice(0, 5).entries()) {
      const isPromised = state === "promised";
      const style = {
        size,
        colour: isPromised ? COLOURS.night : GOODS[goods],
        plate: isPromised ? GOODS[goods] : "#0b0f17aa",
      };
      const wait = isNarrow(pen.width) ? "" : ` · ${Math.max(0, Math.ceil((closes - tick) / TICKS_PER_SECOND))} s`;
      pen.label(`${goods} ${pays}${wait}`, [x, 4.8 + pen.pixels(size * (1 + place * 1.75))], style);
    }
  }
}

/** @param {Site.Pen} pen @param {number} size @param {Site.Point} place @param {string} [goods] @param {number} [angle] */
function drawCrate(pen, size, place, goods, angle = 0) {
  const edge = Math.max(size / 2, pen.pixels(3.5));
  pen.within(place, angle, () => {
    pen.box(around([0, 0], edge), { fill: goods ? GOODS[goods] : UNREAD, stroke: COLOURS.night });
    pen.line([-edge, -edge], [edge, edge], { stroke: "#0b0f1766" });
  });
}

/** @param {Site.Pen} pen @param {Relay.Yard} yard @param {Relay.Lane} works @param {string} colour */
function drawThrower(pen, { deck, crate_size: size }, { dock = {}, barrel }, colour) {
  const floor = deck - 1;
  pen.box([pen.seen[0], 0, 1, floor], { fill: "#1f2b45", stroke: "#3a4966" });
  for (const { slot, label, called_x: called } of Object.values(dock)) {
    const place = Math.round(slot);
    drawCrate(pen, size, [-1.7 - (place % 4) * 0.85, floor + 0.35 + Math.floor(place / 4) * 0.8], label?.goods);
    if (called)
      pen.path(
        [
          [called, -0.1],
          [called - 0.3, -0.6],
          [called + 0.3, -0.6],
        ],
        { fill: GOODS[label?.goods ?? ""] ?? colour },
      );
  }
  pen.within([0, deck], radians(barrel), () => pen.box([-0.9, -0.38, 0.9, 0.38], { fill: colour }, 0.15));
  pen.path(
    [
      [-0.8, floor],
      [0, deck],
      [0.8, floor],
    ],
    { fill: COLOURS.steel },
  );
  pen.disc([0, deck], 0.18, { fill: COLOURS.text });
}

/** @param {Site.Pen} pen @param {Relay.Yard} yard @param {Relay.Lane} works @param {string} colour */
function drawCatcher(pen, { deck, hoop, rim, crate_size: size }, { cart, flying = {} }, colour) {
  const { x, doing, net_kg: kg, bin, delivery } = cart;
  const netted = Object.values(flying).find((crate) => crate.in_net);
  const isSet = doing === "set" || doing === "braced";
  /** @type {Site.Point} */
  const sag = netted ? [netted.x, netted.y - size / 2] : [x, deck - (isSet ? 0.3 : 0.9)];
  pen.path([[x - hoop / 2, deck], sag, [x + hoop / 2, deck]], {
    fill: `${colour}33`,
    stroke: isSet ? COLOURS.text : COLOURS.dim,
    dash: [2, 2],
  });
  for (const way of [-1, 1]) {
    pen.line([x + way * 1.1, 0.6], [x + (way * hoop) / 2, deck], { stroke: colour, width: 2 });
    pen.disc([x + (way * hoop) / 2, deck], Math.max(rim, 0.14), { fill: colour });
  }
  for (const [place, goods] of bin.entries()) drawCrate(pen, size, [x + (place - 1) * 0.7, 1.05], goods);
  pen.box([x - 1.3, 0.3, x + 1.3, 0.75], { fill: colour }, 0.15);
  for (const way of [-1, 1]) pen.disc([x + way * 0.85, 0.28], 0.28, { fill: COLOURS.night, stroke: COLOURS.text });
  const above = /** @type {Site.Point} */ ([x, deck + pen.pixels(14)]);
  if (delivery)
    pen.label(`+${delivery.paid}`, above, { size: lettering(pen) * 1.5, colour: COLOURS.night, plate: colour });
  else if (kg && !netted) pen.label(`net ${kg} kg`, above, { size: lettering(pen) - 1, colour, plate: "#0b0f17cc" });
}

/** @param {Site.Pen} pen @param {Relay.Yard} yard @param {Relay.Lane} works @param {Relay.Lane[]} past */
function drawFlight(pen, yard, { flying = {} }, past) {
  for (const [id, { x, y, angle, label }] of Object.entries(flying)) {
    const trail = past.flatMap((earlier) => earlier.flying?.[id] ?? []);
    for (const spot of trail) pen.disc([spot.x, spot.y], pen.pixels(1.8), { fill: COLOURS.text, alpha: 0.55 });
    drawCrate(pen, yard.crate_size * 1.2, [x, y], label?.goods, angle);
    const ceiling = pen.inset(0, 12)[1];
    if (y > ceiling) pen.label(`↑ ${y.toFixed(0)} m`, [x, ceiling], { size: lettering(pen), plate: COLOURS.night });
  }
}

/** @param {Site.Pen} pen @param {Relay.Lane} works @param {number} tick */
function drawLanding(pen, { landing }, tick) {
  const age = landing ? (tick - landing.tick) / LANDING_SHOWN : 1;
  if (!landing || age >= 1) return;
  const { fate, at, goods } = landing;
  const x = Math.min(Math.max(at[0], pen.seen[0] + 3), pen.seen[2] - 3);
  for (let shard = 0; shard < 9 && fate !== "caught"; shard++) {
    pen.within(at, shard * 0.7, () =>
      pen.box(around([0.3 + 2 * Math.sqrt(Math.max(0, age)), 0], 0.12), { fill: GOODS[goods], alpha: 1 - age }),
    );
  }
  const plate = fate === "caught" ? COLOURS.good : COLOURS.bad;
  pen.label(FATES[fate] ?? fate, [x, at[1] + 2 + age], { size: lettering(pen), colour: COLOURS.night, plate });
}

/** @param {Site.Pen} pen @param {number | undefined} wind */
function drawWind(pen, wind) {
  const size = lettering(pen);
  const blowing = wind === undefined ? "wind: secret" : `wind ${wind < 0 ? "←" : "→"} ${Math.abs(wind)} m/s`;
  pen.label(blowing, pen.inset(14, size + 4), { size, colour: COLOURS.dim, align: "left" });
}

/** @param {Site.Pen} pen @param {Relay.Yard} yard @param {Relay.Draft} draft */
function drawAim(pen, { deck, rail }, { angle, x }) {
  const rise = x * Math.tan(radians(angle ?? 0));
  /** @type {Site.Point[]} */
  const arc = Array.from({ length: 31 }, (_, step) => [(x * step) / 30, deck + rise * (step / 30) * (1 - step / 30)]);
  pen.path(
    angle
      ? arc
      : [
          [x, 0],
          [x, deck],
        ],
    { stroke: COLOURS.good, width: 1.5, dash: [4, 5] },
  );
  pen.disc([x, deck], 0.3, { stroke: COLOURS.good, width: 2 });
  pen.target("rail", [rail[0], -1, rail[1], pen.seen[3]]);
}
