// Prints each scene's CPU time for a whole match under the benchmark's load, one match at a time and with no sockets.

import { playOut } from "./load.js";
import { SCENES } from "./scenes/index.js";

const MATCHES = 16;
const encode = (_, states) => states.map((state) => JSON.stringify(state));

// The first round warms the compiler up on all six scenes, as they are mixed in a server.
for (const isWarm of [false, true]) {
  for (const [name, game] of SCENES) {
    const before = process.cpuUsage();
    for (let seed = 1; seed <= MATCHES; seed++) playOut(game, seed, encode);
    const { user, system } = process.cpuUsage(before);
    if (isWarm) console.log(`${name}: ${((user + system) / 1000 / MATCHES).toFixed(1)} ms`);
  }
}
