import { group, orderButton, picker, row, slider } from "../../hand/controls.js";
import { button, el, write } from "../../page/dom.js";

/** @param {Site.Desk} desk @returns {Site.Hand<Span.View, Span.Draft>} */
export function hand(desk) {
  /** @type {Span.View | undefined} */
  let view;
  /** @type {Site.Point | undefined} */
  let from;
  let tool = "deck";
  const tools = picker((chosen) => {
    tool = chosen;
    if (view) update(view);
  }, "");
  const size = slider("Size", [1, 9, 1], 2, "×");
  const [x, y] = [slider("Across", [0, 28, 1], 0, "m"), slider("Up", [-10, 10, 1], 0, "m")];
  const tonnes = slider("Truck", [1, 120, 1], 20, "t");
  const [progress, tests] = [el("p", "dim"), el("p", "dim")];

  /** Members chain from point to point, until the same point is pressed twice. */
  async function mark() {
    const [start, x2, y2] = [from, x.value, y.value];
    from = start?.[0] === x2 && start[1] === y2 ? undefined : [x2, y2];
    if (!start || !from) return;
    const line = { x1: start[0], y1: start[1], x2, y2 };
    const order =
      tool === "remove" ? { do: "remove", ...line } : { do: "add", material: tool, size: size.value, ...line };
    if (!(await desk.act(order))) from = start;
  }

  /** @param {Span.View} latest */
  function update(latest) {
    view = latest;
    const materials = Object.entries(view.prices).map(([id, price]) => ({ id, name: id, detail: `${price} a metre` }));
    tools.show([...materials, { id: "remove", name: "remove", detail: "full refund" }], tool);
    const deck = view.deck_gap ? `No deck from ${view.deck_gap.join(" to ")} m.` : "The deck is whole.";
    write(progress, `${view.budget - view.spent} left to spend. ${deck}`);
    const last = view.tests.at(-1);
    write(
      tests,
      `Tests left: ${view.tests_left}.${last ? ` ${last.tonnes} t: ${last.result}, at ${last.worst_load}%.` : ""}`,
    );
  }

  const letGo = () => {
    from = undefined;
  };
  return {
    hint: "Press point after point to join them. Lay deck along the road, and brace it with triangles.",
    controls: [
      group("Build with", progress, tools.element, size.element),
      group(
        "Point",
        x.element,
        y.element,
        row(button("Use this point", mark, "small"), button("Let go", letGo, "small")),
      ),
      group(
        "Test",
        tests,
        tonnes.element,
        row(
          orderButton(desk, "Test", () => ({ do: "test", tonnes: tonnes.value }), "primary"),
          orderButton(desk, "Remove all", () => ({ do: "clear" })),
          orderButton(desk, "I am done", () => ({ do: "done" })),
        ),
      ),
    ],
    update,
    draft: () => ({ from, cursor: [x.value, y.value] }),
    press(hit) {
      [x.value, y.value] = [Math.round(hit.x), Math.round(hit.y)];
      mark();
    },
  };
}
