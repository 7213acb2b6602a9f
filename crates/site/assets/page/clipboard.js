import { button, el } from "./dom.js";

/** Says whether the text is now on the clipboard. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A plain-HTTP address, as on a LAN, has no clipboard API.
    const focused = document.activeElement;
    const holder = document.body.appendChild(el("textarea", "unseen", text));
    holder.select();
    const isCopied = document.execCommand("copy");
    holder.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return isCopied;
  }
}

/** @param {string} label @param {() => string} text */
export function copyButton(label, text) {
  const press = async () => {
    control.textContent = (await copy(text())) ? "Copied" : "Could not copy";
    setTimeout(() => control.replaceChildren(label), 2000);
  };
  const control = button(label, press, "small");
  return control;
}

/** Text to take elsewhere: a command, a key or a prompt. @param {string} text */
export const snippet = (text) =>
  el(
    "div",
    "snippet",
    el("pre", "", text),
    copyButton("Copy", () => text),
  );
