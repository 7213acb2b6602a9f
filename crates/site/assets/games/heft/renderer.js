/** HEFT: the whole balance from the side, and close-ups of the pans where it would be too small. */

import { amount, clock, TICKS_PER_SECOND } from "../../page/words.js";
import { isSolo } from "../../watch/lanes.js";
import { around, COLOURS, isNarrow, radians } from "../../watch/pen.js";
import { drawPiece } from "./pieces.js";

/** @typedef {Site.Moment<Heft.Draft>} Moment */

/** @type {Heft.Name[]} */
const NAMES = ["left", "right"];
/** @type {Site.Bounds} */
const HALL = [-15.6, -1.2, 15.6, 15.2];
const FRAME = "#2a3650";

export const glides = { x: 0, y: 0, beam: 0, turn: 360 };

/** @type {Site.Renderer["aspect"]} */
export const aspect = (width, _scene, seat) => (isSolo(width, seat) ? 1.05 : isNarrow(width) ? 0.88 : 1.82);

/** @param {Heft.Scene} scene */
export const headline = ({ phase }) => (phase === "settling" ? "The balance is settling" : undefined);

export const secrets = "queues and bids stay hidden until they take effect. A bid does not restart the thinking time.";

/** @param {Heft.Scene} scene @param {number} seat */
export function doing({ rig, sides }, seat) {
  const piece = rig.pieces[sides[NAMES[seat]].lifting ?? ""];
  return piece && `lifting ${piece.kg} kg of ${piece.material}`;
}

/** @param {Heft.Scene} scene @param {number} side */
export function form({ rig, sides }, side) {
  const { battery, pieces } = sides[NAMES[side]];
  const lost = massLost(rig, pieces);
  return lost ? `${amount(lost)} kg fell or broke` : `${battery.toFixed(0)} kJ left to lift with`;
}

