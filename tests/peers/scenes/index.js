import { heft } from "./heft.js";
import { rally } from "./rally.js";
import { relay } from "./relay.js";
import { rush } from "./rush.js";
import { sluice } from "./sluice.js";
import { span } from "./span.js";

/** Each game's maker of scenes. */
export const SCENES = new Map(Object.entries({ heft, span, rush, rally, relay, sluice }));
