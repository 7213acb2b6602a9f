/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs `work` now, and again after each rest while the tab is in view. `work` deals with its own failures.
 * @param {number} milliseconds @param {() => Promise<unknown>} work */
export async function keepFresh(milliseconds, work) {
  for (;;) {
    await work();
    do await pause(milliseconds);
    while (document.hidden);
  }
}
