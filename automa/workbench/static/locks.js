// Lets one tab at a time edit a project. Plain HTTP has no locks, and there only the store's own check guards it.
import { SITE } from "./store.js";

const RELOAD_MS = 1000; // the page before a reload may hold the lock for a moment

/**
 * Resolves to a function that lets go, or to null if another tab has the project.
 * @param {string} id @param {boolean} [steal] @param {() => void} [onLost] @returns {Promise<(() => void) | null>}
 */
export function lock(id, steal = false, onLost = () => {}) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(() => {});
    let isHeld = false;
    const hold = () => {
      isHeld = true;
      return new Promise((release) => resolve(() => release(null)));
    };
    navigator.locks
      .request(`${SITE} ${id}`, steal ? { steal } : { signal: AbortSignal.timeout(RELOAD_MS) }, hold)
      .catch((error) => (isHeld ? onLost() : resolve(error.name === "SecurityError" ? () => {} : null)));
  });
}
