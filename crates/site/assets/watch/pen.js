/** Drawing on a canvas in a game's own metres, with y up. Line widths and lettering stay in screen pixels. */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, bottom: number, right: number, top: number]} Bounds */
/** @typedef {[x: number, y: number, width: number, height: number]} Pane Shares of the canvas, from its top left. */
/** @typedef {{fill?: string | CanvasGradient, stroke?: string, width?: number, dash?: number[], alpha?: number}} Ink */
/** @typedef {{name: string, x: number, y: number}} Hit What was pressed, and where, in the axes that it was drawn in. */

/** The same colours as the stylesheet's. */
export const COLOURS = {
  sides: ["#ffb23e", "#4cc9ff"],
  night: "#0b0f17",
  panel: "#131a27",
  steel: "#55647f",
  text: "#eef2f8",
  dim: "#9ba8bf",
  good: "#c8f550",
  bad: "#ff7a7a",
};

const FONT = "system-ui, sans-serif";

export class Pen {
  /** The canvas's size in screen pixels. */
  width = 0;
  height = 0;
  /** Screen pixels to a metre, in the present pane. */
  scale = 1;
  /** What the present pane shows, which may be more than was asked for. @type {Bounds} */
  seen = [0, 0, 1, 1];
  /** @type {{name: string, bounds: Bounds, fromScreen: DOMMatrix}[]} */
  #targets = [];
  #density = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /** Starts a picture. @param {number} width @param {number} height */
  begin(width, height) {
    const { canvas } = this.context;
    [this.width, this.height, this.#targets] = [width, height, []];
    this.#density = Math.min(devicePixelRatio, 2);
    const [across, down] = [width, height].map((size) => Math.round(size * this.#density));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    this.context.setTransform(this.#density, 0, 0, this.#density, 0, 0);
    this.context.lineJoin = this.context.lineCap = "round";
    this.box([0, 0, width, height], { fill: COLOURS.night });
  }

  /** Runs `paint` with `bounds` fitted into one part of the canvas.
   * @param {Pane} pane @param {Bounds} bounds @param {() => void} paint */
  pane([x, y, width, height], [left, bottom, right, top], paint) {
    const { context } = this;
    const [across, down] = [width * this.width, height * this.height];
    const [middleX, middleY] = [(left + right) / 2, (bottom + top) / 2];
    this.scale = Math.min(across / (right - left), down / (top - bottom));
    const [halfX, halfY] = [across / this.scale / 2, down / this.scale / 2];
    this.seen = [middleX - halfX, middleY - halfY, middleX + halfX, middleY + halfY];
    context.save();
    context.beginPath();
    context.rect(Math.round(x * this.width), Math.round(y * this.height), Math.round(across), Math.round(down));
    context.clip();
    context.translate(x * this.width + across / 2, y * this.height + down / 2);
    context.scale(this.scale, -this.scale);
    context.translate(-middleX, -middleY);
    paint();
    context.restore();
  }

  /** Runs `paint` in a body's own axes. @param {Point} origin @param {number} radians @param {() => void} paint */
  within([x, y], radians, paint) {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(radians);
    paint();
    this.context.restore();
  }

  /** The metres that so many screen pixels cover. @param {number} count */
  pixels(count) {
    return count / this.scale;
  }

  /** A colour that changes with height. @param {number} top @param {number} bottom @param {string[]} colours */
  fade(top, bottom, ...colours) {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    for (const [index, colour] of colours.entries()) gradient.addColorStop(index / (colours.length - 1), colour);
    return gradient;
  }

  /** Fills the pane with a sky. @param {string[]} colours From the top. */
  backdrop(...colours) {
    this.box(this.seen, { fill: this.fade(this.seen[3], this.seen[1], ...colours) });
  }

  /** @param {Bounds} bounds @param {Ink} ink @param {number} [corner] */
  box([left, bottom, right, top], ink, corner = 0) {
    this.context.beginPath();
    this.context.roundRect(left, bottom, right - left, top - bottom, corner);
    this.#apply(ink);
  }

  /** @param {Point} centre @param {number} radius @param {Ink} ink @param {number} [from] @param {number} [to] */
  disc([x, y], radius, ink, from = 0, to = 2 * Math.PI) {
    this.context.beginPath();
    this.context.arc(x, y, radius, from, to);
    this.#apply(ink);
  }

  /** @param {Point} from @param {Point} to @param {Ink} ink */
  line(from, to, ink) {
    this.path([from, to], ink);
  }

  /** A line, or a closed shape if the ink has a fill. @param {Point[]} points @param {Ink} ink */
  path(points, ink) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    if (ink.fill) this.context.closePath();
    this.#apply(ink);
  }

  /** A bar that is filled from the left. @param {Bounds} bounds @param {number} share @param {string} fill */
  gauge([left, bottom, right, top], share, fill) {
    const corner = (top - bottom) / 2;
    this.box([left, bottom, right, top], { fill: "#ffffff22" }, corner);
    if (share > 0) this.box([left, bottom, left + (right - left) * Math.min(share, 1), top], { fill }, corner);
  }

  /**
   * Upright lettering, on a `plate` of that colour if one is given.
   * @param {string | number} words @param {Point} place
   * @param {{size?: number, colour?: string, align?: "left" | "center" | "right", plate?: string, down?: number}} [style]
   *   `down` moves it by screen pixels, however the picture is turned.
   */
  label(words, [x, y], { size = 12, colour = COLOURS.text, align = "center", plate, down = 0 } = {}) {
    const { context } = this;
    const spot = context.getTransform().transformPoint({ x, y });
    context.save();
    context.setTransform(this.#density, 0, 0, this.#density, spot.x, spot.y + down * this.#density);
    Object.assign(context, { font: `650 ${size}px ${FONT}`, textAlign: align, textBaseline: "middle" });
    if (plate) {
      const { width } = context.measureText(String(words));
      const left = -width * { left: 0, center: 0.5, right: 1 }[align];
      this.box([left - size * 0.45, -size * 0.8, left + width + size * 0.45, size * 0.75], { fill: plate }, 4);
    }
    context.fillStyle = colour;
    context.fillText(String(words), 0, 0);
    context.restore();
  }

  /** A place so many screen pixels in from the pane's top left; negative counts run from the other edge.
   * @param {number} across @param {number} down @returns {Point} */
  inset(across, down) {
    const [left, bottom, right, top] = this.seen;
    return [(across < 0 ? right : left) + this.pixels(across), (down < 0 ? bottom : top) - this.pixels(down)];
  }

  /** Marks an area that a person playing by hand can press. Later ones lie on top.
   * @param {string} name @param {Bounds} bounds */
  target(name, bounds) {
    this.#targets.push({ name, bounds, fromScreen: this.context.getTransform().inverse() });
  }

  /** @param {number} across @param {number} down Screen pixels from the canvas's top left. @returns {Hit | undefined} */
  hit(across, down) {
    for (const { name, bounds, fromScreen } of this.#targets.toReversed()) {
      const { x, y } = fromScreen.transformPoint({ x: across * this.#density, y: down * this.#density });
      if (x >= bounds[0] && y >= bounds[1] && x <= bounds[2] && y <= bounds[3]) return { name, x, y };
    }
  }

  /** @param {Ink} ink */
  #apply({ fill, stroke, width = 1, dash = [], alpha = 1 }) {
    const { context } = this;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = this.pixels(width);
      context.setLineDash(dash.map((length) => this.pixels(length)));
      context.stroke();
    }
    context.globalAlpha = 1;
  }
}

/** @param {Point} centre @param {number} halfWidth @param {number} [halfHeight] @returns {Bounds} */
export const around = ([x, y], halfWidth, halfHeight = halfWidth) => [
  x - halfWidth,
  y - halfHeight,
  x + halfWidth,
  y + halfHeight,
];

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @param {number} width */
export const isNarrow = (width) => width < 560;
