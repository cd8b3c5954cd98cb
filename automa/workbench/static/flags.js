// Small facts for the next start. They are written at once, so they outlast a crash. A browser may refuse them.
import { SITE } from "./store.js";

/** @param {string} name @param {boolean} isSet */
export function setFlag(name, isSet) {
  try {
    if (isSet) localStorage.setItem(`${SITE} ${name}`, "yes");
    else localStorage.removeItem(`${SITE} ${name}`);
  } catch {}
}

/** @param {string} name */
export function hasFlag(name) {
  try {
    return `${SITE} ${name}` in localStorage;
  } catch {
    return false;
  }
}
