// The API server of the test cluster, for its one namespace.

import { readFileSync } from "node:fs";
import { request } from "node:https";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {Record<string, any>} Resource */

const ca = readFileSync("apiserver.crt");

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<import("node:http").IncomingMessage>}
 */
function send(method, path, body) {
  const text = body ? JSON.stringify(body) : "";
  const headers = {
    authorization: `Bearer ${process.env.TOKEN}`,
    "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
    "content-length": Buffer.byteLength(text),
  };
  const url = `${process.env.SERVER}/api/v1/namespaces/arena/${path}`;
  return new Promise((resolve, reject) => request(url, { method, headers, ca }, resolve).on("error", reject).end(text));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Resource | undefined>} Nothing if there is no such resource.
 */
export async function call(method, path, body) {
  const reply = await send(method, path, body);
  const answer = /** @type {Resource} */ (await json(reply));
  if (reply.statusCode === 404) return undefined;
  if (Number(reply.statusCode) >= 400) throw new Error(`${method} ${path}: ${answer.message}`);
  return answer;
}

/**
 * Every resource of a kind, and then every change to one. The server may end a watch, and then they all come again.
 * @param {string} kind
 * @returns {AsyncGenerator<{type: string, object: Resource}>}
 */
export async function* watch(kind) {
  for (; ; await sleep(200)) {
    for await (const line of createInterface({ input: await send("GET", `${kind}?watch=1`) })) {
      const event = JSON.parse(line);
      if (event.object?.metadata.uid) yield event;
      else console.log(line);
    }
  }
}
