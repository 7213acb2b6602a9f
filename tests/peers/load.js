// The benchmark's load without the sockets: once a second, every seat sends the example order of its last state.

import { Match } from "./match.js";
import { TICKS_PER_SECOND, times } from "./scenes/measures.js";

/** @type {(game: Function, seed: number, look?: (match: Match, states: object[]) => void) => Match} */
export function playOut(game, seed, look) {
  const match = new Match(game, seed);
  let states = times(match.scene.seats, (seat) => match.state(seat));
  for (match.playTo(TICKS_PER_SECOND); !match.isOver; match.playTo(match.tick + TICKS_PER_SECOND)) {
    states = states.map(({ example }, seat) => match.state(seat, match.act(seat, "example", [example])));
    look?.(match, states);
  }
  return match;
}
