// The time, dice and rounding that every scene uses.
//
// Keep anything but numbers out of `{ x, y }` literals. They share a hidden class with planck's own vectors, and one
// string there makes V8 box every coordinate in the process, which slows the solver nearly threefold.

export const TICKS_PER_SECOND = 30;
export const DT = 1 / TICKS_PER_SECOND;
export const DEGREES = 180 / Math.PI;
const SCALES = [1, 10, 100, 1000];

/**
 * One match of one game. Its maker takes {@link Dice} and a {@link Tell}.
 * @typedef {object} Scene
 * @property {number} seats
 * @property {number} playTicks
 * @property {Record<string, string[]>} orders The fields of each order.
 * @property {string[]} shown The orders that spectators see.
 * @property {(tick: number) => boolean} step Plays this tick, and says whether the match is over.
 * @property {(seat: number, order: any) => string | undefined} apply Takes an order, or says why it is stale.
 * @property {(seat: number) => object} example
 * @property {(seat: number) => object} view
 * @property {() => object} scene
 * @property {() => number[]} totals
 */

/** @typedef {(text: string, seats?: number[]) => void} Tell Tells these seats of an event, or else everyone. */

/** @type {(value: number, places?: number) => number} */
export const round = (value, places = 0) => Math.round(value * SCALES[places]) / SCALES[places];
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @type {(seconds: number) => number} */
export const ticks = (seconds) => Math.round(seconds * TICKS_PER_SECOND);
/** @type {(ticks: number) => number} */
export const seconds = (ticks) => round(ticks * DT, 1);
/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
export function times(count, make) {
  const made = [];
  for (let index = 0; index < count; index++) made.push(make(index));
  return made;
}
/** @type {<T>(items: T[], describe: (item: T, index: number) => unknown) => Record<string, unknown>} */
export function byId(items, describe) {
  const keyed = {};
  for (let index = 0; index < items.length; index++) keyed[items[index].id] = describe(items[index], index);
  return keyed;
}

/** Seeded chance, from a linear congruential generator. */
export class Dice {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
  }

  /** @type {(least: number, most: number) => number} */
  between(least, most) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return least + ((most - least) * (this.state >>> 0)) / 2 ** 32;
  }

  /** @type {(least: number, most: number) => number} */
  whole(least, most) {
    return Math.floor(this.between(least, most + 1));
  }

  /** @type {(share: number) => boolean} */
  chance(share) {
    return this.between(0, 1) < share;
  }

  /** @type {<T>(items: T[]) => T | undefined} */
  pick(items) {
    return items[this.whole(0, items.length - 1)];
  }
}
