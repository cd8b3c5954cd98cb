// The player's own pages, in a frame as wide as a phone.
import { h } from "./dom.js";
import { emit } from "./events.js";

/**
 * @typedef {{ method: string, url: string, form?: string, files?: [string, File][], languages: object }} Request
 * @typedef {(request: Request) => Promise<object | null>} Ask With no response, the page stays as it is.
 * @typedef {{ takeOver(ask: Ask, asPreview: true): Promise<void>, site: typeof site }} App
 */

/** The game's address, or the set-up page's if there is no game. */
export const GAME = "/game/latest";

export class Phone {
  frame = h("iframe", { src: `preview.html#${GAME}`, title: "The game, as a player sees it" });
  /** @type {Promise<App>} */
  #app = new Promise((resolve) =>
    this.frame.addEventListener("started", (event) => resolve(/** @type {CustomEvent} */ (event).detail)),
  );
  #hasBegun = false;
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  get #window() {
    return /** @type {Window} */ (this.frame.contentWindow);
  }

  get address() {
    return this.#window.location.hash.slice(1);
  }

  /** With no address, it shows its page afresh, as far down as it was. @param {string} [url] */
  async show(url) {
    const app = await this.#app;
    const [inner, top] = [this.#window, url ? 0 : this.#window.scrollY];
    if (this.#hasBegun) await app.site.replace(url ?? this.address);
    else {
      this.#hasBegun = true;
      inner.addEventListener("click", goToLine, true);
      // No other tab plays this game, so the page's question whether one has moved needs no answer.
      await app.takeOver(
        async (request) => (request.url.endsWith("/stamp") ? null : this.#ask(request)),
        true,
      );
    }
    if (top) inner.scrollTo(0, top);
  }
}

/** A click on a control is the player's, unless Alt is held. @param {MouseEvent} event */
function goToLine(event) {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("button, a, label, summary");
  if (control && !event.altKey) return;
  const words = target.closest("[data-line]") ?? control?.querySelector("[data-line]");
  if (!words || target.ownerDocument.getSelection()?.isCollapsed === false) return;
  event.preventDefault();
  emit("open", {
    file: words.getAttribute("data-file") ?? "",
    line: Number(words.getAttribute("data-line")),
  });
}
