import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import pg from "pg";
import WebSocket from "ws";

const POSTGRES = process.env.TEST_POSTGRES_URL;
const PATIENCE = { timeout: 120_000 };

/** Runs a server until the test ends, and returns its URL. */
async function start(t, ...command) {
  const server = spawn(process.execPath, command, {
    cwd: new URL(".", import.meta.url),
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) return line.split(" ").at(-1);
  assert.fail(`${command[0]} did not start`);
}

/** Opens a WebSocket, and returns a function that gives its next text. */
async function subscribe(url) {
  const socket = new WebSocket(url.replace("http", "ws"));
  const messages = on(socket, "message");
  await once(socket, "open");
  return async () => {
    const [text, isBinary] = (await messages.next()).value;
    assert.equal(isBinary, false);
    return String(text);
  };
}

const post = (url, body) => fetch(url, { method: "POST", body: JSON.stringify(body) });
const read = async (request) => (await request).json();

for (const [framework, timer] of Object.entries({ express: "plain", fastify: "batched" })) {
  test(`${framework} on a ${timer} timer stores orders, and shows a match to its end`, PATIENCE, async (t) => {
    assert.ok(POSTGRES, "set TEST_POSTGRES_URL");
    const url = await start(
      t,
      "arena.js",
      "--framework",
      framework,
      "--timer",
      timer,
      "--postgres",
      POSTGRES,
      "--clock-speed",
      "60",
    );
    const { match, player_urls } = await read(post(`${url}/api/matches`, { game: "sluice" }));
    assert.equal(player_urls.length, 4);
    const [seat, next] = [player_urls[0], await subscribe(`${url}/api/matches/${match}/live`)];

    const { example } = await read(fetch(`${seat}/state`));
    const orders = [example, { do: "wait", seconds: 1 }];
    const { receipt, tick } = await read(post(`${seat}/act`, { id: "first", orders }));
    assert.deepEqual(receipt, { id: "first", tick, accepted: 2, skipped: [] });
    assert.equal((await post(`${seat}/act`, { do: "paddle", gate: "top" })).status, 400);
    assert.equal((await fetch(`${url}/play/nobody/state`)).status, 404);
    const database = new pg.Pool({ connectionString: POSTGRES });
    const { rows } = await database.query("DELETE FROM peer_log WHERE match_id = $1 RETURNING id, orders", [match]);
    await database.end();
    assert.deepEqual(rows, [{ id: "first", orders: JSON.stringify(orders) }]);

    for (let seq = 1, status = "live"; status === "live"; seq++) {
      const message = JSON.parse(await next());
      assert.deepEqual([message.type, message.seq], ["keyframe", seq]);
      status = message.frame.status;
    }
    const last = await read(fetch(`${seat}/state`));
    assert.deepEqual([last.status, last.tick, last.next], ["finished", 9000, null]);
    assert.ok((await read(fetch(`${url}/lag`))).p99_ms > 0);
  });
}

test("the relay sends what is published to every subscriber", PATIENCE, async (t) => {
  const url = await start(t, "relay.js");
  const readers = await Promise.all([1, 2, 3].map(() => subscribe(`${url}/sub`)));
  for (const seq of [1, 2]) {
    assert.ok((await post(`${url}/pub`, { seq })).ok);
    for (const next of readers) assert.equal(await next(), `{"seq":${seq}}`);
  }
});
