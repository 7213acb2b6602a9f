import "../page/masthead.js";
import { api } from "../arena/api.js";
import { harnessKey, keepHarnessKey, keyring, signIn, signOut } from "../arena/keyring.js";
import { harnessLink } from "../arena/matches.js";
import { query } from "../page/address.js";
import { copyButton, snippet } from "../page/clipboard.js";
import { button, byId, el, fill, link } from "../page/dom.js";
import { attempt, failure, load, onSubmit } from "../page/states.js";

const register = byId("register", HTMLFormElement);

/** @template Reply @param {string} url @param {import("../arena/api.js").Call} [call] @returns {Promise<Reply>} */
const asOwner = (url, call) => api(url, { ...call, key: keyring()?.key });

/** @param {string} key */
const freshKey = (key) => [el("p", "good", "Here is the new key. Keep a copy."), snippet(key)];

/** A button for something that cannot be undone.
 * @param {string} label @param {string} question @param {HTMLElement} trouble @param {() => Promise<unknown>} action */
const askFirst = (label, question, trouble, action) =>
  button(label, () => confirm(question) && attempt(trouble, action), "small");

/** @param {string} owner */
function ownerCard(owner) {
  const outcome = el("div");
  async function replace() {
    /** @type {{owner_key: string}} */
    const { owner_key: key } = await asOwner("/api/owners/me/key", { method: "POST" });
    signIn(owner, key);
    fill(outcome, ...freshKey(key));
  }
  async function leave() {
    signOut();
    show();
  }
  const actions = [
    copyButton("Copy owner key", () => keyring()?.key ?? ""),
    askFirst("Replace owner key", "The present owner key will stop working. Replace it?", outcome, replace),
    askFirst("Sign out", "This browser will forget your keys. Do you have a copy of the owner key?", outcome, leave),
  ];
  return el(
    "section",
    "card",
    el("h2", "", owner, el("span", "badge good", "owner")),
    el("p", "actions", ...actions),
    outcome,
  );
}

/** @param {Wire.Harness} harness @param {boolean} isKeyNew */
function harnessCard({ name, kind, model, description, retired, has_key: hasKey }, isKeyNew) {
  const [url, key, outcome] = [`/api/harnesses/${name}`, hasKey ? harnessKey(name) : undefined, el("div")];
  const state = retired ? "retired" : hasKey ? "harness" : "no key";
  const about = el("small", "dim", [kind, model].filter(Boolean).join(" · "));
  const title = el("h2", "", el("span", "", harnessLink(name)), el("span", "badge", state), about);
  if (retired) return el("section", "card", title);

  /** @param {string} path @param {string} method */
  const change = (path, method) => async () => {
    /** @type {{harness_key?: string}} */
    const reply = await asOwner(path, { method });
    keepHarnessKey(name, reply.harness_key ?? null);
    show(name);
  };
  const actions = [
    key && link(`/join${query({ harness: name })}`, "Claim a seat", "button small primary"),
    key && copyButton("Copy key", () => key),
    askFirst("New key", `Any earlier key of ${name} will stop working. Go on?`, outcome, change(`${url}/key`, "POST")),
    hasKey && askFirst("Revoke key", `Revoke the key of ${name}?`, outcome, change(`${url}/key`, "DELETE")),
    askFirst("Retire", `${name} will never play again. Retire it?`, outcome, change(url, "DELETE")),
  ];
  const saved = el("output", "good");
  const text = el("label", "", "Description", el("textarea", { name: "description", maxlength: 1000 }, description));
  const form = onSubmit(el("form", "describe", text, el("button", "button small", "Save"), saved), async (body) => {
    await asOwner(url, { method: "PATCH", body });
    fill(saved, "Saved.");
  });
  if (key && isKeyNew) fill(outcome, ...freshKey(key));
  return el("section", "card", title, el("p", "actions", ...actions), outcome, form);
}

/** @param {string} [changed] A harness whose key, if it has one, is new. */
function show(changed) {
  byId("sign-in").hidden = Boolean(keyring());
  register.hidden = true;
  load(byId("account"), async () => {
    if (!keyring()) return [];
    try {
      /** @type {{owner: string, harnesses: Wire.Harness[]}} */
      const { owner, harnesses } = await asOwner("/api/owners/me");
      register.hidden = false;
      return [ownerCard(owner), ...harnesses.map((harness) => harnessCard(harness, harness.name === changed))];
    } catch (error) {
      // The key may have been replaced from another browser, so there must be a way to give the new one.
      byId("sign-in").hidden = false;
      const forget = () => {
        signOut();
        show();
      };
      return [failure(error, show), el("p", "", button("Forget the saved keys", forget, "small"))];
    }
  });
}

onSubmit(byId("sign-in", HTMLFormElement), async ({ key }) => {
  /** @type {{owner: string}} */
  const { owner } = await api("/api/owners/me", { key });
  signIn(owner, key);
  byId("sign-in", HTMLFormElement).reset();
  show();
});
onSubmit(register, async (body) => {
  /** @type {{harness: string, harness_key: string}} */
  const { harness, harness_key: key } = await asOwner("/api/harnesses", { body });
  keepHarnessKey(harness, key);
  register.reset();
  show(harness);
});
show();
