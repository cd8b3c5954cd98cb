// Small tools for building the page. Texts only ever become text nodes, so a ruleset's words stay words.

/** @typedef {Node | string | number | null | undefined | false} Child */

/** @param {string} selector @param {ParentNode} [within] */
export const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * An attribute that is a function is a listener, as in `onclick`. One that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, unknown>} [attributes] @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/** A message quotes names between backticks. @param {string} message */
export const withCode = (message) =>
  message.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/**
 * Resolves to the button that was pressed, or to "" for Cancel. Enter presses the first.
 * @param {string} title @param {Child | Child[]} content @param {string[]} [buttons] @returns {Promise<string>}
 */
export function ask(title, content, buttons = ["OK"]) {
  const choices = buttons.map((value, at) => h("button", { value, class: at === 0 && "primary" }, value));
  const cancel = h("button", { value: "", formnovalidate: true }, buttons.length ? "Cancel" : "Close");
  const row = h("div", { class: "row" }, choices, cancel);
  const form = h("form", { method: "dialog" }, h("h2", {}, title), content, row);
  const dialog = document.body.appendChild(h("dialog", { "aria-label": title }, form));
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
