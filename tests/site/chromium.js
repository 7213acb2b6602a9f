/** The machine's own Chromium, able to reach nothing but loopback. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Leads to loopback, but a browser treats it like any plain-HTTP address on a LAN. */
export const LAN_HOST = "arena.test";

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("There is no chromium on PATH.");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ];
  return chromium.launch({ executablePath, args });
}
