import { button, el, fill } from "../page/dom.js";
import { attempt } from "../page/states.js";
import { api } from "./api.js";

/**
 * The first page of a list, with a button that adds the next.
 * @template Row
 * @param {string} url
 * @param {string} field The reply's field that holds the rows.
 * @param {(rows: Row[]) => HTMLElement} show
 */
export async function pagedList(url, field, show) {
  const [list, trouble] = [el("div"), el("div")];
  /** @type {(next: string, earlier: Row[]) => Promise<void>} */
  const extend = async (next, earlier) => {
    /** @type {Record<string, Row[]> & {next: string | null}} */
    const page = await api(next);
    const [rows, after] = [[...earlier, ...page[field]], page.next];
    fill(list, show(rows), after && button("Show more", () => attempt(trouble, () => extend(after, rows)), "more"));
  };
  await extend(url, []);
  return [list, trouble];
}
