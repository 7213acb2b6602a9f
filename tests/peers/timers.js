// The two ways to keep matches up with the wall clock, and a record of how far behind they fall.

import { createHistogram } from "node:perf_hooks";
import { TICKS_PER_SECOND } from "./scenes/measures.js";

const [BATCH_MS, BEATS_A_BATCH] = [150, 5];
/** The most ticks that a match plays before the others get a turn. */
const SLICE = 150;

/** Calls `beat` with each moment of a fixed grid. Late beats are made up, with the sockets served between them. */
function metronome(period, beat) {
  let moment = performance.now();
  const run = () => {
    beat(moment);
    moment += period;
    const wait = moment - performance.now();
    if (wait > 0) setTimeout(run, Math.ceil(wait));
    else setImmediate(run);
  };
  setImmediate(run);
}

class Timer {
  /** @type {Set<import("./match.js").Match>} */
  running = new Set();
  #lags = createHistogram();

  /** @type {(speed: number, onEnd: (match: import("./match.js").Match) => void) => void} */
  constructor(speed, onEnd) {
    this.tickMs = 1000 / TICKS_PER_SECOND / speed;
    this.onEnd = onEnd;
  }

  play(match, tick) {
    match.playTo(tick);
    if (match.isOver && this.running.delete(match)) this.onEnd(match);
  }

  noteLag(ms) {
    this.#lags.record(Math.max(1, Math.round(ms * 1000)));
  }

  /** How long the oldest unplayed tick had been due, at p99 since this was last asked. */
  takeLag() {
    const p99_ms = this.#lags.percentile(99) / 1000;
    this.#lags.reset();
    return { p99_ms };
  }
}

/** One timer plays one tick of every match, thirty times a second. */
class Plain extends Timer {
  constructor(speed, onEnd) {
    super(speed, onEnd);
    metronome(this.tickMs, (moment) => {
      for (const match of this.running) this.play(match, match.tick + 1);
      this.noteLag(performance.now() - moment);
    });
  }

  start(match) {
    this.running.add(match);
  }

  catchUp() {}
}

/** A match catches up when it is called, or else 150 ms after it last did. */
class Batched extends Timer {
  constructor(speed, onEnd) {
    super(speed, onEnd);
    const period = BATCH_MS / BEATS_A_BATCH;
    metronome(period, () => {
      const stale = performance.now() - BATCH_MS + period / 2;
      for (const match of this.running) if (match.caughtUp <= stale) this.catchUp(match);
    });
  }

  start(match) {
    match.kickoff = performance.now();
    match.caughtUp = match.kickoff - Math.random() * BATCH_MS;
    this.running.add(match);
  }

  catchUp(match) {
    const now = performance.now();
    const due = (now - match.kickoff) / this.tickMs;
    match.caughtUp = now;
    if (match.isOver || due < match.tick + 1) return;
    this.noteLag((due - match.tick - 1) * this.tickMs);
    this.play(match, Math.min(Math.floor(due), match.tick + SLICE));
  }
}

export const TIMERS = { plain: Plain, batched: Batched };
