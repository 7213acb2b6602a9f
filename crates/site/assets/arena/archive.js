import { query } from "../page/address.js";
import { el } from "../page/dom.js";
import { empty } from "../page/states.js";
import { matchRow } from "./matches.js";
import { pagedList } from "./paging.js";

/** The matches that pass `filters`, newest first. @param {Record<string, string | number>} filters */
export const matchList = (filters) =>
  pagedList(`/api/matches${query(filters)}`, "matches", (/** @type {Wire.Match[]} */ matches) =>
    matches.length ? el("div", "", ...matches.map(matchRow)) : empty("There are no such matches yet."),
  );
