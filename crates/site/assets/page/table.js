import { el } from "./dom.js";

/**
 * A table that scrolls sideways on a narrow screen.
 * @template Row
 * @param {string} label
 * @param {[heading: string, cell: (row: Row) => import("./dom.js").Child, look?: string][]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => string} [lookOf]
 */
export function table(label, columns, rows, lookOf) {
  const head = el("tr", "", ...columns.map(([heading, , look]) => el("th", { scope: "col", class: look }, heading)));
  const body = rows.map((row) =>
    el("tr", lookOf?.(row), ...columns.map(([, cell, look]) => el("td", look, cell(row)))),
  );
  return el(
    "div",
    { class: "scroller", role: "group", tabindex: 0, "aria-label": label },
    el("table", "", el("thead", "", head), el("tbody", "", ...body)),
  );
}
