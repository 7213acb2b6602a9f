/** The experiment log. */

import { button, el, fill, link } from "../../page/dom.js";
import { empty, fieldsOf } from "../../page/states.js";
import { download, get } from "../client.js";
import { choice, input } from "../parts/fields.js";
import { heading } from "../parts/layout.js";
import { refreshed } from "../parts/refresh.js";
import { RunEntry } from "../parts/run-entry.js";

const AT_ONCE = 50;
const KINDS = ["match", "compare", "experiment", "learning", "lab", "entry"];
const STATUSES = ["running", "finished", "stopped", "failed", "interrupted"];

export async function page() {
  const filters = el(
    "form",
    "filters",
    input("Search", "words", { type: "search", placeholder: "player, game or note" }),
    choice("Kind", "kind", ["any", ...KINDS]),
    choice("Status", "status", ["any", ...STATUSES]),
    download("Download the narrative", "experiments.md", "narrative"),
  );
  const [list, foot] = [el("div", { id: "runs" }), el("div")];
  /** @type {Map<string, RunEntry>} */
  const entries = new Map();
  let most = AT_ONCE;

  /** One more than is shown, if there is one. A filter has to look through the whole log. */
  async function read() {
    const { words, kind, status } = fieldsOf(filters);
    const isFiltered = words !== "" || kind !== "any" || status !== "any";
    /** @type {Lab.Run[]} */
    const runs = await get("log", { brief: "true", last: isFiltered ? "" : most + 1 });
    const fits = (/** @type {Lab.Run} */ run) =>
      ["any", run.kind].includes(kind) &&
      ["any", run.status].includes(status) &&
      [run.ref, run.title, run.game, run.headline, run.intent, run.learnings]
        .join(" ")
        .toLowerCase()
        .includes(words.toLowerCase());
    return { isFiltered, runs: runs.filter(fits).slice(0, most + 1) };
  }

  const log = refreshed(read, ({ isFiltered, runs }) => {
    const shown = runs.slice(0, most).map((run) => {
      const entry = entries.get(run.ref) ?? new RunEntry(run);
      entries.set(run.ref, entry);
      entry.update(run);
      return entry.element;
    });
    // An entry that stays is not moved, which would take the focus from it.
    for (const gone of [...list.children].filter((child) => !shown.some((element) => element === child))) gone.remove();
    for (const [place, element] of shown.entries()) {
      if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
    }
    const nothing = isFiltered
      ? empty("No run fits those filters.")
      : empty("No run yet. ", link("/", "Start one in the lobby"), ", from the command line or from Python.");
    fill(foot, runs.length === 0 && nothing, runs.length > most && button("Show more", more, "small more"));
  });

  function more() {
    most *= 2;
    log.again();
  }

  filters.addEventListener("input", log.again);
  filters.addEventListener("submit", (event) => event.preventDefault());
  return [
    heading("Tracker", "Every run, wherever it was started: what it was for, what it cost, and what it showed."),
    filters,
    log.trouble,
    el("div", "card flush", list, foot),
  ];
}
