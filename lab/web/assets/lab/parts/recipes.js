/** For each kind of run, what the lobby's form asks and what it sends. */

import { button, el } from "../../page/dom.js";
import { post } from "../client.js";
import { choice, input, number, tick } from "./fields.js";
import { ME, playerField } from "./players.js";

const FORMATS = ["round_robin", "gauntlet", "swiss", "duplicate", "benchmark"];
const EXAMPLE = 'start = "rookie.toml"\ndataset = "chess-probes"\nalgorithms = ["reflect", "pareto"]\ncontrols = true';

/** @typedef {import("./players.js").Roster} Roster */
/** @typedef {{action: string, parts: Lab.Child[], send(fields: Record<string, string>, run: object): Promise<Lab.Run>}} Recipe */

/** What a match, a comparison and an experiment all ask. @param {Roster} roster @param {Wire.Game} game */
function venue(roster, game) {
  const partner = playerField(roster, "Partner, on both sides", "bot:good", [["", "None: each plays both roles"]]);
  const hasTeams = game.seats > 2;
  return {
    parts: hasTeams ? [partner.element, choice("The players' role", "role", [...new Set(game.roles)])] : [],
    /** @param {Record<string, string>} fields */
    read: ({ clock, role }) => ({
      game: game.id,
      clock,
      ...(hasTeams && partner.value && { partner: partner.value, role }),
    }),
  };
}

/** @type {Record<string, (roster: Roster, game: Wire.Game) => Recipe>} */
export const RECIPES = {
  match(roster, game) {
    const [first, second] =
      game.seats > 2 ? ["Amber", "Blue"] : game.roles.map((role) => role[0].toUpperCase() + role.slice(1));
    const a = playerField(roster, first, ME, [[ME, "Me"]]);
    const b = playerField(roster, second, "bot:good", [[ME, "Me"]]);
    const table = venue(roster, game);
    return {
      action: "Start the match",
      parts: [
        el("fieldset", "", a.element, b.element, ...table.parts),
        tick("While I play, show every lens, the reasoning and the oracle (unrated)", "open"),
      ],
      send: (fields, run) =>
        post("match", { a: a.value, b: b.value, open: "open" in fields, ...table.read(fields), ...run }),
    };
  },
  compare(roster, game) {
    const [a, b] = [
      playerField(roster, "Is this player", "bot:great"),
      playerField(roster, "better than this one?", "bot:good"),
    ];
    const table = venue(roster, game);
    const pairs = input("Most pairs", "pairs", { type: "number", min: 1, placeholder: 500 });
    return {
      action: "Start the comparison",
      parts: [el("fieldset", "", a.element, b.element, ...table.parts, pairs)],
      send: (fields, run) =>
        post("compare", { a: a.value, b: b.value, max_pairs: number(fields.pairs), ...table.read(fields), ...run }),
    };
  },
  experiment(roster, game) {
    /** @type {ReturnType<typeof playerField>[]} */
    const players = [];
    const [field, table] = [el("fieldset"), venue(roster, game)];
    const add = (chosen = "") => {
      players.push(playerField(roster, `Player ${players.length + 1}`, chosen, [["", "Nobody"]]));
      field.append(players[players.length - 1].element);
    };
    for (const level of ["great", "good", "naive"]) add(`bot:${level}`);
    const matches = input("Matches a pairing", "matches", { type: "number", min: 1, placeholder: 10 });
    return {
      action: "Start the experiment",
      parts: [
        field,
        el(
          "div",
          "",
          button("Add a player", () => add(), "small"),
        ),
        el("fieldset", "", choice("Format", "kind", FORMATS), matches, ...table.parts),
      ],
      send(fields, run) {
        const seated = players.map(({ value }) => value).filter(Boolean);
        const name = `${fields.kind.replace("_", " ")} of ${seated.join(", ")}`;
        const settings = {
          name,
          kind: fields.kind,
          players: seated,
          matches: number(fields.matches),
          ...table.read(fields),
        };
        return post("experiment", { settings, ...run });
      },
    };
  },
  file: () => ({
    action: "Start the run",
    parts: [
      choice("It describes", "route", ["learn", "experiment"]),
      el(
        "label",
        "",
        "The file's text",
        el("textarea", { name: "toml", rows: 6, placeholder: EXAMPLE, required: true, spellcheck: "false" }),
      ),
    ],
    send: ({ route, toml }, run) => post(route, { toml, ...run }),
  }),
};
