/** The keys that this browser keeps for its owner. They go nowhere but the arena's own API. */

const SLOT = "proving-ground.keys";

/** @typedef {{owner: string, key: string, harnesses: [name: string, key: string][]}} Keyring */

/** For a browser that refuses storage: the keys then last as long as the page. @type {Keyring | null} */
let unsaved = null;

/** @returns {Keyring | null} */
export function keyring() {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(SLOT) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Keyring | null} keys */
function keep(keys) {
  try {
    localStorage.setItem(SLOT, JSON.stringify(keys));
    unsaved = null;
  } catch {
    unsaved = keys;
  }
}

/** @param {string} owner @param {string} key */
export function signIn(owner, key) {
  const known = keyring();
  keep({ owner, key, harnesses: known?.owner === owner ? known.harnesses : [] });
}

export const signOut = () => keep(null);

/** @param {string} name */
export const harnessKey = (name) => new Map(keyring()?.harnesses).get(name);

/** @param {string} name @param {string | null} key Null forgets it. */
export function keepHarnessKey(name, key) {
  const keys = keyring();
  if (!keys) return;
  const others = keys.harnesses.filter(([other]) => other !== name);
  keep({ ...keys, harnesses: key ? [[name, key], ...others] : others });
}
