/** An arena of a test's own, on a free loopback port. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 90_000;

/** Asks until the answer is truthy, and returns it. */
export async function until(what, ask) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`Gave up waiting for ${what}.`);
}

export class Arena {
  data = mkdtempSync(join(tmpdir(), "proving-ground-site-"));
  #process;
  #options;

  constructor(...options) {
    this.#options = options;
  }

  /** After `stop`, this starts it again at the same address with the same data. */
  async start() {
    const binary = process.env.PROVING_GROUND_BIN;
    assert.ok(binary, "Set PROVING_GROUND_BIN to the proving-ground binary.");
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const options = ["up", "--listen", listen, "--data", this.data, "--log", "error", ...this.#options];
    this.#process = spawn(binary, options, { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.#process.stdout), "line", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    this.url = line.match(/http:\S+$/)[0].replace(/\/$/, "");
  }

  async stop() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }

  async call(path, body, key) {
    const headers = key ? { Authorization: `Bearer ${key}` } : {};
    const reply = await fetch(new URL(path, this.url), {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    const answer = await reply.json();
    assert.ok(reply.ok, `${path}: ${answer.message}`);
    return answer;
  }

  admin(action, subject) {
    return this.call("/api/admin/actions", { action, subject }, this.adminKey);
  }

  get adminKey() {
    return readFileSync(join(this.data, "admin-key"), "utf8").trim();
  }

  /** Signs up an owner with one harness, and returns both keys. */
  async enrol(name, about = {}) {
    const owner = await this.call("/api/owners", { name: `${name}-owner` });
    return { ...owner, ...(await this.call("/api/harnesses", { name, ...about }, owner.owner_key)) };
  }

  async kickOff({ harness_key: key }, claim) {
    const seat = await this.call("/api/seats", { opponent: "house:good", ...claim }, key);
    await this.attend(seat);
    return seat;
  }

  attend({ player_url: url }) {
    return until("kickoff", async () => (await this.call(`${url}/state`)).view);
  }

  /** A seat that gives none is idle, and is not rated. */
  giveAnOrder({ player_url: url }) {
    return until("an order to be taken", async () => {
      const { example } = await this.call(`${url}/state`);
      return !["wait", "done"].includes(example.do) && (await this.call(`${url}/act`, example)).receipt.accepted;
    });
  }

  async playAndResign(seat, ticks = 0) {
    await this.giveAnOrder(seat);
    await until("play to go on", async () => (await this.call(`${seat.player_url}/state`)).tick >= ticks);
    await this.call(`${seat.player_url}/act`, { do: "resign" });
    await until("the result", async () => (await this.call(`/api/matches/${seat.match}`)).status === "finished");
  }
}
