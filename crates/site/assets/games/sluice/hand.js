import { group, orderButton, picker, row, slider } from "../../hand/controls.js";
import { button, el, write } from "../../page/dom.js";
import { clock } from "../../page/words.js";

/** @param {[number, number][]} depths */
const depthsInWords = (depths) =>
  depths
    .slice(0, 3)
    .map(([at, metres]) => `${metres} m at ${clock(at)}`)
    .join(", ");

/** @param {Site.Desk} desk @returns {Site.Hand<Sluice.View>} */
export function hand(desk) {
  /** @type {Sluice.View | undefined} */
  let view;
  const own = desk.seat % 2 ? "bottom" : "top";
  const paddle = slider("Paddle", [0, 1, 0.05], 0.5, "");
  const [jobs, forecast, heard] = [el("p", "dim"), el("p", "dim"), el("p", "dim")];
  const waiting = picker((barge) => {
    const { tonnes, draught } = view?.waiting.find(({ id }) => id === barge) ?? {};
    desk.act({ do: "admit", barge }, { do: "barge", barge, tonnes, draught });
  }, "No barge is waiting.");

  /** @param {string} gate */
  const gateOrders = (gate) =>
    group(
      `${gate} gate`,
      row(
        orderButton(desk, "Paddle", () => ({ do: "paddle", gate, to: paddle.value })),
        orderButton(desk, "Open", () => ({ do: "open", gate })),
        orderButton(desk, "Shut", () => ({ do: "shut", gate })),
      ),
    );
  const callForecast = () => desk.act(...(view?.forecast ?? []).map(([at, metres]) => ({ do: "depth", at, metres })));

  return {
    hint: `Admit a barge and shut the ${own} gate. Paddle, open and shut the middle. Paddle and open the ${own}, and go again.`,
    controls: [
      paddle.element,
      gateOrders(own),
      gateOrders("middle"),
      group("Admit, and tell your partner", waiting.element),
      group("Your jobs", jobs, row(orderButton(desk, "Clear jobs", () => ({ do: "clear" })))),
      group("Radio", forecast, heard, row(button("Call my depths", callForecast, "small"))),
    ],
    update(latest) {
      view = latest;
      const { queue, held_up: holdUp } = latest;
      write(jobs, `${queue.join(", ") || "None"}.${holdUp ? ` Held up: ${holdUp}.` : ""}`);
      write(forecast, `Your sill: ${depthsInWords(latest.forecast)}.`);
      const barges = latest.heard.barges.map(({ tonnes, draught }) => `${tonnes} t drawing ${draught} m`).join(", ");
      write(
        heard,
        `Your partner's: ${depthsInWords(latest.heard.depths) || "not called"}.${barges && ` Barges: ${barges}.`}`,
      );
      waiting.show(
        latest.waiting.map(({ id, tonnes, draught }) => ({
          id,
          name: `${id}: ${tonnes} t`,
          detail: `draws ${draught} m`,
        })),
      );
    },
  };
}
