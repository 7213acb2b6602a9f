// RUSH: two carts fetch parcels and deliver them. Two docks at a time are open, and a bump spills nothing.

import { Depot, DRAG, distance } from "./bodies/depot.js";
import { byId, round, seconds, ticks } from "./measures.js";

const [PLAY, SHIFT, RIDE, PATIENCE, MOTOR, MAX_QUEUE] = [ticks(180), ticks(20), ticks(2), ticks(40), 540, 12];
const DOCKS = [..."abcdef"].map((id, n) => ({ id, x: [-6, 6, 12, 6, -6, -12][n], y: [8, 8, 0, -8, -8, 0][n] }));
const GRADES = [
  { kind: "mail", kg: 6, price: 42, life: 100 },
  { kind: "fruit", kg: 15, price: 80, life: 55 },
  { kind: "tools", kg: 38, price: 80, life: 90 },
];
const REACH = { fetch: 1.4, deliver: 1.8, goto: 0.4 };
const SIZES = { belt_reach: 10, bonus: 2, cart_radius: 0.5, depth: 16, dock_radius: 1.8, parcel_size: 0.5, width: 24 };

/** @type {(dice: import("./measures.js").Dice, tell: import("./measures.js").Tell) => import("./measures.js").Scene} */
export function rush(dice, tell) {
  const depot = new Depot(dice);
  const plan = { ...SIZES, shelves: depot.shelves };
  const carts = ["west", "east"].map((name, id) => ({
    id,
    name,
    body: depot.cart(id ? 6 : -6),
    cargo: [],
    queue: [],
    resumes: 0,
    total: 0,
  }));
  let [tick, nextParcel, tag, parcels, open] = [0, 0, 1000, [], [DOCKS[0], DOCKS[3]]];

  const value = ({ price, fade, appears }) => Math.max(0, round(price - (fade * (tick - appears)) / 30));
  const spot = (parcel) => parcel.body?.getPosition() ?? parcel.spot;
  const isOn = (job) => job.do === "goto" || (job.do === "fetch" ? parcels : open).includes(job.target);
  const weigh = ({ body, cargo }) =>
    body.setMassData({ mass: cargo.reduce((kg, p) => kg + p.kg, 100), center: { x: 0, y: 0 }, I: 0 });

  function supply() {
    const [{ kind, kg, price, life }, spot] = [dice.pick(GRADES), { x: 0, y: 0 }];
    do [spot.x, spot.y] = [dice.between(-10, 10), dice.between(-6, 6)];
    while (!depot.isClear({ x: spot.x, y: 0 }, spot));
    parcels.push({ id: `p${tag++}`, kind, kg, price, fade: round(price / life, 1), appears: tick, spot, body: null });
    nextParcel = tick + ticks(dice.between(2, 4));
  }

  function lift(parcel) {
    depot.world.destroyBody(parcel.body);
    parcels = parcels.filter((other) => other !== parcel);
  }

  function runBelt() {
    if (tick >= nextParcel) supply();
    let cheapest = null;
    for (const parcel of parcels) {
      if (tick === parcel.appears + RIDE) parcel.body = depot.slide(parcel.kg, parcel.spot);
      if (parcel.body && (!cheapest || value(parcel) < value(cheapest))) cheapest = parcel;
    }
    const count = parcels.length + carts[0].cargo.length + carts[1].cargo.length;
    if (cheapest && (count > 14 || value(cheapest) === 0)) lift(cheapest);
  }

  function finish(cart, job) {
    cart.queue.shift();
    if (job.do === "goto") return;
    if (job.do === "fetch") {
      lift(job.target);
      cart.cargo.push(job.target);
    } else {
      const paid = cart.cargo.reduce((sum, parcel) => sum + value(parcel), 0);
      tell(
        `${cart.name} delivered ${cart.cargo.map(({ kind }) => kind).join(", ")} to dock ${job.target.id} for ${paid}.`,
      );
      [cart.total, cart.cargo] = [cart.total + paid, []];
    }
    weigh(cart);
    cart.resumes = tick + ticks(job.do === "fetch" ? 1 : 1.5);
  }

  function push({ body }, x, y) {
    const [speed, kg] = [body.getLinearVelocity(), body.getMass()];
    const force = { x: (x * DRAG + (x - speed.x) * 8) * kg, y: (y * DRAG + (y - speed.y) * 8) * kg };
    const share = Math.min(1, MOTOR / Math.sqrt(force.x ** 2 + force.y ** 2));
    body.applyForceToCenter({ x: force.x * share, y: force.y * share }, true);
  }

  function drive(cart) {
    const [job, at] = [cart.queue[0], cart.body.getPosition()];
    if (tick < cart.resumes) return push(cart, 0, 0);
    if (!job) return;
    if (!isOn(job) || job.age > PATIENCE || cart.cargo.length === { fetch: 3, deliver: 0 }[job.do]) {
      return tell(`Dropped ${cart.queue.shift().name}: it cannot be done.`, [cart.id]);
    }
    const place = job.do === "fetch" ? spot(job.target) : job.target;
    const isBlocked = job.age > 30 && cart.body.getLinearVelocity().length() < 0.1;
    if (distance(at, place) <= Math.max(REACH[job.do], isBlocked ? 1.4 : 0) && job.target.body !== null)
      return finish(cart, job);
    if (job.age++ % 5 === 0) job.via = depot.route(at, place).via ?? depot.standingRoom(place);
    const speed =
      Math.min(MOTOR / DRAG / cart.body.getMass(), distance(at, place) * 2.5) / (distance(at, job.via) || 1);
    const [x, y] = [(job.via.x - at.x) * speed, (job.via.y - at.y) * speed];
    // Carts that meet bear right, or two equal motors would shove head to head for good.
    const veer = distance(at, carts[1 - cart.id].body.getPosition()) < 1.1 ? 0.5 : 0;
    push(cart, x + y * veer, y - x * veer);
  }

  for (let count = 0; count < 5; count++) supply();
  return {
    seats: 2,
    playTicks: PLAY,
    orders: { fetch: ["parcel"], deliver: ["dock"], goto: ["x", "y"], clear: [] },
    shown: [],
    totals: () => carts.map(({ total }) => total),
    step(now) {
      tick = now;
      if (tick % SHIFT === 0) {
        tell(`Dock ${open[0].id} closes.`);
        open = [open[1], dice.pick(DOCKS.filter((dock) => !open.includes(dock)))];
        tell(`Dock ${open[1].id} opens and wants tools.`);
      }
      runBelt();
      carts.forEach(drive);
      depot.step();
      return tick >= PLAY;
    },
    apply(seat, order) {
      const [{ queue }, id] = [carts[seat], order.parcel ?? order.dock];
      const target = order.do === "goto" ? depot.standingRoom(order) : [...parcels, ...open].find((it) => it.id === id);
      if (order.do === "clear") queue.length = 0;
      else if (!target || queue.length === MAX_QUEUE) return "that is gone, or your queue is full";
      else queue.push({ do: order.do, name: `${order.do} ${id ?? [order.x, order.y]}`, target, age: 0, via: null });
    },
    example(seat) {
      const [{ queue }, roll] = [carts[seat], dice.whole(0, 5)];
      const parcel = dice.pick(parcels.filter((parcel) => !queue.some((job) => job.target === parcel)));
      if (queue.length === MAX_QUEUE) return { do: "clear" };
      if (roll < 3 && parcel) return { do: "fetch", parcel: parcel.id };
      return roll === 3 || roll === 4
        ? { do: "deliver", dock: dice.pick(open).id }
        : { do: "goto", x: dice.whole(-12, 12), y: dice.whole(-8, 8) };
    },
    view(seat) {
      const away = (place) => round(depot.route(carts[seat].body.getPosition(), place).metres);
      const nearestFirst = (a, b) => a.away - b.away;
      const label = (parcel) => ({
        id: parcel.id,
        kind: parcel.kind,
        kg: parcel.kg,
        value: value(parcel),
        fade: parcel.fade,
      });
      const placed = (thing, { x, y }) => Object.assign(thing, { x: round(x, 1), y: round(y, 1) });
      const cart = ({ name, body, cargo, queue }, jobs) =>
        placed(
          { name, cargo: cargo.map(label), queue: queue.slice(0, jobs).map((job) => job.name) },
          body.getPosition(),
        );
      return {
        you: cart(carts[seat], MAX_QUEUE),
        rival: cart(carts[1 - seat], 1),
        parcels: parcels
          .map((p) => Object.assign(placed(label(p), spot(p)), { away: away(spot(p)) }))
          .sort(nearestFirst),
        docks: open.map(({ id, x, y }) => ({ id, wants: "tools", x, y, away: away({ x, y }) })).sort(nearestFirst),
        shelves: depot.shelves,
        seconds_left: seconds(PLAY - tick),
      };
    },
    scene: () => ({
      carts: byId(carts, ({ body, queue: [job] }) => {
        const [{ x, y }, speed] = [body.getPosition(), body.getLinearVelocity()];
        const [facing_x, facing_y] = [speed.x, speed.y].map((part) => round(part / (speed.length() || 1), 2));
        return { doing: job?.do ?? "idle", facing_x, facing_y, x: round(x, 2), y: round(y, 2), target: job?.name };
      }),
      depot: plan,
      docks: byId(DOCKS, (dock) => ({
        state: open.includes(dock) ? "open" : "shut",
        x: dock.x,
        y: dock.y,
        wants: open.includes(dock) ? "tools" : undefined,
      })),
      parcels: byId([...parcels, ...carts[0].cargo, ...carts[1].cargo], (parcel, index) => {
        const [{ kg, kind, price, body }, { x, y }] = [parcel, spot(parcel)];
        const on = index >= parcels.length ? "cart" : body ? "floor" : "belt";
        return {
          kg,
          kind,
          on,
          price,
          value: value(parcel),
          x: round(x, 2),
          y: round(y, 2),
          angle: round(body?.getAngle() ?? 0, 2),
        };
      }),
    }),
  };
}
