// The place under a button that says how its work went.
import { fill, h, withCode } from "./dom.js";
import { Refusal, Stopped } from "./engine.js";
import { emit } from "./events.js";

/** @import { Child } from "./dom.js" */
/** @import { Problem } from "./events.js" */

const MOST_LISTED = 5;

export function outcome() {
  const element = h("div", { class: "outcome stack", role: "status" });
  let isBusy = false;
  /** @param {() => Promise<Child | Child[]>} work @param {{ isLinked?: boolean }} [how] */
  async function of(work, { isLinked = true } = {}) {
    if (isBusy) return;
    isBusy = true;
    fill(element, h("p", { class: "hint" }, "Working…"));
    try {
      fill(element, await work());
    } catch (error) {
      fill(element, error instanceof Refusal && refusal(error, isLinked));
      if (!(error instanceof Refusal || error instanceof Stopped)) throw error;
    } finally {
      isBusy = false;
      element.scrollIntoView({ block: "nearest" });
    }
  }
  return { element, of };
}

/** @param {Refusal} error @param {boolean} isLinked */
function refusal({ message, problems }, isLinked) {
  const sentence = `${message[0].toUpperCase()}${message.slice(1)}.`;
  const content = problems.length
    ? [h("p", {}, "This must be mended first:"), listed(problems, isLinked)]
    : withCode(sentence);
  return h("div", { class: "notice bad" }, content);
}

/** @param {Problem[]} problems @param {boolean} [isLinked] Whether their places are in the project. */
export function listed(problems, isLinked = true) {
  const items = problems.slice(0, MOST_LISTED).map(({ place, message, hint }) => {
    const where = `${place.file}, line ${place.line}`;
    const link = h("button", { class: "link", onclick: () => emit("open", place) }, where);
    return h("li", {}, isLinked ? link : where, ": ", withCode(hint ? `${message} (${hint})` : message));
  });
  const more = problems.length - items.length;
  return h("ul", {}, items, more > 0 && h("li", {}, `and ${more} more`));
}

/** @param {string} title @param {string} words @param {Child[]} content */
export const part = (title, words, ...content) =>
  h(
    "section",
    { class: "card stack" },
    h("div", {}, h("h2", {}, title), h("p", { class: "hint" }, words)),
    content,
  );
