// HEFT: two gantries load the pans of a balance.

import { Balance, outline } from "./bodies/balance.js";
import { byId, DEGREES, DT, round, seconds, ticks, times } from "./measures.js";

const [PLAY, YARD, SALE_GAP, PAUSE] = [ticks(300), 16, ticks(60), ticks(2.5)];
const NAMES = ["left", "right"];
const SHAPES = Object.entries({ crate: 7, plank: 4, wedge: 3, drum: 2 }).flatMap(([shape, n]) => times(n, () => shape));
/** The least and most decimetres wide and high, and the share of that box which is filled. */
const CUTS = {
  crate: [6, 12, 5, 9, 1],
  plank: [15, 21, 2, 3, 1],
  wedge: [10, 15, 5, 9, 0.5],
  drum: [6, 10, 0, 0, 0.785],
};
const DENSITY = { wood: 300, ice: 450, glass: 600, stone: 650, steel: 950, gold: 1300 };
const FRICTION = { wood: 0.7, ice: 0.08, glass: 0.4, stone: 0.8, steel: 0.35, gold: 0.5 };
const MATERIALS = ["wood", "ice", "glass", "glass", "stone", "stone", "steel", "steel"];
const RIG = { beam_length: 24, beam_stop: 6, glass_bears: 600, hang: 4.5, pan_thickness: 0.3, pan_width: 3, pivot: 9 };

function cut(index, dice) {
  const [shape, material] = index < YARD ? [dice.pick(SHAPES), dice.pick(MATERIALS)] : ["crate", "gold"];
  const [narrowest, widest, lowest, highest, fill] = CUTS[shape];
  const [density, friction, w] = [DENSITY[material], FRICTION[material], dice.whole(narrowest, widest) / 10];
  const h = shape === "drum" ? w : dice.whole(lowest, highest) / 10;
  const [id, kind, kg] = [`p${index + 1}`, `${material} ${shape}`, round(w * h * fill * density)];
  const fetch = index < YARD ? round(1 + ((index + 1) * 0.2 * kg) / 100, 1) : 0;
  const shelf = [round((4 - (index >> 2)) * 2.2, 1), round((3 - (index % 4)) * 1.3, 1)];
  return { id, kind, shape, material, w, h, kg, fetch, shelf, density, friction, outline: outline(shape, w, h) };
}

