// SLUICE: two keepers a side work barges through a flight of locks, each going through a fixed round of jobs.

import { AREA, LENGTH, Locks, SWING } from "./bodies/locks.js";
import { byId, DT, round, seconds, ticks, times } from "./measures.js";

const [PLAY, TRAFFIC_GAP] = [ticks(300), ticks(9)];
/** Each job of a keeper's round, and whether it is at the middle gate. */
const ROUND = ["admit", "shut", "paddle", "open", "shut", "paddle", "open"].map((job, n) => [job, n >= 2 && n <= 4]);
const PLACES = ["reservoir", "upper_chamber", "lower_chamber", "sea"];
const ORDERS = {
  paddle: ["gate", "to"],
  open: ["gate"],
  shut: ["gate"],
  admit: ["barge"],
  depth: ["at", "metres"],
};

/** @type {(dice: import("./measures.js").Dice, tell: import("./measures.js").Tell) => import("./measures.js").Scene} */
export function sluice(dice, tell) {
  const [lift, phase] = [dice.whole(42, 58) / 10, dice.between(0, 6)];
  const [sills, floors] = [
    [lift, lift / 2, 0],
    [round(lift - 3, 2), round(lift / 2 - 1.5, 2), -1.5, -3],
  ];
  const hull = {
    barge_height: 3.3,
    barge_length: 12,
    chamber_area: AREA,
    gate_thickness: 0.5,
    reservoir_area: 13 * AREA,
  };
  const site = { ...hull, floors, gates: [0, LENGTH, 2 * LENGTH], sills };
  const flights = ["north", "south"].map((name, id) => {
    const locks = new Locks(site);
    const keepers = ["upper", "lower"].map((id, end) => {
      return {
        id,
        way: 1 - 2 * end,
        gate: locks.gates[2 * end],
        queue: [],
        given: 0,
        consent: 0,
        waiting: [],
        depths: [],
        through: 0,
      };
    });
    const report = ({ id, tonnes, way }, isThrough) => {
      if (isThrough) keepers[Number(way < 0)].through += tonnes;
      tell(`${name}: ${id} ${isThrough ? `is through with ${tonnes} t` : "stuck on a sill and dumped cargo"}.`);
    };
    return { id, name, locks, keepers, report };
  });
  let [tick, arrivals] = [0, 0];

  const tide = (second) => 2.1 + 0.75 * Math.sin(phase + second / 13);
  const forecast = () => times(5, (n) => 20 * (Math.floor(tick / 600) + n + 1)).map((at) => [at, round(tide(at), 2)]);
  const keeperAt = (seat) => flights[seat >> 1].keepers[seat % 2];
  const isBooked = (keeper, barge) => keeper.queue.some((job) => job.barge === barge.id);
  const describe = (job) => job && `${job.do} ${job.gate ?? job.barge}${job.to ? ` ${job.to}` : ""}`;
  const state = (barge) => (barge.passing ? "under_way" : "moored");

  function arrive() {
    arrivals++;
    for (const end of [0, 1]) {
      const draught = dice.whole(100, 260) / 100;
      const barge = {
        id: `${"du"[end]}${arrivals}`,
        tonnes: round(draught * dice.between(65, 95) - 30),
        draught,
        leaves: round(tick * DT) + 48,
      };
      for (const keeper of flights.map(({ keepers }) => keepers[end])) {
        keeper.waiting = [
          ...keeper.waiting.filter((old) => old.leaves > tick * DT || isBooked(keeper, old)),
          barge,
        ].slice(0, 7);
      }
    }
  }

  /** Works at a keeper's first job for a tick, and says whether it is done. */
  function work(locks, keeper, partner, job) {
    const gate = job.gate === "middle" ? locks.gates[1] : keeper.gate;
    if (job.do === "admit") {
      const place = keeper.waiting.findIndex(({ id }) => id === job.barge);
      const occupant = locks.occupant(keeper.way, keeper.way > 0 ? 1 : 2);
      if (place >= 0 && !occupant && gate.swing === SWING) locks.admit(keeper.waiting.splice(place, 1)[0], keeper.way);
      return true;
    }
    if (job.do === "paddle") {
      if (gate !== keeper.gate) keeper.consent = job.to;
      gate.paddle = gate === keeper.gate ? job.to : Math.min(job.to, partner.consent);
      return true;
    }
    if (job.do === "open") {
      const isAgreed = gate === keeper.gate || (partner.queue[0]?.do === "open" && partner.queue[0].gate === "middle");
      if (isAgreed && Math.abs(locks.head(gate)) <= 0.1) gate.toOpen = true;
      return gate.swing === SWING;
    }
    if (locks.barges.some((barge) => barge.passing === gate)) return false;
    if (gate !== keeper.gate) keeper.consent = 0;
    [gate.toOpen, gate.paddle] = [false, 0];
    return gate.swing === 0;
  }

  times(3, arrive);
  return {
    seats: 4,
    playTicks: PLAY,
    orders: ORDERS,
    shown: ["paddle", "open", "shut", "admit"],
    totals: () => flights.map(({ keepers }) => keepers[0].through + keepers[1].through),
    step(now) {
      tick = now;
      if (tick % TRAFFIC_GAP === 0) arrive();
      for (const { locks, keepers, report } of flights) {
        // Both judge before either moves on, so that they agree on the middle gate.
        const done = keepers.map(
          (keeper, end) => keeper.queue.length && work(locks, keeper, keepers[1 - end], keeper.queue[0]),
        );
        for (let end = 0; end < 2; end++) if (done[end]) keepers[end].queue.shift();
        locks.step(0.004 * DT, tide(tick * DT), report);
      }
      return tick >= PLAY;
    },
    apply(seat, order) {
      const keeper = keeperAt(seat);
      if (order.do === "depth") {
        keeper.depths = [
          ...keeper.depths.filter(([at]) => at !== order.at && at > tick * DT),
          [order.at, order.metres],
        ];
        return tell(`Radio, ${keeper.id}: depth ${order.metres} at ${order.at}.`, [seat, seat ^ 1]);
      }
      if (keeper.queue.length === 16) return "your queue is full";
      keeper.queue.push(order);
      keeper.given++;
    },
    example(seat) {
      const keeper = keeperAt(seat);
      const [job, isMiddle] = ROUND[keeper.given % ROUND.length];
      const [gate, barge] = [
        isMiddle ? "middle" : keeper.gate.id,
        dice.pick(keeper.waiting.filter((it) => !isBooked(keeper, it))),
      ];
      if (!barge || keeper.queue.filter((job) => job.barge).length === 2) {
        const [at, metres] = dice.pick(forecast());
        return { do: "depth", at, metres };
      }
      if (job === "admit") return { do: job, barge: barge.id };
      return job === "paddle" ? { do: job, gate, to: dice.whole(3, 10) / 10 } : { do: job, gate };
    },
    view(seat) {
      const [{ name, locks }, keeper, partner] = [flights[seat >> 1], keeperAt(seat), keeperAt(seat ^ 1)];
      return {
        role: keeper.id,
        flight: name,
        clock: seconds(tick),
        gates: byId(locks.gates, (gate) => {
          const [head, depth] = [round(locks.head(gate), 2), round(locks.levels[gate.index] - gate.sill, 2)];
          return { state: gate.swing ? "open" : "shut", paddle: gate.paddle, head, depth };
        }),
        forecast: forecast(),
        waiting: keeper.waiting,
        in_flight: locks.barges.map((it) => ({
          id: it.id,
          place: PLACES[it.basin],
          state: state(it),
          tonnes: it.tonnes,
        })),
        queue: keeper.queue.map(describe),
        waiting_for: keeper.queue[0]?.do === "open" ? "the water to level" : "a barge to pass",
        partner_job: describe(partner.queue[0]),
        heard: { depths: partner.depths, barges: [] },
        said: { depths: keeper.depths, barges: [] },
      };
    },
    scene: () => ({
      flights: byId(flights, ({ name, locks, keepers }) => ({
        barges: byId(locks.barges, (barge) => {
          const { x, y } = barge.body.getPosition();
          return { down: barge.way > 0, state: state(barge), x: round(x, 2), y: round(y, 2) };
        }),
        gates: byId(locks.gates, ({ flow, swing, paddle }) => ({
          flow: round(flow, 1),
          open: round(swing / SWING, 2),
          paddle,
        })),
        keepers: byId(keepers, ({ gate, queue: [job], consent, through, waiting }) => {
          return {
            at: job?.gate ?? gate.id,
            consents: consent > 0,
            job: describe(job),
            through,
            waiting: byId(waiting, () => ({})),
          };
        }),
        levels: locks.levels.map((level) => round(level, 2)),
        name,
      })),
      site,
    }),
  };
}
