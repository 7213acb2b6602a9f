/** A match's socket, played a moment late so that there is always a next frame to move towards. */

import { Reel } from "./reel.js";

const LAG_MS = 250;
/** A busy scene is sent less often, and is then played later still, up to this. */
const LONGEST_LAG_MS = 600;
const CATCH_UP_MS = 400;
const ARRIVALS_FOR_PACE = 20;
const LONGEST_RETRY_MS = 8000;
/** A match in play sends several frames a second, so this much silence means a dead connection. */
const SILENCE_MS = 10_000;

export class LiveFeed {
  reel = new Reel();
  tick = 0;
  isCutOff = false;
  /** @type {{tick: number, at: number}[]} */
  #arrivals = [];
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {number | undefined} */
  #seq;
  #failures = 0;
  #timer = 0;
  #url;
  #onStatus;

  /** @param {string} path @param {(status: Wire.Status) => void} onStatus Called with each new status. */
  constructor(path, onStatus) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#onStatus = onStatus;
    this.#connect();
  }

  #connect() {
    if (this.#seq !== undefined) this.#url.searchParams.set("after", String(this.#seq));
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => {
      this.isCutOff = false;
    };
    this.#socket.onmessage = ({ data }) => this.#take(JSON.parse(data));
    this.#socket.onclose = () => this.#reconnect();
  }

  #reconnect() {
    this.stop();
    this.isCutOff = true;
    // The spread keeps a restarted gateway's spectators from all returning at once.
    const wait = Math.min(LONGEST_RETRY_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  /** @param {Wire.Broadcast} message */
  #take(message) {
    if (message.type === "change" && message.seq - 1 !== this.#seq) {
      this.#seq = undefined;
      this.#url.searchParams.delete("after");
      return this.#reconnect();
    }
    const { status: before, tick: tickBefore } = this.reel.latest;
    this.#seq = message.seq;
    this.#failures = 0;
    this.reel.take(message);
    const { status, tick } = this.reel.latest;
    if (message.type === "keyframe") [this.#arrivals, this.tick] = [[], this.reel.lastTick];
    this.#arrivals = [...this.#arrivals.slice(1 - ARRIVALS_FOR_PACE), { tick: tick ?? 0, at: performance.now() }];

    clearTimeout(this.#timer);
    if (status === "finished" || status === "cancelled") this.stop();
    else if (status === "live" && tick !== tickBefore) this.#timer = setTimeout(() => this.#renew(), SILENCE_MS);
    if (status && status !== before) this.#onStatus(status);
  }

  /** Lockstep is silent too, so a new socket is tried without any fuss. */
  #renew() {
    this.stop();
    this.#connect();
  }

  /** @param {number} elapsed Milliseconds since the last call. */
  advance(elapsed) {
    const [first, last] = [this.#arrivals[0], this.#arrivals.at(-1)];
    if (!last) return;
    // The pace is measured, because an arena may run faster than real time.
    const pace = (last.tick - first.tick) / Math.max(last.at - first.at, 100);
    const lag = Math.min(LONGEST_LAG_MS, Math.max(LAG_MS, (1.5 * (last.at - first.at)) / this.#arrivals.length));
    const due = last.tick + pace * (performance.now() - last.at - lag);
    const coasted = this.tick + pace * elapsed;
    const steered = coasted + (due - coasted) * Math.min(1, elapsed / CATCH_UP_MS);
    this.tick = Math.min(pace > 0 ? Math.max(this.tick, steered) : last.tick, this.reel.lastTick);
  }

  stop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    // Closing a socket that is still opening is reported as an error.
    const socket = this.#socket;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