/** @type {(dice: import("./measures.js").Dice, tell: import("./measures.js").Tell) => import("./measures.js").Scene} */
export function heft(dice, tell) {
  const balance = new Balance();
  const stock = times(YARD + 3, (index) => cut(index, dice));
  const battery = round(stock.slice(0, YARD).reduce((kg, piece) => kg + piece.kg, 0) * dice.between(0.015, 0.019));
  const pieces = byId(stock, ({ h, kg, material, shape, shelf, w }) => ({ h, kg, material, shape, shelf, w }));
  const rig = { ...RIG, battery, pieces, rail: 13.5, shelf_width: 2.2 };
  const sales = stock.slice(YARD).map((piece, n) => ({ id: piece.id, piece, at: (n + 1) * SALE_GAP, bids: [0, 0] }));
  const shelve = (piece) => ({ id: piece.id, piece, at: "shelf", body: null, load: 0 });
  const sides = NAMES.map((id, seat) => {
    const [items, hook] = [stock.slice(0, YARD).map(shelve), { x: seat ? 6 : -6, y: 7 }];
    return { id, seat, pan: balance.pans[seat], battery, items, hook, queue: [], job: null };
  });
  let tick = 0;

  const onPan = (side) => side.items.filter((item) => item.at === "pan");
  const pile = (side) => onPan(side).map((item) => item.body);
  const yard = (side) =>
    side.items.filter((item) => item.at === "shelf" && !side.queue.some((lift) => lift.item === item));
  const title = ({ id, kind, kg }) => `${id} (${kind}, ${kg} kg)`;
  const pose = ({ x, y }, angle) => ({ turn: round(angle * DEGREES, 1), x: round(x, 2), y: round(y, 2) });
  const poseOn = ({ pan }, body) => pose(pan.getLocalPoint(body.getPosition()), body.getAngle() - pan.getAngle());

  function start(side, { item, x }) {
    const y = balance.landing(side.seat, pile(side), item.piece, x);
    const cost = round(item.piece.fetch + 0.01 * item.piece.kg * y, 1);
    if (cost > side.battery) {
      tell(`Skipped ${item.id}: a lift to y = ${round(y, 2)} costs ${cost} kJ, more than you have.`, [side.seat]);
      return tell(`Your gantry is idle, with ${side.battery} kJ left.`, [side.seat]);
    }
    side.battery = round(side.battery - cost, 1);
    item.at = "gantry";
    const [over, across] = [side.pan.getWorldPoint({ x, y: y + 1.5 }), item.piece.shelf[0] * (side.seat ? 1 : -1)];
    const way = [{ x: across, y: item.piece.shelf[1] }, { x: across, y: over.y }, over, { x: over.x, y: over.y - 1.5 }];
    side.job = { item, x, way, pause: PAUSE };
  }

  function work(side) {
    const { job, hook, seat } = side;
    if (!job) return side.queue.length && start(side, side.queue.shift());
    if (!job.way.length && job.pause-- === 0) side.job = null;
    if (!job.way.length) return;
    const [dx, dy, stride] = [job.way[0].x - hook.x, job.way[0].y - hook.y, (job.way.length > 1 ? 6 : 2) * DT];
    const share = Math.min(1, stride / Math.sqrt(dx * dx + dy * dy));
    hook.x += dx * share;
    hook.y += dy * share;
    if (share === 1) job.way.shift();
    if (job.way.length) return;
    const { item, x } = job;
    const place = side.pan.getWorldPoint({ x, y: balance.landing(seat, pile(side), item.piece, x) });
    [item.at, item.body] = ["pan", balance.release(seat, item.piece, place)];
    tell(`${side.id} set down ${title(item.piece)}.`);
  }

  function countLosses(side) {
    for (const item of side.items) {
      if (!item.body) continue;
      if (item.piece.material === "glass") item.load += (balance.loadOn(item.body) - item.load) / 4;
      if (item.at === "pan" && (item.load > 600 || side.pan.getLocalPoint(item.body.getPosition()).y < -0.3)) {
        item.at = item.load > 600 ? "shattered" : "fallen";
        tell(`${side.id} lost ${title(item.piece)}: it ${item.load > 600 ? "shattered" : "fell off the pan"}.`);
      }
      if (item.at !== "shattered" && item.body.getPosition().y > 0) continue;
      balance.remove(item.body);
      item.body = null;
    }
  }

  function sell({ piece, bids }) {
    const side = sides[Number(bids[1] > bids[0])];
    const price = Math.min(bids[side.seat], side.battery);
    side.battery = round(side.battery - price, 1);
    side.items.push(shelve(piece));
    tell(`${side.id} won ${title(piece)} for ${price} kJ against ${bids[1 - side.seat]}.`);
  }

  return {
    seats: 2,
    playTicks: PLAY,
    orders: { lift: ["piece", "x"], bid: ["piece", "kj"], clear: [] },
    shown: [],
    totals: () => sides.map((side) => onPan(side).reduce((kg, item) => kg + item.piece.kg, 0)),
    step(now) {
      tick = now;
      if (tick % SALE_GAP === 0) sales.filter((sale) => sale.at === tick).forEach(sell);
      if (tick <= PLAY) sides.forEach(work);
      if (!balance.isStill) {
        balance.step();
        sides.forEach(countLosses);
      }
      return tick >= PLAY + ticks(balance.isStill ? 3 : 10);
    },
    apply(seat, order) {
      const side = sides[seat];
      const item = yard(side).find(({ id }) => id === order.piece);
      const sale = sales.find(({ id, at }) => id === order.piece && at > tick);
      if (order.do === "clear") side.queue = [];
      else if (order.do === "lift" && item) side.queue.push({ item, x: order.x });
      else if (order.do === "bid" && sale) sale.bids[seat] = order.kj;
      else return `${order.piece} is not to be had`;
    },
    example(seat) {
      const side = sides[seat];
      const item = dice.pick(yard(side).filter(({ piece }) => piece.fetch <= side.battery));
      const sale = dice.pick(sales.filter(({ at }) => at > tick));
      if (item && !(sale && dice.chance(0.15))) return { do: "lift", piece: item.id, x: dice.whole(-11, 11) / 10 };
      return sale ? { do: "bid", piece: sale.id, kj: round(dice.between(0, side.battery / 4), 1) } : { do: "clear" };
    },
    view(seat) {
      const [side, rival, bodies] = [sides[seat], sides[1 - seat], pile(sides[seat])];
      const tilt = ({ pan }) => round(pan.getAngle() * DEGREES, 1);
      const placed = onPan(side).map(({ body, piece: { id, kind, w, h, kg } }) => {
        const { x, y, turn } = poseOn(side, body);
        return { id, kind, w, h, kg, x, y, turn: round(turn) };
      });
      const skyline = times(13, (n) => round(balance.heightAt(seat, bodies, n / 4 - 1.5), 2));
      const top = round(Math.max(0, ...onPan(rival).map(({ body, piece }) => poseOn(rival, body).y + piece.h / 2)), 2);
      const glass_load = round(Math.max(0, ...onPan(rival).map(({ load }) => load)));
      const prize = ({ piece: { id, kind, w, h, kg }, at, bids }) => ({
        id,
        kind,
        w,
        h,
        kg,
        sold_in: seconds(at - tick),
        your_bid: bids[seat],
      });
      return {
        side: side.id,
        battery: side.battery,
        done: false,
        lifting: side.job?.item.id ?? null,
        queue: side.queue.map(({ item }) => item.id),
        yard: yard(side).map(({ piece: { id, kind, w, h, kg, fetch } }) => ({ id, kind, w, h, kg, fetch })),
        pan: { tilt: tilt(side), pieces: placed.sort((a, b) => a.y - b.y), skyline },
        prizes: sales.filter(({ at }) => at > tick).map(prize),
        rival: { battery: rival.battery, done: false, tilt: tilt(rival), top, glass_load },
      };
    },
    scene: () => ({
      beam: round(balance.beam.getAngle() * DEGREES, 2),
      phase: tick < PLAY ? "loading" : "settling",
      prizes: byId(sales, ({ at, bids }) => ({
        bids: at > tick ? {} : { left: bids[0], right: bids[1] },
        sold: at <= tick,
        sold_at: seconds(at),
      })),
      rig,
      sides: byId(sides, (side) => ({
        battery: side.battery,
        done: false,
        hook: pose(side.hook, 0),
        pan: pose(side.pan.getPosition(), side.pan.getAngle()),
        pieces: byId(side.items, ({ at, body }) => ({ at, on_pan: body ? poseOn(side, body) : undefined })),
      })),
    }),
  };
}
