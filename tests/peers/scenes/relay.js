// RELAY: a thrower and a catcher a side get crates over a wall. A lane has physics only while a crate is in the air.

import { aim, Flight } from "./bodies/flight.js";
import { byId, clamp, DT, round, ticks } from "./measures.js";

const [PLAY, CRATE_GAP, TICKET_GAP, STAY, HANDLING] = [ticks(300), ticks(8), ticks(9), ticks(80), ticks(1.5)];
const GOODS = ["tea", "lamps", "books", "tools", "fruit"];
const BAYS = { a: 14.5, b: 22.5, c: 30.5 };
const ORDERS = {
  throw: ["crate", "angle", "power"],
  coming: ["crate", "x", "wind"],
  catch: ["crate", "x", "kg"],
  deliver: ["ticket"],
  want: ["ticket"],
  clear: [],
};

/** @type {(dice: import("./measures.js").Dice, tell: import("./measures.js").Tell) => import("./measures.js").Scene} */
export function relay(dice, tell) {
  const wall = dice.whole(30, 50) / 10;
  const yard = {
    bays: BAYS,
    crate_size: 0.6,
    deck: 3,
    hoop: 3,
    max_wind: 6,
    rail: [11, 35],
    rim: 0.06,
    wall: [7.5, 8.5, 3 + wall],
  };
  const lanes = [0, 1].map((id) => {
    const cart = { x: BAYS.b, resumes: 0, isSet: false, jobs: [], bin: [] };
    return {
      id,
      cart,
      dock: [],
      board: [],
      flight: null,
      flown: null,
      landing: undefined,
      thrown: 0,
      caught: 0,
      delivered: { a: 0, b: 0, c: 0 },
      total: 0,
    };
  });
  let [tick, wind, crates, tickets] = [0, dice.whole(-60, 60) / 10, 0, 0];

  const byRatio = (least, most) => round(least * (most / least) ** dice.between(0, 1));
  const left = (until) => Math.floor((until - tick) * DT);
  const queued = (lane) => lane.dock.filter((crate) => crate.shot);
  const coming = (lane) => lane.dock.filter((crate) => crate.x);

  function receive(leaves) {
    const crate = { id: `c${++crates}`, goods: dice.pick(GOODS), kg: byRatio(6, 80), leaves, shot: null, x: 0 };
    for (const lane of lanes) lane.dock = [...lane.dock.filter((old) => old.leaves > tick), { ...crate }];
    tell(`${crate.id} arrived: ${crate.goods}, ${crate.kg} kg.`, [0, 2]);
  }

  function post(closes) {
    const ticket = {
      id: `t${++tickets}`,
      goods: dice.pick(GOODS),
      pays: byRatio(30, 300),
      bay: dice.pick(["a", "b", "c"]),
      closes,
      called: false,
    };
    for (const lane of lanes) lane.board = [...lane.board.filter((old) => old.closes > tick), { ...ticket }];
    tell(`${ticket.id} pays ${ticket.pays} for ${ticket.goods} at bay ${ticket.bay}.`, [1, 3]);
  }

  function fly(lane) {
    const [{ flight, flown, cart }, fate] = [lane, lane.flight.step(wind)];
    if (!fate) return;
    const { x, y } = flight.body.getPosition();
    [lane.flight, lane.landing] = [
      null,
      { at: [round(x, 2), round(y, 2)], fate, goods: flown.goods, id: flown.id, tick },
    ];
    tell(`${flown.id} was ${fate}: stretch ${round(flight.stretch, 2)} m.`, [2 * lane.id, 2 * lane.id + 1]);
    if (fate === "caught")
      [lane.caught, cart.bin, cart.resumes] = [lane.caught + 1, [...cart.bin.slice(-2), flown.goods], tick + HANDLING];
  }

  function runCart(lane) {
    const { cart } = lane;
    const job = cart.jobs[0];
    if (!job || tick < cart.resumes) return;
    const crate = lane.dock.find(({ id }) => id === job.crate);
    const ticket = lane.board.find(({ id, goods }) => id === job.ticket && cart.bin.includes(goods));
    const x = ticket ? BAYS[ticket.bay] : crate?.shot ? job.x : cart.x;
    cart.x = clamp(x, cart.x - 1.2 * DT, cart.x + 1.2 * DT);
    if (cart.x !== x) return;
    cart.isSet = Boolean(crate?.shot) && !cart.isSet;
    if (cart.isSet || ticket) cart.resumes = tick + HANDLING;
    if (cart.isSet) return;
    cart.jobs.shift();
    if (ticket) {
      cart.bin.splice(cart.bin.indexOf(ticket.goods), 1);
      [lane.board, lane.total] = [lane.board.filter((other) => other !== ticket), lane.total + ticket.pays];
      lane.delivered[ticket.bay]++;
      tell(`Side ${lane.id} delivered ${ticket.goods} for ${ticket.pays}.`);
    } else if (crate?.shot) {
      [lane.dock, lane.flown, lane.thrown] = [lane.dock.filter((other) => other !== crate), crate, lane.thrown + 1];
      lane.flight = new Flight(crate.shot, crate.kg, wall, x, job.kg);
    }
  }

  function throwerExample(lane) {
    const [uncalled, free] = [queued(lane).find(({ x }) => !x), dice.pick(lane.dock.filter(({ shot }) => !shot))];
    if (!uncalled && free && queued(lane).length < 5)
      return { do: "throw", crate: free.id, angle: dice.whole(52, 66), power: dice.whole(130, 170) / 10 };
    const { id, shot } = uncalled ?? dice.pick(queued(lane)) ?? {};
    return shot
      ? { do: "coming", crate: id, x: round(clamp(shot.calm + wind * shot.drift, 11, 35), 1), wind }
      : { do: "clear" };
  }

  function catcherExample(lane) {
    const { jobs, bin } = lane.cart;
    const ticket = dice.pick(lane.board.filter(({ goods }) => bin.includes(goods)));
    const crate = dice.pick(coming(lane).filter(({ id }) => !jobs.some((job) => job.crate === id)));
    if (dice.whole(0, 2) < jobs.length || !(ticket || crate)) return { do: "want", ticket: dice.pick(lane.board).id };
    return ticket
      ? { do: "deliver", ticket: ticket.id }
      : { do: "catch", crate: crate.id, x: crate.x, kg: byRatio(crate.kg / 1.5, crate.kg * 1.5) };
  }

  const label = ({ id, goods, kg, leaves }) => ({ crate: id, goods, kg, max_g: 30, leaves_in: left(leaves) });
  const throwerView = (lane) => ({
    dock: lane.dock.map(label),
    queue: queued(lane).map(({ id, shot, x }) => ({
      crate: id,
      calm_x: round(shot.calm, 1),
      drift: round(shot.drift, 2),
      radio: x ? "called" : "uncalled",
    })),
    wants: lane.board
      .filter(({ called }) => called)
      .map(({ id, goods, pays, bay, closes }) => ({ ticket: id, goods, pays, x: BAYS[bay], closes_in: left(closes) })),
    wind: { speed: wind, seconds_ago: Math.floor(tick * DT) % 50 },
  });
  const catcherView = (lane) => ({
    wind,
    wind_called: wind,
    tickets: lane.board.map(({ id, goods, pays, bay, closes, called }) => ({
      id,
      goods,
      pays,
      bay,
      closes_in: left(closes),
      called,
    })),
    coming: coming(lane).map((it) =>
      Object.assign(label(it), { x: it.x, wind, drift: round(it.shot.drift, 2), power: it.shot.power }),
    ),
    uncalled: queued(lane).length - coming(lane).length,
    bin: lane.cart.bin,
    queue: lane.cart.jobs,
  });

  for (let early = 6; early >= 0; early--) receive(STAY - early * CRATE_GAP);
  for (let early = 4; early >= 0; early--) post(STAY - early * TICKET_GAP);
  return {
    seats: 4,
    playTicks: PLAY,
    orders: ORDERS,
    shown: [],
    totals: () => lanes.map(({ total }) => total),
    step(now) {
      tick = now;
      if (tick % CRATE_GAP === 0) receive(tick + STAY);
      if (tick % TICKET_GAP === 0) post(tick + STAY);
      if (tick % ticks(50) === 0) wind = dice.whole(-60, 60) / 10;
      for (const lane of lanes) (lane.flight ? fly : runCart)(lane);
      return tick >= PLAY;
    },
    apply(seat, order) {
      const { dock, board, cart } = lanes[seat >> 1];
      const named = dock.find(({ id }) => id === order.crate) ?? board.find(({ id }) => id === order.ticket);
      if (!named) return order.do === "clear" ? undefined : `${order.crate ?? order.ticket} is gone`;
      if (order.do === "throw")
        named.shot = { angle: order.angle, power: order.power, ...aim(order.angle, order.power, named.kg) };
      else if (order.do === "want") named.called = true;
      else if (order.do === "coming") named.x = named.shot ? order.x : 0;
      else cart.jobs.push(order);
      if (order.do === "want" || order.do === "coming")
        tell(`Radio: ${order.do} ${named.id}, ${named.goods}.`, [seat ^ 1]);
    },
    example: (seat) => (seat % 2 ? catcherExample : throwerExample)(lanes[seat >> 1]),
    view(seat) {
      const [lane, role] = [lanes[seat >> 1], seat % 2 ? "catcher" : "thrower"];
      const flying = lane.flight ? lane.flown.id : undefined;
      const shared = {
        role,
        side: lane.id,
        seconds_left: left(PLAY),
        wall,
        bays: BAYS,
        net_x: round(lane.cart.x, 1),
        flying,
      };
      return Object.assign(shared, (seat % 2 ? catcherView : throwerView)(lane));
    },
    scene: () => ({
      lanes: byId(lanes, (lane) => {
        const { cart, flight, flown, caught, delivered, thrown, landing } = lane;
        const pose = ({ body, net }, { x, y } = body.getPosition()) => ({
          angle: round(body.getAngle(), 2),
          in_net: net !== null,
          x: round(x, 2),
          y: round(y, 2),
        });
        return {
          barrel: flown?.shot.angle ?? 45,
          cart: { bin: cart.bin, doing: flight ? "braced" : "driving", x: round(cart.x, 2) },
          caught,
          delivered,
          dock: byId(lane.dock, (_, slot) => ({ slot })),
          flying: flight ? { [flown.id]: pose(flight) } : {},
          loaded: queued(lane).length,
          thrown,
          tickets: {},
          landing,
        };
      }),
      yard,
    }),
  };
}
