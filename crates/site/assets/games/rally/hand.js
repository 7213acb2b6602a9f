import { group, orderButton, picker, row, slider } from "../../hand/controls.js";
import { el, write } from "../../page/dom.js";

/** @param {Site.Desk} desk @returns {Site.Hand<Rally.View>} */
export function hand(desk) {
  /** @type {Rally.View | undefined} */
  let view;
  const [cruise, careful] = [slider("Cruise", [4, 35, 1], 24, "m/s"), slider("Take at", [4, 35, 1], 14, "m/s")];
  const notes = el("p", "dim");
  const road = picker((start) => {
    const feature = view?.road.find(({ from }) => String(from) === start);
    if (feature) desk.act({ do: "pace", from: feature.from, to: feature.to, speed: careful.value });
  }, "Nothing but plain road is within reach.");

  return {
    hint: "Keep extending your notes, or the car crawls. Then press each feature that needs a speed of its own.",
    controls: [
      group(
        "Notes",
        notes,
        cruise.element,
        row(
          orderButton(
            desk,
            "Extend notes",
            () => ({ do: "pace", from: view?.notes_end, speed: cruise.value }),
            "primary",
          ),
          orderButton(desk, "Replace all", () => ({ do: "pace", speed: cruise.value })),
        ),
      ),
      group("Features within reach", careful.element, road.element),
    ],
    update(latest) {
      view = latest;
      const { you, reach, notes_end: end } = latest;
      write(notes, `Your notes end in ${Math.max(0, end - you.metre).toFixed(0)} m.`);
      const features = latest.road.filter(({ from }) => from <= reach);
      road.show(
        features.map(({ from, to: _to, ...shape }) => {
          const [[kind, measures]] = Object.entries(/** @type {Record<string, object>} */ (shape));
          const detail = Object.entries(measures)
            .map((measure) => measure.join(" "))
            .join(", ");
          return { id: String(from), name: `${kind} in ${Math.max(0, from - you.metre).toFixed(0)} m`, detail };
        }),
      );
    },
  };
}
