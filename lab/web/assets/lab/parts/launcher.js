/** The lobby's form, which begins a run. */

import { el, fill } from "../../page/dom.js";
import { onSubmit } from "../../page/states.js";
import { tabs } from "../../page/tabs.js";
import { choice, input, number, tick } from "./fields.js";
import { folded } from "./layout.js";
import { RECIPES } from "./recipes.js";
import { openRun } from "./refs.js";

/** Returns the form, and what sets its game. @param {import("./players.js").Roster} roster @param {Wire.Game} game */
export function launcher(roster, game) {
  const [own, clock, submit] = [
    el("div", "stack"),
    choice("Clock", "clock", ["lockstep", "realtime"]),
    el("button", "button primary"),
  ];
  let kind = "match";
  /** @type {import("./recipes.js").Recipe} */
  let recipe;
  function show(chosenKind = kind, chosenGame = game) {
    [kind, game] = [chosenKind, chosenGame];
    recipe = RECIPES[kind](roster, game);
    clock.hidden = kind === "file";
    fill(own, ...recipe.parts);
    fill(submit, recipe.action);
  }
  const kinds = [
    ["match", "Match"],
    ["compare", "Comparison"],
    ["experiment", "Experiment"],
    ["file", "From TOML"],
  ];
  const limits = [
    input("Budget, in dollars", "budget", { type: "number", min: 0, step: "any", placeholder: 5 }),
    input("Seed", "seed", { type: "number", min: 0, placeholder: "a new one" }),
  ];
  const form = el(
    "form",
    "stack",
    tabs("Kind of run", kinds, kind, show),
    own,
    input("Intent", "intent", { placeholder: "What do you expect, and why?" }),
    folded(
      "Budget, seed and clock",
      el(
        "div",
        "stack",
        el("fieldset", "", ...limits, clock),
        tick("Start anew, even if the same run was left unfinished", "fresh"),
      ),
    ),
    el("div", "", submit),
  );
  onSubmit(form, async (fields) => {
    const run = {
      intent: fields.intent || undefined,
      budget: number(fields.budget),
      seed: number(fields.seed),
      fresh: "fresh" in fields,
    };
    openRun(await recipe.send(fields, run));
  });
  show();
  return { form, choose: (/** @type {Wire.Game} */ chosen) => show(kind, chosen) };
}
