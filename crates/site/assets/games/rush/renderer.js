/** RUSH: the depot from above. */

import { around, COLOURS, isNarrow } from "../../watch/pen.js";

/** @type {Record<string, string>} */
const GOODS = { mail: "#e8e2d0", fruit: "#7fe08a", tools: "#ff8f8f", gems: "#d9a0ff" };
const WALL = "#3a4966";

export const glides = { x: 0, y: 0, facing_x: 0, facing_y: 0, angle: 2 * Math.PI };

/** @type {Site.Renderer["aspect"]} */
export const aspect = (width) => (isNarrow(width) ? 0.72 : 1.72);

export const secrets = "each cart's queue stays hidden. A job shows once the cart starts on it.";

/** @param {Rush.Scene} scene @param {number} seat */
export function doing({ carts, parcels }, seat) {
  const { target, doing: job } = carts[seat];
  const parcel = parcels?.[target?.parcel ?? ""];
  if (parcel) return `fetching ${parcel.kind}`;
  if (target?.dock) return `delivering to dock ${target.dock.toUpperCase()}`;
  return target ? "driving" : job;
}

/** @param {Rush.Scene} scene @param {number} side */
export function form({ parcels = {} }, side) {
  const cargo = cargoOf(parcels, side);
  return cargo.length ? `${worthOf(cargo)} more on the cart` : "the cart is empty";
}

/** @param {Record<string, Rush.Parcel>} parcels @param {number} seat */
const cargoOf = (parcels, seat) =>
  Object.values(parcels).filter((parcel) => parcel.on === "cart" && parcel.seat === seat);

/** @param {Rush.Parcel[]} cargo */
const worthOf = (cargo) => cargo.reduce((sum, { value }) => sum + value, 0);

/** @param {Site.Pen} pen @param {Rush.Scene} scene @param {Site.Moment} moment */
export function draw(pen, scene, { tick }) {
  const { depot, docks, carts, parcels = {} } = scene;
  const paint = () => {
    drawFloor(pen, depot, tick);
    for (const [name, dock] of Object.entries(docks)) drawDock(pen, depot, name, dock, tick);
    for (const shelf of depot.shelves) drawShelf(pen, shelf);
    for (const [seat, cart] of Object.entries(carts)) drawPlan(pen, scene, cart, COLOURS.sides[Number(seat)]);
    for (const [id, parcel] of Object.entries(parcels)) drawParcel(pen, depot, id, parcel);
    for (const [seat, cart] of Object.entries(carts)) drawCart(pen, scene, cart, Number(seat));
  };
  // On a phone the depot stands on end, which draws it half as large again.
  const isUpright = isNarrow(pen.width);
  const [across, up] = isUpright ? [depot.depth, depot.width] : [depot.width, depot.depth];
  pen.pane([0, 0, 1, 1], around([0, 0], across / 2 + 0.7, up / 2 + 0.7), () => {
    pen.box(pen.seen, { fill: "#0e1523" });
    pen.within([0, 0], isUpright ? -Math.PI / 2 : 0, paint);
    if (!isUpright) drawLegend(pen);
  });
}

/** @param {Site.Pen} pen @param {Rush.Depot} depot @param {number} tick */
function drawFloor(pen, { width, depth, belt_reach: reach }, tick) {
  const floor = around([0, 0], width / 2, depth / 2);
  const [west, south, east, north] = floor;
  pen.box(floor, { fill: "#182338", stroke: WALL, width: 4 }, 0.2);
  pen.target("floor", floor);
  for (let x = west + 2; x < east; x += 2) pen.line([x, south], [x, north], { stroke: "#ffffff08" });
  for (let y = south + 2; y < north; y += 2) pen.line([west, y], [east, y], { stroke: "#ffffff08" });
  pen.box(around([0, 0], reach, 0.35), { fill: "#0b0f1766", stroke: "#ffffff14" }, 0.35);
  for (let along = 0.5 + ((tick / 20) % 1); along < reach - 0.2; along++) {
    for (const way of [-1, 1]) {
      pen.path(
        [
          [way * (along - 0.2), 0.18],
          [way * along, 0],
          [way * (along - 0.2), -0.18],
        ],
        { stroke: WALL, width: 1.5 },
      );
    }
  }
  pen.box(around([0, 0], 0.5), { fill: COLOURS.panel, stroke: COLOURS.steel, width: 1.5 }, 0.12);
}

/** @param {Site.Pen} pen @param {Site.Bounds} shelf */
function drawShelf(pen, [west, south, east, north]) {
  pen.box([west + 0.12, south - 0.16, east + 0.12, north - 0.16], { fill: "#00000044" }, 0.1);
  pen.box([west, south, east, north], { fill: "#2c3a58", stroke: "#46587c" }, 0.1);
  for (let x = west + 1; x < east - 0.4; x++) pen.line([x, south], [x, north], { stroke: "#46587c" });
  for (let y = south + 1; y < north - 0.4; y++) pen.line([west, y], [east, y], { stroke: "#46587c" });
}

