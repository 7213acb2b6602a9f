/** The things that are lifted. */

import { around, COLOURS, radians } from "../../watch/pen.js";

/** Each material's face and edge. @type {Record<string, [string, string]>} */
const MATERIALS = {
  steel: ["#8b9bb8", "#d0daec"],
  stone: ["#a08b76", "#d3c3b0"],
  wood: ["#b5733a", "#e0a56c"],
  ice: ["#cfeefb", "#ffffff"],
  glass: ["#3fd6b055", "#7ff0d2"],
  gold: ["#f7d038", "#fff3b0"],
};

/**
 * @param {Site.Pen} pen @param {Heft.Design} design @param {Heft.Spot} spot
 * @param {{alpha?: number, outline?: string, strain?: number}} [look] `strain` is 1 when glass shatters.
 */
export function drawPiece(pen, { shape, material, w, h, kg }, { x, y, turn }, { alpha, outline, strain = 0 } = {}) {
  const [fill, edge] = MATERIALS[material] ?? MATERIALS.steel;
  const ink = { fill, stroke: outline ?? (strain > 0.75 ? COLOURS.bad : edge), width: outline ? 2.5 : 1, alpha };
  const [left, bottom, right, top] = around([0, 0], w / 2, h / 2);
  pen.within([x, y], radians(turn), () => {
    if (shape === "drum") {
      pen.disc([0, 0], right, ink);
      pen.line([right * 0.7, 0], [right, 0], { stroke: edge, alpha });
    } else if (shape === "wedge")
      pen.path(
        [
          [left, bottom],
          [right, bottom],
          [left, top],
        ],
        ink,
      );
    else pen.box([left, bottom, right, top], ink, 0.03);
    if (strain > 0.5)
      pen.path(
        [
          [left / 2, top],
          [0, top / 4],
          [left / 4, bottom / 3],
          [right / 3, bottom],
        ],
        { stroke: ink.stroke },
      );
    const hasRoom = shape !== "wedge" && pen.scale * Math.min(w, h) > 12 && pen.scale * w > 25;
    if (hasRoom) pen.label(kg, [0, 0], { size: 10, colour: material === "glass" ? edge : COLOURS.night });
  });
}
