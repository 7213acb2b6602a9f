/** A bridge under load, the scaffolding that hides one, and the trucks. */

import { around, COLOURS, radians } from "../../watch/pen.js";

/** Each material's colour at rest, and its thickness at size 1. @type {Record<string, [string, number]>} */
const MATERIALS = {
  deck: ["#dfe6f2", 0.24],
  timber: ["#c98d55", 0.14],
  steel: ["#93a4c4", 0.14],
  cable: ["#eef2f8", 0.05],
};

/** From green at no load to red at the limit. @param {number} percent */
export const stressColour = (percent) => `hsl(${135 * (1 - Math.min(1, Math.abs(percent) / 100))} 85% 58%)`;

/** @param {Site.Pen} pen @param {Span.Bridge} bridge @param {number} share Of its members, to draw. */
export function drawBridge(pen, { joints, members, shifts, loads, snapped }, share) {
  /** @type {Site.Point[]} */
  const places = joints.map(([x, y], joint) => [
    x + (shifts[2 * joint] ?? 0) / 100,
    y + (shifts[2 * joint + 1] ?? 0) / 100,
  ]);
  const shown = members.slice(0, Math.ceil(share * members.length));
  const isLoaded = share === 1 && loads.some(Boolean);
  for (const [index, [from, to, material, size]] of shown.entries()) {
    const ends = [from, to];
    const [colour, thickness] = MATERIALS[material];
    const width = Math.max(1, thickness * size ** 0.4 * pen.scale);
    if (snapped.includes(index)) {
      for (const [end, other] of [ends, ends.toReversed()])
        drawStub(pen, places[end], joints[end], joints[other], width);
    } else {
      const stroke = isLoaded ? stressColour(loads[index] ?? 0) : colour;
      pen.path([places[from], places[to]], { stroke, width });
    }
  }
  for (const joint of new Set([...shown.map(([from]) => from), ...shown.map(([, to]) => to)])) {
    pen.disc(places[joint], 0.17, { fill: COLOURS.night, stroke: COLOURS.text });
  }
}

/** What is left of a snapped member at one joint.
 * @param {Site.Pen} pen @param {Site.Point} place @param {Site.Point} built @param {Site.Point} towards @param {number} width */
function drawStub(pen, [x, y], built, towards, width) {
  const [across, up] = [towards[0] - built[0], towards[1] - built[1]];
  pen.line([x, y], [x + across * 0.25, y + up * 0.25 - 0.3], { stroke: COLOURS.bad, width });
}

/** Sheeting that grows with the work behind it.
 * @param {Site.Pen} pen @param {number} width @param {Span.Side} side @param {string} colour @param {number} tick */
export function drawScaffolding(pen, width, { member_count: count, status, testing }, colour, tick) {
  const bays = Math.round(width / 3);
  const bay = width / bays;
  for (let index = 0; index < bays; index++) {
    /** @type {Site.Bounds} */
    const frame = [index * bay, -1.5, (index + 1) * bay, 4.5];
    const fromEnd = Math.min(index, bays - 1 - index);
    if (count > fromEnd * 5) pen.box(frame, { fill: colour, alpha: 0.2 + 0.04 * Math.sin(tick / 14 + index) });
    pen.box(frame, { stroke: COLOURS.steel });
    pen.path(
      [
        [frame[0], 1.5],
        [frame[2], 4.5],
        [frame[2], 1.5],
        [frame[0], -1.5],
      ],
      { stroke: COLOURS.steel, alpha: 0.5 },
    );
  }
  const words = testing ? `testing with ${testing} t` : status === "done" ? "ready, under wraps" : "building in secret";
  pen.label(words, [width / 2, 1.5], { colour, plate: COLOURS.night });
}

/** @param {Site.Pen} pen @param {Span.Ground} site @param {Span.Truck} truck @param {string} colour */
export function drawTruck(
  pen,
  { truck_body: [length, height], truck_wheels: wheels },
  { x, y, angle, tonnes },
  colour,
) {
  const [back, floor, front] = around([0, 0], length / 2, height / 2);
  const roof = floor + 1.1 + Math.min(1.2, tonnes / 70);
  pen.within([x, y], radians(angle), () => {
    pen.box([back, floor, front - 1.2, roof], { fill: colour }, 0.12);
    pen.path(
      [
        [front - 1.1, floor],
        [front, floor],
        [front, floor + 0.6],
        [front - 0.35, floor + 1.2],
        [front - 1.1, floor + 1.2],
      ],
      { fill: COLOURS.text },
    );
    for (const [along, road] of wheels) {
      pen.disc([along, road + 0.38], 0.36, { fill: COLOURS.night, stroke: COLOURS.dim, width: 1.5 });
    }
    pen.label(`${tonnes} t`, [-0.6, roof + pen.pixels(10)], { size: 13, colour });
  });
}
