// One pod, as a process: started, probed, reported on and stopped as the kubelet would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, openSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { call } from "./api.js";
import { containerOf } from "./container.js";
import { entryOf } from "./images.js";

/** @typedef {import("./api.js").Resource} Resource */

export class Pod {
  isReady = false;
  isLeaving = false;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  child;
  /** @type {NodeJS.Signals} */
  stopSignal = "SIGTERM";

  /**
   * @param {Resource} resource
   * @param {string} address
   * @param {string} binary
   */
  constructor(resource, address, binary) {
    this.resource = resource;
    this.address = address;
    this.path = `pods/${resource.metadata.name}`;
    this.container = resource.spec.containers[0];
    this.ended = this.run(binary);
  }

  /** @param {string} name */
  port(name) {
    return this.container.ports?.find((/** @type {Resource} */ port) => port.name === name)?.containerPort;
  }

  /**
   * It is never started again: an exit that nobody asked for is written down, and fails the test.
   * @param {string} binary
   */
  async run(binary) {
    const { name } = this.resource.metadata;
    await call("POST", `${this.path}/binding`, { metadata: { name }, target: { name: "loopback" } }).catch(console.log);
    let container;
    while (!container && !this.isLeaving) {
      container = await containerOf(this.resource, this.address).catch((error) => sleep(500, console.log(name, error)));
    }
    if (!container || this.isLeaving) return;
    const { command, stopSignal } = entryOf(container, binary);
    const log = openSync(`logs/${name}.log`, "a");
    this.stopSignal = stopSignal;
    this.child = spawn(command[0], command.slice(1), { env: container.env, cwd: "/", stdio: ["ignore", log, log] });
    const exit = once(this.child, "exit");
    await this.report("Running");
    const probing = this.keepProbing();
    const [code, signal] = await exit;
    this.child = undefined;
    const isExpected = this.isLeaving || this.resource.spec.restartPolicy === "Never";
    appendFileSync("exits", `${name} ${isExpected ? (code ?? signal) : "crashed"}\n`);
    await probing;
    this.isReady = false;
    await this.report(code === 0 ? "Succeeded" : "Failed");
  }

  async keepProbing() {
    const probe = this.container.readinessProbe;
    for (let failures = 0; probe && this.child; await sleep(probe.periodSeconds * 1000)) {
      failures = (await this.passes(probe)) ? 0 : failures + 1;
      const isReady = failures === 0 || (this.isReady && failures < probe.failureThreshold);
      if (isReady === this.isReady) continue;
      this.isReady = isReady;
      await this.report("Running");
    }
  }

  /** @param {Resource} probe */
  async passes({ httpGet, tcpSocket, timeoutSeconds }) {
    const signal = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      if (httpGet)
        return (await fetch(`http://${this.address}:${this.port(httpGet.port)}${httpGet.path}`, { signal })).ok;
      const socket = connect(this.port(tcpSocket.port), this.address);
      await once(socket, "connect", { signal }).finally(() => socket.destroy());
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} phase */
  report(phase) {
    const ready = { type: "Ready", status: this.isReady ? "True" : "False", lastTransitionTime: new Date() };
    return call("PATCH", `${this.path}/status`, { status: { phase, podIP: this.address, conditions: [ready] } });
  }

  /** The pre-stop pause, the stop signal, and SIGKILL when the grace period that holds them both is over. */
  async leave() {
    if (this.isLeaving) return;
    this.isLeaving = true;
    const { spec, metadata } = this.resource;
    const deadline = setTimeout(() => this.child?.kill("SIGKILL"), spec.terminationGracePeriodSeconds * 1000);
    await sleep((this.container.lifecycle?.preStop.sleep.seconds ?? 0) * 1000);
    this.child?.kill(this.stopSignal);
    await this.ended;
    clearTimeout(deadline);
    await call("DELETE", this.path, { gracePeriodSeconds: 0, preconditions: { uid: metadata.uid } }).catch(console.log);
  }
}
