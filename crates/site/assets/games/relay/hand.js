import { catcher } from "./catcher.js";
import { thrower } from "./thrower.js";

/** @param {Site.Desk} desk */
export const hand = (desk) => (desk.seat % 2 ? catcher(desk) : thrower(desk));
