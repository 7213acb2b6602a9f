/** What spectators say. */

import { api, everyPage } from "../arena/api.js";
import { keyring } from "../arena/keyring.js";
import { button, byId, el, fill } from "../page/dom.js";
import { attempt, empty, failure, onSubmit } from "../page/states.js";
import { keepFresh } from "../page/timers.js";
import { date, matchTime } from "../page/words.js";

const POLL_MS = 3000;
/** Most polls ask only for what is new. Reading everything again drops what an admin has hidden. */
const POLLS_PER_REREAD = 10;

/** @param {Wire.Comment} comment @param {(tick: number) => void} seek */
function commentItem({ id, at, name, owner, text, tick }, seek) {
  const trouble = el("div");
  const report = async () => {
    await api(`/api/comments/${id}/report`, { method: "POST" });
    flag.replaceWith(el("small", "dim report", "Reported"));
  };
  const flag = button("Report", () => attempt(trouble, report), "quiet report");
  return el(
    "article",
    { class: "comment", title: `Comment ${id}, ${date(at)}` },
    el("bdi", "clipped", name),
    el("span", owner ? "badge good" : "badge", owner ? "owner" : "guest"),
    tick !== null && button(matchTime(tick), () => seek(tick), "quiet moment"),
    flag,
    el("p", { dir: "auto" }, text),
    trouble,
  );
}

/** @param {string} matchId @param {() => number | undefined} tickNow @param {(tick: number) => void} seek */
export function openComments(matchId, tickNow, seek) {
  const url = `/api/matches/${matchId}/comments`;
  const [list, form, keys] = [byId("comments"), byId("comment-form", HTMLFormElement), keyring()];
  /** @type {Map<number, HTMLElement>} */
  const items = new Map();
  let polls = 0;

  /** @param {number} after */
  async function read(after) {
    const known = [...items.keys()].filter((id) => id > after);
    /** @type {Wire.Comment[]} */
    const comments = await everyPage(`${url}?after=${after}`, "comments");
    const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    for (const id of known.filter((id) => !comments.some((comment) => comment.id === id))) {
      items.get(id)?.remove();
      items.delete(id);
    }
    if (items.size === 0) fill(list, comments.length === 0 && empty("No comments yet. The players never see them."));
    for (const comment of comments.filter(({ id }) => !items.has(id))) {
      items.set(comment.id, list.appendChild(commentItem(comment, seek)));
    }
    if (isAtEnd) list.scrollTop = list.scrollHeight;
  }
  const readNew = () => read([...items.keys()].at(-1) ?? 0);

  if (keys) byId("comment-name").replaceWith(el("small", "dim", `Commenting as ${keys.owner}`));
  onSubmit(form, async ({ name, text }) => {
    await api(url, { key: keys?.key, body: { name, text, tick: tickNow() } });
    byId("comment-text", HTMLInputElement).value = "";
    await readNew();
    list.scrollTop = list.scrollHeight;
  });
  keepFresh(POLL_MS, () =>
    (polls++ % POLLS_PER_REREAD ? readNew() : read(0)).catch((error) => items.size || fill(list, failure(error))),
  );
}