/** @param {Site.Pen} pen @param {Rush.Depot} depot @param {string} name @param {Rush.Dock} dock @param {number} tick */
function drawDock(pen, depot, name, { x, y, state, wants, countdown }, tick) {
  const radius = depot.dock_radius;
  const colour = wants ? GOODS[wants] : COLOURS.steel;
  const isOpen = state === "open" || state === "closing";
  const isInSideWall = Math.abs(x) >= depot.width / 2;
  const inward = isInSideWall ? Math.atan2(0, -x) : Math.atan2(-y, 0);
  const size = isNarrow(pen.width) ? 10 : 12;
  pen.within([x, y], inward, () => {
    const glow = state === "closing" ? 0.14 + 0.1 * Math.sin(tick / 4) : 0.2;
    if (isOpen) pen.disc([0, 0], radius, { fill: colour, alpha: glow }, -Math.PI / 2, Math.PI / 2);
    if (wants)
      pen.disc([0, 0], radius, { stroke: colour, width: 1.5, dash: isOpen ? [] : [4, 5] }, -Math.PI / 2, Math.PI / 2);
    pen.box([-0.5, -1.3, 0.1, 1.3], { fill: isOpen ? colour : "#232f48" }, 0.12);
    pen.label(name.toUpperCase(), [-0.2, 0], { size, colour: isOpen ? COLOURS.night : COLOURS.dim });
    if (wants) pen.target(`dock ${name}`, [-0.7, -radius, radius, radius]);
  });
  if (!wants) return;
  const out = isNarrow(pen.width) && !isInSideWall ? 1.4 : 0.9;
  const [middleX, middleY] = [x + out * Math.cos(inward), y + out * Math.sin(inward)];
  const nudge = countdown === undefined ? 0 : size * 0.55;
  pen.label(`${wants} ×${depot.bonus}`, [middleX, middleY], { size, colour, down: -nudge });
  if (nudge)
    pen.label(`${isOpen ? "shuts" : "opens"} ${countdown}`, [middleX, middleY], { size: size - 1, down: nudge });
}

/** @param {Rush.Scene} scene @param {Rush.Stop} stop @returns {Site.Point[]} No point, once its parcel is taken. */
function whereIs({ docks, parcels }, stop) {
  if (stop.place) return [stop.place];
  if (stop.dock) return [[docks[stop.dock].x, docks[stop.dock].y]];
  const parcel = parcels?.[stop.parcel ?? ""];
  if (!parcel || parcel.on === "cart") return [];
  return [parcel.on === "belt" ? parcel.bound_for : [parcel.x, parcel.y]];
}

/** @param {Site.Pen} pen @param {Rush.Scene} scene @param {Rush.Cart} cart @param {string} colour */
function drawPlan(pen, scene, { x, y, target, plan }, colour) {
  const stops = (plan ?? (target ? [target] : [])).flatMap((stop) => whereIs(scene, stop));
  pen.path(stops, { stroke: colour, width: 1.5, dash: [1, 6], alpha: 0.5 });
  if (stops.length === 0) return;
  pen.path([[x, y], stops[0]], { stroke: colour, width: 2, dash: [5, 6], alpha: 0.8 });
  pen.disc(stops[0], 0.72, { stroke: colour, width: 2 });
}

/** Parcels are drawn larger than life, so that their value can be read on them.
 * @param {Site.Pen} pen @param {Rush.Depot} depot @param {string} id @param {Rush.Parcel} parcel */
function drawParcel(pen, depot, id, parcel) {
  if (parcel.on === "cart") return;
  const { x, y, kind, value, price } = parcel;
  const half = Math.max(depot.parcel_size * 0.78, pen.pixels(7));
  if (parcel.on === "belt") pen.disc(parcel.bound_for, 0.3, { stroke: GOODS[kind], dash: [2, 4] });
  pen.within([x, y], parcel.on === "floor" ? parcel.angle : 0, () =>
    pen.box(around([0, 0], half), { fill: GOODS[kind], alpha: 0.55 + (0.45 * value) / price }, 0.1),
  );
  pen.label(value, [x, y], { size: isNarrow(pen.width) ? 10 : 11, colour: COLOURS.night });
  pen.target(`parcel ${id}`, around([x, y], Math.max(0.7, pen.pixels(14))));
}

/** @param {Site.Pen} pen @param {Rush.Scene} scene @param {Rush.Cart} cart @param {number} seat */
function drawCart(pen, { depot, parcels = {} }, cart, seat) {
  const [colour, radius] = [COLOURS.sides[seat], depot.cart_radius * 1.15];
  const cargo = cargoOf(parcels, seat);
  pen.disc([cart.x, cart.y], radius * 1.6, { fill: colour, alpha: 0.16 });
  pen.within([cart.x, cart.y], Math.atan2(cart.facing_y, cart.facing_x), () => {
    pen.path(
      [
        [radius * 1.55, 0],
        [radius * 0.6, radius * 0.7],
        [radius * 0.6, -radius * 0.7],
      ],
      { fill: colour },
    );
    pen.disc([0, 0], radius, { fill: COLOURS.night, stroke: colour, width: pen.scale / 7 });
    for (const [slot, { kind }] of cargo.entries()) {
      pen.within([0, 0], (slot * 2 * Math.PI) / 3, () => pen.box(around([0.22, 0], 0.14), { fill: GOODS[kind] }));
    }
  });
  const words = cart.paid ? `+${cart.paid}` : cart.doing === "idle" && "idle";
  const size = cart.paid ? 18 : 11;
  // The label hangs towards the middle of the picture, so that no wall cuts it off.
  const down = ((isNarrow(pen.width) ? -cart.x : cart.y) > 0 ? 1 : -1) * (radius * pen.scale + size + 4);
  if (words) pen.label(words, [cart.x, cart.y], { size, colour: COLOURS.night, plate: colour, down });
}

/** @param {Site.Pen} pen */
function drawLegend(pen) {
  for (const [line, [kind, colour]] of Object.entries(GOODS).entries()) {
    pen.label(kind, pen.inset(14, 28 + 20 * line), { size: 11, colour, align: "left" });
  }
}
