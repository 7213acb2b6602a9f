import { group, orderButton, picker, row } from "../../hand/controls.js";
import { el, write } from "../../page/dom.js";

/** @param {Site.Desk} desk @returns {Site.Hand<Rush.View>} */
export function hand(desk) {
  const fetch = (/** @type {string} */ parcel) => desk.act({ do: "fetch", parcel });
  const deliver = (/** @type {string} */ dock) => desk.act({ do: "deliver", dock });
  const [parcels, docks] = [picker(fetch, "No parcel is in yet."), picker(deliver, "No dock is open.")];
  const cart = el("p", "dim");
  return {
    hint: "Press a parcel to fetch it, a lit dock to deliver, or the floor to drive there. Presses queue up.",
    controls: [
      group("Your cart", cart, row(orderButton(desk, "Clear queue", () => ({ do: "clear" })))),
      group("Deliver", docks.element),
      group("Fetch", parcels.element),
    ],
    update(view) {
      const cargo = view.you.cargo.map(({ kind, value }) => `${kind} ${value}`).join(", ");
      write(cart, `Carrying ${cargo || "nothing"}. Jobs queued: ${view.you.queue.length}.`);
      parcels.show(
        view.parcels.map(({ id, kind, value, away }) => ({ id, name: `${kind} ${value}`, detail: `${away} m away` })),
      );
      docks.show(
        view.docks.map(({ id, wants, away, opens_in: opens, closes_in: closes }) => ({
          id,
          name: `Dock ${id.toUpperCase()}: ${wants}`,
          detail: `${away} m${opens ? " · opens soon" : ""}${closes ? " · shuts soon" : ""}`,
        })),
      );
    },
    press({ name, x, y }) {
      const [kind, id] = name.split(" ");
      if (kind === "parcel") fetch(id);
      else if (kind === "dock") deliver(id);
      else desk.act({ do: "goto", x: Number(x.toFixed(1)), y: Number(y.toFixed(1)) });
    },
  };
}