/** @param {Heft.Rig} rig @param {Heft.Side["pieces"]} pieces */
const massLost = (rig, pieces) =>
  Object.entries(pieces)
    .filter(([, { at }]) => at === "fallen" || at === "shattered")
    .reduce((sum, [id]) => sum + rig.pieces[id].kg, 0);

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {Moment} moment */
export function draw(pen, scene, moment) {
  const { seat } = moment;
  /** @param {import("../../watch/pen.js").Pane} pane @param {number} side */
  const closeUp = (pane, side) => {
    const { x, y } = scene.sides[NAMES[side]].pan;
    pen.pane(pane, [x - 2.5, y - 1.7, x + 2.5, y + 5], () => {
      drawHall(pen, scene, moment);
      pen.box(pen.seen, { stroke: FRAME, width: 2 });
    });
  };
  /** @param {import("../../watch/pen.js").Pane} pane */
  const overview = (pane) =>
    pen.pane(pane, HALL, () => {
      drawHall(pen, scene, moment);
      for (const side of [0, 1]) drawBattery(pen, scene, side);
      drawAuction(pen, scene, moment.tick);
    });

  if (isNarrow(pen.width)) {
    const split = (0.545 * pen.width) / pen.height;
    overview([0, 0, 1, split]);
    for (const side of [0, 1]) closeUp([side / 2, split, 0.5, 1 - split], side);
  } else if (seat === undefined) overview([0, 0, 1, 1]);
  else {
    overview([seat ? 0 : 0.36, 0, 0.64, 1]);
    closeUp([seat ? 0.64 : 0, 0, 0.36, 1], seat);
  }
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {Moment} moment */
function drawHall(pen, scene, moment) {
  const { rig } = scene;
  pen.box(pen.seen, { fill: pen.fade(15, 0, "#0e1523", "#1a2740") });
  for (let x = -18; x <= 18; x += 3) pen.line([x, 0], [x, 30], { stroke: "#ffffff08" });
  pen.box([-40, -20, 40, 0], { fill: "#0d131f", stroke: FRAME });
  pen.box([-40, rig.rail - 0.08, 40, rig.rail + 0.08], { fill: COLOURS.steel });
  drawBalance(pen, scene);
  for (const side of [0, 1]) drawYard(pen, scene, side, moment);
  for (const [id, prize] of Object.entries(scene.prizes ?? {})) {
    if (!prize.sold) drawPiece(pen, rig.pieces[id], onShelf(rig, id, 0));
  }
  for (const side of [0, 1]) {
    drawPan(pen, scene, side, moment);
    drawGantry(pen, scene, side);
  }
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene */
function drawBalance(pen, { rig, beam }) {
  const reach = rig.beam_length / 2;
  pen.path(
    [
      [-1.25, 0],
      [-1.05, 5.4],
      [-0.25, rig.pivot],
      [0.25, rig.pivot],
      [1.05, 5.4],
      [1.25, 0],
    ],
    { fill: "#202b42", stroke: FRAME },
  );
  pen.within([0, rig.pivot], radians(beam), () => {
    /** @param {number} x */
    const depth = (x) => 0.85 - (0.7 * Math.abs(x)) / reach;
    /** @type {Site.Point[]} */
    const lattice = Array.from({ length: 25 }, (_, bay) => {
      const x = reach * (bay / 12 - 1);
      return [x, bay % 2 ? 0 : depth(x)];
    });
    pen.path(lattice, { stroke: COLOURS.steel, width: 1.5 });
    pen.path(
      [
        [-reach, depth(reach)],
        [0, depth(0)],
        [reach, depth(reach)],
      ],
      { stroke: "#8494b3", width: 2 },
    );
    pen.box([-reach, -0.12, reach, 0.12], { fill: "#aab8d2" }, 0.1);
    pen.path(
      [
        [-0.12, 0],
        [0, -2.3],
        [0.12, 0],
      ],
      { fill: COLOURS.good },
    );
  });
  for (let mark = -3; mark <= 3; mark++) {
    pen.within([0, rig.pivot], radians(mark * 3), () =>
      pen.line([0, -2.4], [0, mark ? -2.55 : -2.75], { stroke: COLOURS.dim }),
    );
  }
  pen.disc([0, rig.pivot], 0.3, { fill: COLOURS.night, stroke: COLOURS.text, width: 2 });
}

/** @param {Heft.Rig} rig @param {string} id @param {number} side @returns {Heft.Spot} */
function onShelf(rig, id, side) {
  const { shelf, h } = rig.pieces[id];
  return { x: side ? shelf[0] : -shelf[0], y: shelf[1] + h / 2, turn: 0 };
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {number} side @param {Moment} moment */
function drawYard(pen, { rig, sides }, side, { seat, draft }) {
  const { pieces, queue, lifting } = sides[NAMES[side]];
  for (const [id, design] of Object.entries(rig.pieces)) {
    const spot = onShelf(rig, id, side);
    const floor = design.shelf[1];
    pen.box(around([spot.x, floor - 0.04], rig.shelf_width / 2 - 0.06, 0.04), { fill: "#3a4966" });
    if (pieces[id]?.at !== "shelf") continue;
    const isNext = id === lifting || queue?.includes(id) || design.material === "gold";
    const isPicked = seat === side && draft?.piece === id;
    const outline = isPicked ? COLOURS.good : isNext ? COLOURS.sides[side] : undefined;
    drawPiece(pen, design, spot, { alpha: outline ? 1 : 0.6, outline });
    if (seat === side) pen.target(id, around([spot.x, floor + 0.6], rig.shelf_width / 2, 0.65));
  }
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {number} side @param {Moment} moment */
function drawPan(pen, { rig, sides }, side, { score, seat, draft }) {
  const { pan, pieces } = sides[NAMES[side]];
  const [colour, edge] = [COLOURS.sides[side], rig.pan_width / 2];
  pen.within([pan.x, pan.y], radians(pan.turn), () => {
    pen.path(
      [
        [-edge, 0],
        [0, rig.hang],
        [edge, 0],
      ],
      { fill: `${colour}10`, stroke: `${colour}88`, width: 1.5 },
    );
    pen.disc([0, rig.hang], 0.2, { fill: colour });
    pen.box([-edge, -rig.pan_thickness, edge, 0], { fill: colour }, 0.06);
    for (const [id, { on_pan: spot, load = 0 }] of Object.entries(pieces)) {
      if (spot) drawPiece(pen, rig.pieces[id], spot, { strain: load / rig.glass_bears });
    }
    const size = pen.scale > 20 ? 16 : 10;
    pen.label(`${amount(score[side])} kg`, [0, -rig.pan_thickness - pen.pixels(size)], { size, colour });
    if (seat !== side) return;
    pen.target("pan", [-2, -0.6, 2, rig.hang + 1]);
    if (draft?.piece)
      drawPiece(pen, rig.pieces[draft.piece], { ...draft, y: rig.hang - 0.8 }, { alpha: 0.6, outline: COLOURS.good });
  });
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {number} side */
function drawGantry(pen, { rig, sides }, side) {
  const { hook, pieces } = sides[NAMES[side]];
  const colour = COLOURS.sides[side];
  pen.line([hook.x, rig.rail], [hook.x, hook.y], { stroke: COLOURS.text, alpha: 0.7 });
  pen.box(around([hook.x, rig.rail], 0.65, 0.26), { fill: colour }, 0.12);
  for (const wheel of [-0.35, 0.35]) pen.disc([hook.x + wheel, rig.rail], 0.1, { fill: COLOURS.night });
  pen.disc([hook.x, hook.y], 0.14, { fill: colour });
  for (const [id, { at, in_air: falling }] of Object.entries(pieces)) {
    if (at === "hook") drawPiece(pen, rig.pieces[id], hook, { outline: colour });
    if (falling) drawPiece(pen, rig.pieces[id], falling, { outline: COLOURS.bad });
  }
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {number} side */
function drawBattery(pen, { rig, sides }, side) {
  const { battery, done } = sides[NAMES[side]];
  const [colour, outward] = [COLOURS.sides[side], side ? 1 : -1];
  pen.gauge(around([outward * 12.4, 14.45], 2, 0.14), battery / rig.battery, colour);
  const words = `${done ? "done ·" : "battery"} ${battery.toFixed(0)} kJ`;
  pen.label(words, [outward * 10.1, 14.45], { size: pen.scale > 20 ? 12 : 9, colour, align: side ? "right" : "left" });
}

/** @param {Site.Pen} pen @param {Heft.Scene} scene @param {number} tick */
function drawAuction(pen, { rig, prizes = {} }, tick) {
  const [next] = Object.entries(prizes)
    .filter(([, prize]) => !prize.sold)
    .sort(([, a], [, b]) => a.sold_at - b.sold_at);
  if (!next) return;
  const [id, { sold_at: soldAt, bids }] = next;
  const size = pen.scale > 20 ? 13 : 9;
  const wait = clock(Math.max(0, Math.ceil(soldAt - tick / TICKS_PER_SECOND)));
  pen.label(`${rig.pieces[id].kg} kg of gold sells in ${wait}`, [0, 12.3], { size, colour: "#f7d038" });
  for (const [side, name] of NAMES.entries()) {
    const bid = bids?.[name];
    const words = bid === undefined ? "bid sealed" : bid ? `bids ${bid} kJ` : "no bid";
    const align = side ? "left" : "right";
    pen.label(words, [side ? 0.3 : -0.3, 12.3 - pen.pixels(size + 6)], {
      size: size - 1,
      colour: COLOURS.sides[side],
      align,
    });
  }
}
