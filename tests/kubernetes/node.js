// Stands in for a cluster's nodes: node.js NETWORK BINARY, in the control plane's folder.
// Each pod is a process on a loopback address of its own, and each Service a proxy to its ready pods. It isolates nothing.

import { mkdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { watch } from "./api.js";
import { Pod } from "./pod.js";

/** @typedef {import("./api.js").Resource} Resource */

const [network, binary] = process.argv.slice(2);
/** @type {Map<string, Pod>} */
const pods = new Map();
/** @type {Map<string, import("node:net").Server>} */
const proxies = new Map();

/** @param {Resource} service */
function proxy({ spec: { selector, clusterIP, ports } }) {
  const isSelected = (/** @type {Pod} */ pod) =>
    Object.entries(selector).every(([label, value]) => pod.resource.metadata.labels[label] === value);
  let turn = 0;
  const options = { noDelay: true, allowHalfOpen: true };
  return createServer(options, (near) => {
    const ready = [...pods.values()].filter((pod) => pod.isReady && !pod.isLeaving && isSelected(pod));
    const pod = ready[turn++ % ready.length];
    if (!pod) return near.destroy();
    pipeline(near, connect({ ...options, host: pod.address, port: pod.port(ports[0].targetPort) }), near, () => {});
  }).listen(ports[0].port, clusterIP);
}

async function runPods() {
  for await (const { object } of watch("pods")) {
    const { uid, deletionTimestamp } = object.metadata;
    if (!pods.has(uid)) pods.set(uid, new Pod(object, `${network}.${pods.size + 2}`, binary));
    if (deletionTimestamp) pods.get(uid)?.leave();
  }
}

async function runServices() {
  for await (const { type, object } of watch("services")) {
    const { uid } = object.metadata;
    if (type === "DELETED") proxies.get(uid)?.close();
    else if (!proxies.has(uid) && object.spec.clusterIP !== "None") proxies.set(uid, proxy(object));
  }
}

// SIGQUIT also ends Postgres's own children.
process.on("exit", () => {
  for (const pod of pods.values()) pod.child?.kill(pod.stopSignal === "SIGINT" ? "SIGQUIT" : "SIGKILL");
});
process.on("SIGTERM", () => process.exit());
mkdirSync("logs");
await Promise.all([runPods(), runServices()]);
