import { group, orderButton, picker, row, slider } from "../../hand/controls.js";
import { button, el, write } from "../../page/dom.js";

/** @param {Site.Desk} desk @returns {Site.Hand<Heft.View, Heft.Draft>} */
export function hand(desk) {
  /** @type {Heft.View | undefined} */
  let view;
  let piece = "";
  const yard = picker(pick, "The yard is empty.");
  const [x, turn] = [slider("Place", [-2, 2, 0.05], 0, "m"), slider("Turn", [-180, 180, 15], 0, "°")];
  const drop = slider("Drop", [0, 4, 0.25], 0, "m");
  const bid = slider("Bid", [0, 60, 0.5], 10, "kJ");
  const prizes = picker((id) => desk.act({ do: "bid", piece: id, kj: bid.value }), "Every prize is sold.");
  const battery = el("p", "dim");
  const liftButton = button("Lift", lift, "small primary");

  /** @param {string} id */
  function pick(id) {
    piece = id;
    if (view) update(view);
  }

  async function lift() {
    if (piece) await desk.act({ do: "lift", piece, x: x.value, turn: turn.value, drop: drop.value });
  }

  /** @param {Heft.View} latest */
  function update(latest) {
    view = latest;
    if (!view.yard.some(({ id }) => id === piece)) piece = "";
    liftButton.disabled = !piece;
    write(battery, `${view.battery} kJ left`);
    const shelved = view.yard.map(({ id, kg, kind, w, h, fetch }) => ({
      id,
      name: `${kg} kg ${kind}`,
      detail: `${w} × ${h} m · ${fetch} kJ`,
    }));
    yard.show(shelved, piece);
    prizes.show(
      view.prizes.map(({ id, kg, kind, sold_in: wait, your_bid: yours }) => ({
        id,
        name: `${kg} kg ${kind}`,
        detail: `in ${wait.toFixed(0)} s · yours ${yours} kJ`,
      })),
    );
  }

  const ends = [
    orderButton(desk, "Clear queue", () => ({ do: "clear" })),
    orderButton(desk, "I am done", () => ({ do: "done" })),
  ];
  return {
    hint: "Pick a piece, then press your pan where it should go. The battery cannot lift everything.",
    controls: [
      group("Yard", yard.element),
      group("Lift", battery, x.element, turn.element, drop.element, row(liftButton, ...ends)),
      group("Press a prize to bid", bid.element, prizes.element),
    ],
    update,
    draft: () => ({ piece, x: x.value, turn: turn.value }),
    press(hit) {
      if (hit.name !== "pan") return pick(hit.name);
      x.value = hit.x;
      lift();
    },
  };
}
