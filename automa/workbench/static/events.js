// How the parts of the page tell each other things.

/**
 * @typedef {{ file: string, line: number, column?: number, start?: number, end?: number }} Place
 * @typedef {{ title: string, span: Required<Place>, text: string, is_certain: boolean }} Fix
 * @typedef {{ way: string, command: string, test: string | null, game: string }} Replay
 * @typedef {{ code: string, severity: "error" | "warning" | "note", message: string, hint: string | null,
 *   place: Required<Place>, replay: Replay | null, fix: Fix | null }} Problem
 *
 * @typedef {object} Events
 * @property {{ file: string, by?: unknown }} change A file was written or removed, `by` some part of the page.
 * @property {{ problems: Problem[], unconfirmed: Problem[], verdict: string }} problems Unconfirmed ones
 *   were found in an earlier text.
 * @property {number} underWay How many edits are not in their files yet.
 * @property {boolean} checked Whether the files, as they are now, can be played. Comes once after an edit.
 * @property {null} linted The last stage of lint is over.
 * @property {null} started The engine runs.
 * @property {boolean} busy Whether the engine is taking long over one answer.
 * @property {null} stopped The designer has stopped the engine.
 * @property {Place | { file: string }} open Show this file, at this place.
 * @property {Place[]} unreached The lines that no test reached.
 * @property {Problem} replay Show in the preview the game that leads to this.
 * @property {string} manual Show this page, such as `language.md#lists` or `codes/unused.md`.
 * @property {string} notice Tell the designer of a failure.
 */

const bus = new EventTarget();
/** @type {Partial<Events>} */
export const latest = {};

/** @template {keyof Events} K @param {K} name @param {(detail: Events[K]) => void} listener */
export function on(name, listener) {
  bus.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @template {keyof Events} K @param {K} name @param {Events[K]} detail */
export function emit(name, detail) {
  latest[name] = detail;
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}
