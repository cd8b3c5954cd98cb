// What the tabs Tests, Charts and Balance have in common.
import { h, withCode } from "./dom.js";
import { Refusal, Stopped } from "./engine.js";
import { emit, on } from "./events.js";

/** @import { Child } from "./dom.js" */
/** @import { Place } from "./events.js" */

/**
 * Updates a panel when it is shown and after an edit, but never while it is hidden.
 * @param {HTMLElement} panel @param {() => unknown} update
 */
export function follow(panel, update) {
  let isStale = true;
  const refresh = () => {
    if (!isStale || panel.hidden) return;
    isStale = false;
    update();
  };
  on("change", () => {
    isStale = true;
  });
  on("checked", refresh);
  panel.addEventListener("shown", refresh);
}

/** @param {Place} place @param {Child | Child[]} [words] */
export const linkTo = (place, words = `${place.file}, line ${place.line}`) =>
  h("button", { type: "button", class: "link", onclick: () => emit("open", place) }, words);

/** @param {string} page @param {string} words */
export const manualLink = (page, words) =>
  h("button", { type: "button", class: "link", onclick: () => emit("manual", page) }, words);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Says why the engine gave no answer. Any other failure is thrown on.
 * @param {unknown} error @param {string} opening
 */
export function excuse(error, opening) {
  if (error instanceof Stopped) return h("p", { class: "notice" }, "The engine was stopped.");
  if (!(error instanceof Refusal)) throw error;
  const [first] = error.problems;
  const cause = withCode(first?.message ?? error.message);
  return h("p", { class: "notice" }, `${opening}: `, cause, " ", first && linkTo(first.place));
}

/**
 * Lends an element to a dialog that fills the window.
 * @param {string} title @param {HTMLElement} element @param {() => void} [moved]
 */
export function enlarge(title, element, moved) {
  const [home, opener] = [new Comment(), document.activeElement];
  element.replaceWith(home);
  const close = h("button", { onclick: () => dialog.close() }, "Close");
  const top = h("div", { class: "toolbar" }, h("h2", {}, title), close);
  const dialog = document.body.appendChild(
    h("dialog", { class: "large", "aria-label": title }, top, element),
  );
  dialog.addEventListener("close", () => {
    home.replaceWith(element);
    dialog.remove();
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    moved?.();
  });
  dialog.showModal();
  moved?.();
}
