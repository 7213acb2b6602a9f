/** A lab of a test's own, served on a free loopback port, with a scripted model beside it. */

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { PATIENCE_MS, until } from "./arena.js";
import { visitsTo } from "./visit.js";

export const MARKUP = '<img src=x onerror="alert(1)"><b>bold</b>';
export const REASONING = `I have a secret plan. ${MARKUP}`;

/** It gives the example order. Offered tools, it first calls one, and then gives an answer that cannot be used. */
function reply({ messages, tools }) {
  const [system, user] = messages.map(({ content }) => content);
  const say = (answer) => ({ content: JSON.stringify(answer) });
  if (system.includes('"edits"'))
    return say({ reflection: `It drifts. ${MARKUP}`, edits: [{ op: "add", text: "Look twice." }] });
  if (tools && messages.length === 2) {
    return { tool_calls: [{ id: "1", type: "function", function: { name: "rules", arguments: "{}" } }] };
  }
  if (tools && messages.length === 4) return say({ reasoning: "", orders: [{ do: "dance" }] });
  return say({ reasoning: REASONING, orders: [JSON.parse(user.split("\n").at(-1)).example] });
}

export class Lab {
  folder = mkdtempSync(join(tmpdir(), "proving-ground-lab-"));
  /** The model answers once this is settled. */
  gate = Promise.resolve();
  /** How often the model has been asked. */
  calls = 0;
  #process;
  #model = createServer(async (request, response) => {
    const message = { role: "assistant", ...reply(await json(request)) };
    this.calls += 1;
    await this.gate;
    response.setHeader("Content-Type", "application/json");
    response.end(
      JSON.stringify({
        choices: [{ message, finish_reason: "stop" }],
        usage: { prompt_tokens: 900, completion_tokens: 30 },
      }),
    );
  });

  async #furnish() {
    await once(this.#model.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${this.#model.address().port}/v1`;
    mkdirSync(join(this.folder, "proving-ground-lab"));
    const files = {
      "proving-ground-lab/models.toml": `[models.pupil]\nurl = "${url}"\ncapabilities = ["structured_output", "tool_use"]`,
      "rookie.toml": 'harness = "fast"\nmodel = "pupil"',
      "scholar.toml": 'harness = "deliberate"\nmodel = "pupil"\nlessons = ["Castle early."]',
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.folder, name), text);
  }

  /** After `stop`, this starts it again with the same data, at another port and with another token. */
  async start(environment = {}) {
    if (!this.#model.listening) await this.#furnish();
    assert.ok(process.env.PROVING_GROUND_BIN, "Set PROVING_GROUND_BIN to the proving-ground binary.");
    this.#process = spawn(process.env.PROVING_GROUND_BIN, ["lab", "serve", "--listen", "127.0.0.1:0"], {
      cwd: this.folder,
      env: { ...process.env, ...environment },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#process.stderr.pipe(process.stderr);
    const [line] = await once(createInterface(this.#process.stdout), "line", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    [this.url, this.token] = line.split(" ").at(-1).split("/#token=");
  }

  /** Ends it as Ctrl-C does. `meanwhile` is called once it says that it is stopping. */
  async stop(meanwhile = () => {}) {
    const ended = once(this.#process, "exit");
    createInterface(this.#process.stderr).on("line", (line) => line.startsWith("Stopping") && meanwhile(this.#process));
    this.#process.kill("SIGINT");
    await ended;
  }

  async remove() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    this.#model.close();
    rmSync(this.folder, { recursive: true });
  }

  /** A command in another process. */
  async command(...words) {
    const { stdout } = await promisify(execFile)(process.env.PROVING_GROUND_BIN, ["lab", "--json", ...words], {
      cwd: this.folder,
    });
    return JSON.parse(stdout);
  }

  send(route, body) {
    const headers = { Authorization: `Bearer ${this.token}` };
    return fetch(`${this.url}/api/${route}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  }

  async call(route, body) {
    const reply = await this.send(route, body);
    const answer = await reply.json();
    assert.ok(reply.ok, `${route}: ${answer.message}`);
    return answer;
  }

  /** Begins a run, and returns it finished. */
  async run(route, body) {
    const { ref } = await this.call(route, body);
    const run = await until("the run to end", async () => {
      const run = await this.call(`run?ref=${ref}&wait=5`);
      return run.status !== "running" && run;
    });
    assert.equal(run.status, "finished", run.why);
    return run;
  }

  /** Begins a match, and returns its Ref. */
  async kickOff(flags) {
    return (await this.call("match", { fresh: true, seed: 1, ...flags })).ref.replace("run:", "match:");
  }

  /** The next turn of a person, or true at the end. */
  turn(match) {
    return until("a turn", async () => {
      const { turns, match: card } = await this.call(`watch?ref=${match}&wait=5`);
      return card.is_finished || turns[0];
    });
  }
}

/** Gives a test file its own lab and browser. Each visit brings the token, as the printed link does. */
export function openLab(prepare = () => {}) {
  const lab = new Lab();
  const visit = visitsTo(lab, prepare);
  return {
    lab,
    visit: (path, steps, device) => visit(`${path}#token=${lab.token}`, steps, device),
    visitAsStranger: visit,
  };
}
