import "../page/masthead.js";
import { api } from "../arena/api.js";
import { byId, el, link } from "../page/dom.js";
import { withCode } from "../page/rulebook.js";
import { load } from "../page/states.js";

/**
 * @typedef {{content?: Record<string, {schema?: Wire.Schema}>, description?: string}} Body
 * @typedef {object} Operation
 * @property {string} [summary]
 * @property {string} [description]
 * @property {{name: string, in: string, description?: string, schema: Wire.Schema}[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 * @property {object[]} [security]
 * @typedef {import("../page/dom.js").Child} Child
 */

/** A route is listed under the first chapter that its path fits. @type {[string, RegExp][]} */
const CHAPTERS = [
  ["Playing", /^\/(play|checkup|mcp)|^\/api\/(seats|queue|games|checkups)/],
  ["Watching", /^\/api\/(matches|comments)/],
  ["Ratings", /leaderboard|ledger|results/],
  ["Owners and harnesses", /^\/api\/(owners|harnesses)/],
  ["Running an arena", /./],
];

/** @param {Wire.Schema} schema @returns {Child[]} */
function typeOf({ $ref, oneOf, allOf, items, type = "any" }) {
  const name = $ref?.split("/").at(-1);
  if (name) return [link(`#${name}`, name)];
  const parts = oneOf ?? allOf;
  if (parts) return parts.flatMap((part, index) => [index > 0 && (oneOf ? " or " : " and "), ...typeOf(part)]);
  return items ? ["list of ", ...typeOf(items)] : [[type].flat().join(" or ")];
}

/** @param {[name: string, schema: Wire.Schema, about?: string][]} fields */
const fieldList = (fields) =>
  fields.length > 0 &&
  el(
    "dl",
    "facts",
    ...fields.flatMap(([name, schema, about = schema.description ?? schema.oneOf?.at(-1)?.description ?? ""]) => [
      el("dt", "", el("code", "", name)),
      el("dd", "", el("span", "dim type", ...typeOf(schema)), " ", ...withCode(about)),
    ]),
  );

/** @param {{path: string, method: string, operation: Operation}} route */
function routeEntry({ path, method, operation }) {
  const { summary, description, parameters = [], requestBody, responses, security = [] } = operation;
  /** @param {string} name @param {Body} [body] @returns {[string, Wire.Schema][]} */
  const carried = (name, body) => Object.values(body?.content ?? {}).map(({ schema = {} }) => [name, schema]);
  const keys = security.map((choice) => Object.keys(choice)[0]?.replace("_", " ") ?? "none").join(" or ");
  /** @type {[string, Wire.Schema, string?][]} */
  const queries = parameters
    .filter((field) => field.in === "query")
    .map((field) => [`?${field.name}`, field.schema, field.description]);
  return el(
    "details",
    "",
    el(
      "summary",
      "",
      el("b", `method ${method}`, method.toUpperCase()),
      el("code", "", path),
      el("span", "dim", summary),
    ),
    description && el("p", "", ...withCode(description)),
    keys && el("p", "", `Bearer key: ${keys}.`),
    fieldList([...queries, ...carried("body", requestBody), ...carried("reply", responses[200])]),
  );
}

/** @param {[string, Wire.Schema]} entry */
function schemaEntry([name, schema]) {
  const parts = schema.allOf ?? schema.oneOf ?? [schema];
  const words = parts.flatMap((part) => part.enum ?? []);
  return el(
    "details",
    { id: name },
    el("summary", "", el("code", "", name), el("span", "dim", schema.description?.split("\n")[0])),
    words.length > 0 && el("p", "", `One of: ${words.join(", ")}.`),
    ...parts.map((part) =>
      part.$ref
        ? el("p", "", "The fields of ", ...typeOf(part), ".")
        : fieldList(Object.entries(part.properties ?? {})),
    ),
  );
}

function openLinked() {
  const entry = document.getElementById(location.hash.slice(1));
  if (!(entry instanceof HTMLDetailsElement)) return;
  entry.open = true;
  entry.scrollIntoView();
}

addEventListener("hashchange", openLinked);
await load(byId("routes"), async () => {
  /** @type {{paths: Record<string, Record<string, Operation>>, components: {schemas: Record<string, Wire.Schema>}}} */
  const { paths, components } = await api("/api/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  /** @param {string} title @param {HTMLElement[]} entries */
  const chapter = (title, entries) => el("section", "", el("h2", "", title), el("div", "card flush", ...entries));
  const chapterOf = (/** @type {string} */ path) => CHAPTERS.find(([, fits]) => fits.test(path))?.[0];
  return [
    ...CHAPTERS.map(([title]) =>
      chapter(title, routes.filter(({ path }) => chapterOf(path) === title).map(routeEntry)),
    ),
    chapter("Shapes", Object.entries(components.schemas).map(schemaEntry)),
  ];
});
openLinked();
