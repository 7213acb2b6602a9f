// What stands in for each image: the program on this machine that its entry point would run.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** @typedef {{command: string[], stopSignal: NodeJS.Signals}} Entry */

/** Postgres refuses to run as root. */
const AS_POSTGRES =
  process.getuid?.() === 0 ? ["setpriv", "--reuid", "postgres", "--regid", "postgres", "--clear-groups"] : [];

/**
 * Makes the user and the database on first start, as the official image documents.
 * @param {Record<string, string>} env
 */
function setUpPostgres(env) {
  if (existsSync(`${env.PGDATA}/PG_VERSION`)) return;
  const volume = dirname(env.PGDATA);
  mkdirSync(volume, { recursive: true });
  writeFileSync(`${volume}/password`, env.POSTGRES_PASSWORD);
  if (AS_POSTGRES.length) execFileSync("chown", ["postgres", volume]);
  const run = (/** @type {string[]} */ command, input = "") =>
    execFileSync("env", [...AS_POSTGRES, ...command], { env, input, cwd: volume });
  // Not SCRAM, whose key stretching takes an unoptimised build so long that a rollout's new connections time out.
  run(["initdb", "--no-sync", "-E", "UTF8", "-A", "md5", "-U", env.POSTGRES_USER, "--pwfile", "password"]);
  run(["postgres", "--single", "postgres"], `CREATE DATABASE ${env.POSTGRES_DB}`);
}

/**
 * @param {{image: string, args: string[], env: Record<string, string>, address: string}} container
 * @param {string} binary The arena's.
 * @returns {Entry}
 */
export function entryOf({ image, args, env, address }, binary) {
  if (image.includes("/proving-ground:")) return { command: [binary, ...args], stopSignal: "SIGTERM" };
  if (image.includes("/redis:")) return { command: [...args, "--bind", address], stopSignal: "SIGTERM" };
  if (!image.includes("/postgres:")) throw new Error(`nothing stands in for ${image}`);
  setUpPostgres(env);
  return { command: [...AS_POSTGRES, ...args, "-h", address, "-k", ""], stopSignal: "SIGINT" };
}
