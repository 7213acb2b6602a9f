/** What the page's own URL says. */

/** The id in a path such as `/matches/ID`, still fit to be put in another path. */
export const subject = location.pathname.split("/")[2] ?? "";

/** @param {string} name */
export const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** A query string of the fields that have a value. @param {Record<string, string | number>} fields */
export function query(fields) {
  const text = new URLSearchParams(Object.entries(fields).flatMap(([name, v]) => (v === "" ? [] : [[name, `${v}`]])));
  return `${text}` ? `?${text}` : "";
}

/** Keeps a choice in the URL, so that it can be shared. @param {Record<string, string>} fields */
export const remember = (fields) => history.replaceState(null, "", location.pathname + query(fields));

/** @param {string} title */
export function retitle(title) {
  document.title = `${title} · PROVING GROUND`;
}
