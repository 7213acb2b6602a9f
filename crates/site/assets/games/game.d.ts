/** What a game's folder gives the site. */
declare namespace Site {
  type Pen = import("../watch/pen.js").Pen;
  type Point = import("../watch/pen.js").Point;
  type Bounds = import("../watch/pen.js").Bounds;
  type Hit = import("../watch/pen.js").Hit;

  interface Moment<Draft = unknown> {
    /** With a fraction, between frames. All animation follows it, so a paused replay stands still. */
    tick: number;
    score: number[];
    /** The scenes of the last few frames, oldest first, for trails. */
    recent(): unknown[];
    /** The seat of a person who is playing by hand. */
    seat?: number;
    /** The order that person is in the middle of giving. */
    draft?: Draft;
  }

  /** The exports of `renderer.js`. */
  interface Renderer {
    /** The scene's fields that move smoothly between frames: an angle's full turn, or 0 for any other number. */
    glides: Record<string, number>;
    /** The picture's width over its height, at this width in pixels. */
    aspect(width: number, scene: unknown, seat?: number): number;
    draw(pen: Pen, scene: unknown, moment: Moment): void;
    /** What to say in place of the lead, while the score does not tell the story. */
    headline?(scene: unknown): string | undefined;
    /** What to show in place of the clock, while the time left does not matter. */
    period?(scene: unknown): string | undefined;
    /** What the public feed holds back while an owner's seat plays, as the end of a sentence. */
    secrets: string;
    /** What anyone can see a seat doing, to show in place of its secret order. */
    doing?(scene: unknown, seat: number): string | undefined;
    /** Why a side's total is what it is, in a few words. */
    form(scene: unknown, side: number): string;
    /** What events call each side, where that is not its seat's role. */
    sideNames?: string[];
    /** The orders that are calls on the team radio. */
    radio?: string[];
  }

  /** What `hand.js` is given. */
  interface Desk {
    seat: number;
    /** Sends orders in one call. Says whether they were all taken. */
    act(...orders: Wire.Order[]): Promise<boolean>;
  }

  /** A game's controls for playing by hand. */
  interface Hand<View = unknown, Draft = unknown> {
    /** How to play, in a sentence or two. */
    hint: string;
    controls: HTMLElement[];
    /** Takes each new view of the seat. */
    update(view: View): void;
    /** Takes a press on something that the renderer marked with `pen.target`. */
    press?(hit: Hit): void;
    draft?(): Draft;
  }
}
