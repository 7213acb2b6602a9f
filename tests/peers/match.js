// One match: its scene, what each seat has been told, and the shapes in which the arena shows them.

import { randomBytes } from "node:crypto";
import { Dice, seconds, times } from "./scenes/measures.js";

const [EVENTS_IN_A_STATE, EVENTS_IN_A_FRAME] = [10, 5];
const WAIT = ["seconds"];
/** The fields of orders that hold names. All others hold numbers. */
const LABELS = new Set(["piece", "material", "parcel", "dock", "crate", "ticket", "gate", "barge"]);

/** The latest events that one viewer has been told. */
class Feed {
  recent = [];
  told = 0;
  /** How many had been told at the viewer's last look. */
  seen = 0;

  constructor(kept) {
    this.kept = kept;
  }

  push(event) {
    this.told++;
    if (this.recent.push(event) > this.kept) this.recent.shift();
  }
}

export class Match {
  id = randomBytes(8).toString("hex");
  tick = 0;
  isOver = false;
  /** The calls that have been given a place in the log. */
  calls = 0;
  #news = new Feed(EVENTS_IN_A_FRAME);
  #shown = {};

  /** @type {(game: Function, seed: number, origin?: string, speed?: number) => void} */
  constructor(game, seed, origin = "", speed = 1) {
    /** @type {import("./scenes/measures.js").Scene} */
    this.scene = game(new Dice(seed), (text, seats) => this.#tell(text, seats));
    this.speed = speed;
    this.feeds = times(this.scene.seats, () => new Feed(EVENTS_IN_A_STATE));
    this.urls = times(
      this.scene.seats,
      (seat) => `${origin}/play/${this.id}-${seat}-${randomBytes(16).toString("hex")}`,
    );
  }

  #tell(text, seats) {
    // What a scene says while it is being set up is no news.
    if (!this.feeds) return;
    const event = { tick: this.tick, text };
    if (seats) for (const seat of seats) this.feeds[seat].push(event);
    else for (const feed of [this.#news, ...this.feeds]) feed.push(event);
  }

  /** @param {number} tick */
  playTo(tick) {
    while (this.tick < tick && !this.isOver) this.isOver = this.scene.step(++this.tick);
  }

  /** Whether an order is one of this game's, with every field of the right type. */
  understands(order) {
    const { orders } = this.scene;
    const fields = order?.do === "wait" ? WAIT : Object.hasOwn(orders, order?.do) ? orders[order.do] : null;
    return fields?.every((field) => typeof order[field] === (LABELS.has(field) ? "string" : "number"));
  }

  /** @type {(seat: number, id: string, orders: object[]) => object} Applies a call, and returns its receipt. */
  act(seat, id, orders) {
    const skipped = [];
    orders.forEach((order, index) => {
      if (order.do === "wait") return;
      const reason = this.#isInPlay ? this.scene.apply(seat, order) : "play is over";
      if (reason) skipped.push({ order: index, reason });
      else if (this.scene.shown.includes(order.do)) this.#shown[seat] = { order, tick: this.tick };
    });
    return { id, tick: this.tick, accepted: orders.length - skipped.length, skipped };
  }

  get #isInPlay() {
    return this.tick < this.scene.playTicks;
  }

  get #status() {
    return this.isOver ? "finished" : "live";
  }

  get #timeLeft() {
    return seconds(Math.max(0, this.scene.playTicks - this.tick));
  }

  /** @type {(seat: number, receipt?: object) => object} */
  state(seat, receipt) {
    const [{ scene, isOver }, feed, totals] = [this, this.feeds[seat], this.scene.totals()];
    const [side, unseen] = [Math.floor((2 * seat) / scene.seats), feed.told - feed.seen];
    feed.seen = feed.told;
    return {
      status: this.#status,
      receipt,
      tick: this.tick,
      time_left: this.#timeLeft,
      score: { you: totals[side], rival: totals[1 - side] },
      view: scene.view(seat),
      events: unseen ? feed.recent.slice(-unseen) : [],
      events_missed: unseen > feed.kept ? unseen - feed.kept : undefined,
      example: isOver ? null : this.#isInPlay ? scene.example(seat) : { do: "wait", seconds: 5 },
      next: isOver ? null : `${this.urls[seat]}/state?after=${feed.told}`,
      clock: "realtime",
      clock_speed: this.speed,
      opponent: "owner",
      rated: false,
      unrated_reason: "practice",
    };
  }

  frame() {
    const [{ recent, told }, events] = [this.#news, {}];
    for (let index = 0; index < recent.length; index++) events[told - recent.length + index] = recent[index];
    const { tick, scene } = this;
    return {
      tick,
      time_left: this.#timeLeft,
      score: scene.totals(),
      scene: scene.scene(),
      orders: this.#shown,
      events,
      status: this.#status,
    };
  }
}
