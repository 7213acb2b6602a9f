// A container's arguments and environment, worked out as the kubelet and the cluster's DNS would.

import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { call } from "./api.js";

/** @typedef {import("./api.js").Resource} Resource */

/**
 * @param {string} name
 * @param {string} key
 */
async function secret(name, key) {
  const value = (await call("GET", `secrets/${name}`))?.data[key];
  if (value === undefined) throw new Error(`the Secret ${name} has no key ${key}`);
  return Buffer.from(value, "base64").toString();
}

/**
 * Makes a folder for each of the pod's volumes. A claim's outlasts its pod.
 * @param {Resource} pod
 * @returns {Promise<[string, string][]>} Each mount's path, and its folder.
 */
function mount(pod) {
  const mounts = (pod.spec.containers[0].volumeMounts ?? []).map(
    async (/** @type {Resource} */ { name, mountPath }) => {
      const volume = pod.spec.volumes.find((/** @type {Resource} */ volume) => volume.name === name);
      const folder = resolve("volumes", volume.persistentVolumeClaim?.claimName ?? `${pod.metadata.uid}-${name}`);
      mkdirSync(folder, { recursive: true });
      for (const { key, path } of volume.secret?.items ?? []) {
        writeFileSync(`${folder}/${path}`, await secret(volume.secret.secretName, key));
      }
      return [mountPath, folder];
    },
  );
  return Promise.all(mounts);
}

/**
 * Two things differ from what the pod's spec says: a Service's name in a URL becomes its address, and a path in a volume
 * becomes that of the volume's folder. It fails while a Secret or a Service that it names is missing.
 * @param {Resource} pod
 * @param {string} address The pod's.
 */
export async function containerOf(pod, address) {
  const { image, args, env: variables } = pod.spec.containers[0];
  const mounts = await mount(pod);
  /** @type {Record<string, string>} */
  const env = { PATH: String(process.env.PATH) };
  const expand = (/** @type {string} */ text) => text.replace(/\$\((\w+)\)/g, (whole, name) => env[name] ?? whole);

  const localise = async (/** @type {string} */ text) => {
    const host = text.match(/^\w+:\/\/(?:\w+@)?([a-z]+-[-a-z]+):/)?.[1];
    const mounted = mounts.find(([path]) => text.startsWith(`${path}/`));
    if (!host) return mounted ? text.replace(...mounted) : text;
    const service = await call("GET", `services/${host}`);
    if (!service) throw new Error(`there is no Service ${host}`);
    return text.replace(`${host}:`, `${service.spec.clusterIP}:`);
  };
  for (const { name, value = "", valueFrom: from } of variables) {
    if (from?.secretKeyRef) env[name] = await secret(from.secretKeyRef.name, from.secretKeyRef.key);
    else if (from?.fieldRef.fieldPath === "status.podIP") env[name] = address;
    else env[name] = await localise(expand(value));
  }
  return { image, args: args.map(expand), env, address };
}
