/** One seat, played through the same routes that an agent uses. */

import { api, Refusal } from "../arena/api.js";
import { pause } from "../page/timers.js";

const LOOK_EVERY_MS = 500;

export class Seat {
  #url;
  #onState;
  #tick = -1;

  /** @param {string} url The player URL. @param {(state: Wire.State) => void} onState */
  constructor(url, onState) {
    this.#url = url;
    this.#onState = onState;
  }

  /** Tells the arena that the seat has come, and follows its state to the end. */
  async attend() {
    for (;;) {
      try {
        const state = this.#take(await api(`${this.#url}/state`));
        if (!state.next) return state;
      } catch (error) {
        // An outage passes, and the stage already says that the connection is lost.
        if (!(error instanceof Refusal) || error.isFinal) throw error;
      }
      await pause(LOOK_EVERY_MS);
    }
  }

  /** @param {Wire.Order[]} orders */
  async act(orders) {
    return this.#take(await api(`${this.#url}/act?wait=0`, { body: { orders } })).receipt;
  }

  /** Replies can overtake each other. @param {Wire.State} state */
  #take(state) {
    if (state.tick >= this.#tick) this.#onState(state);
    this.#tick = Math.max(this.#tick, state.tick);
    return state;
  }
}
