// The arena's hot routes on Node: planck.js matches, their states, durable orders and spectators.

import { parseArgs } from "node:util";
import pg from "pg";
import { FRAMEWORKS, refusal } from "./frameworks.js";
import { Match } from "./match.js";
import { SCENES } from "./scenes/index.js";
import { Audience, listen, turnAway } from "./sockets.js";
import { TIMERS } from "./timers.js";

const USAGE = "node arena.js --framework express|fastify --timer plain|batched --postgres URL [--clock-speed N]";
const [FRAME_MS, LINGER_MS, CONNECTIONS] = [100, 5000, 32];
const INSERT = "INSERT INTO peer_log VALUES ($1, $2, $3, $4, $5, $6)";

const text = (fallback) => ({ type: "string", default: fallback });
const { values: options } = parseArgs({
  options: { framework: text("express"), timer: text("plain"), postgres: text(""), "clock-speed": text("1") },
});
const [serve, Timer, speed] = [FRAMEWORKS[options.framework], TIMERS[options.timer], Number(options["clock-speed"])];
if (!(serve && Timer && options.postgres && speed > 0)) {
  console.error(`Usage: ${USAGE}`);
  process.exit(2);
}

const pool = new pg.Pool({ connectionString: options.postgres, max: CONNECTIONS, idleTimeoutMillis: 0 });
await pool.query(`CREATE TABLE IF NOT EXISTS peer_log (
  match_id TEXT, seq BIGINT, tick BIGINT NOT NULL, seat INTEGER NOT NULL, id TEXT NOT NULL, orders TEXT NOT NULL,
  PRIMARY KEY (match_id, seq)
)`);

/** Matches by id, seats by the key in their URLs, and the audience of each match that is being watched. */
const [matches, seats, audiences] = [new Map(), new Map(), new Map()];
const keyOf = (url) => url.slice(url.lastIndexOf("/") + 1);
const timer = new Timer(speed, (match) => setTimeout(free, LINGER_MS, match));
let seed = 0;

function start(_, body) {
  const game = SCENES.get(body?.game);
  if (!game) throw refusal(400, `game must be one of ${[...SCENES.keys()].join(", ")}`);
  const match = new Match(game, ++seed, origin, speed);
  matches.set(match.id, match);
  for (const [seat, url] of match.urls.entries()) seats.set(keyOf(url), { match, seat });
  timer.start(match);
  return { match: match.id, player_urls: match.urls };
}

function free(match) {
  matches.delete(match.id);
  for (const url of match.urls) seats.delete(keyOf(url));
}

function find(key) {
  const place = seats.get(key);
  if (!place) throw refusal(404, "there is no such seat");
  return place;
}

function state({ key }) {
  const { match, seat } = find(key);
  timer.catchUp(match);
  return match.state(seat);
}

async function act({ key }, body) {
  const { match, seat } = find(key);
  const orders = body?.orders ?? [body];
  if (!Array.isArray(orders) || !orders.every((order) => match.understands(order)))
    throw refusal(400, "an order is malformed");
  const seq = ++match.calls;
  const id = body.id ?? `auto-${seq.toString(16).padStart(16, "0")}`;
  timer.catchUp(match);
  await pool.query({
    name: "log",
    text: INSERT,
    values: [match.id, seq, match.tick, seat, id, JSON.stringify(orders)],
  });
  return match.state(seat, match.act(seat, id, orders));
}

/** Makes a match's frames until it ends or its last spectator has gone. */
function broadcast(match) {
  const audience = new Audience();
  let seq = 0;
  const beat = setInterval(() => {
    timer.catchUp(match);
    audience.send(Buffer.from(JSON.stringify({ type: "keyframe", seq: ++seq, frame: match.frame() })));
    if (audience.readers.size && !match.isOver) return;
    clearInterval(beat);
    audiences.delete(match);
    audience.dismiss();
  }, FRAME_MS);
  audiences.set(match, audience);
  return audience;
}

const server = await serve([
  ["get", "/play/:key/state", state],
  ["post", "/play/:key/act", act],
  ["post", "/api/matches", start],
  ["get", "/lag", () => timer.takeLag()],
]);
server.on("upgrade", (request, socket, head) => {
  const match = matches.get(/^\/api\/matches\/(\w+)\/live(\?|$)/.exec(request.url)?.[1]);
  if (match) (audiences.get(match) ?? broadcast(match)).admit(request, socket, head);
  else turnAway(socket);
});
const origin = await listen(server);
console.log(`Arena on ${origin}`);
