import { fill, h } from "./dom.js";

/** @param {HTMLElement} within @param {import("./events.js").Events["open"]} place */
export function show(within, { file }) {
  fill(within, h("p", {}, file));
}
