// The trace and the state of the preview's game, with nothing kept secret.
import { fill, h } from "./dom.js";
import { call } from "./engine.js";
import { emit } from "./events.js";

/** @import { Child } from "./dom.js" */
/** @import { Place } from "./events.js" */
/** @typedef {{ name: string, parts: [string, string][], marks: string[], place: Place | null }} Value */

/** @type {Record<string, [sign: string, meaning: string]>} */
const KINDS = {
  running: ["▶", "Under way"],
  done: ["✓", "Happened"],
  refused: ["✗", "Not available"],
  turning: ["↳", "Turning"],
  choice: ["★", "Choice"],
  trigger: ["!", "Trigger"],
  question: ["?", "Question"],
  told: ["›", "Instruction"],
};
/** @type {Record<string, string>} */
const MARKS = {
  private: "Players are not shown this",
  hidden: "Players must not learn this",
  secret: "It would give something hidden away, so players are not shown it",
};
const VIEWS = { Trace: trace, State: state };

/** @param {Place} place @param {Child} [words] */
export const linkTo = (place, words = `${place.file}:${place.line}`) =>
  h("button", { class: "link", onclick: () => emit("open", place) }, words);

export class Inspector {
  element = h("section", { class: "inspector", tabindex: 0, hidden: true });
  buttons = Object.keys(VIEWS).map((name) =>
    h("button", { class: "plain", "aria-pressed": "false", onclick: () => this.#toggle(name) }, name),
  );
  /** Then the game that is shown here is ahead of the phone's. */
  isAtFault = false;
  #open = "";

  /** @param {string} name */
  #toggle(name) {
    this.#open = this.#open === name ? "" : name;
    for (const each of this.buttons) each.ariaPressed = String(each.textContent === this.#open);
    Object.assign(this.element, { hidden: !this.#open, ariaLabel: name });
    fill(this.element);
    this.refresh();
  }

  async refresh() {
    const name = /** @type {keyof VIEWS | ""} */ (this.#open);
    const content = name && (await VIEWS[name]());
    const note = this.isAtFault && h("p", { class: "hint" }, "At the moment of the fault");
    if (name === this.#open) fill(this.element, note, content);
  }
}

async function trace() {
  /** @type {{ depth: number, kind: string, text: string, at: string }[]} */
  const steps = await call("inspecting.trace");
  const items = steps.map(({ depth, kind, text, at }) => {
    const colon = at.lastIndexOf(":");
    const link = linkTo({ file: at.slice(0, colon), line: Number(at.slice(colon + 1)) }, text);
    link.title = at;
    const sign = h(
      "span",
      { role: "img", "aria-label": KINDS[kind][1], title: KINDS[kind][1] },
      KINDS[kind][0],
    );
    return h("li", { class: kind, "aria-level": depth + 1, style: `padding-left: ${depth}em` }, sign, link);
  });
  return items.length ? h("ol", {}, items) : h("p", { class: "empty" }, "No rule has run yet.");
}

async function state() {
  /** @type {{ title: string, values: Value[] }[]} */
  const groups = await call("inspecting.state");
  if (!groups.length) return h("p", { class: "empty" }, "Start a game to see its state.");
  return groups.map(({ title, values }) =>
    h("table", {}, groups.length > 1 && h("caption", {}, title), h("tbody", {}, values.map(row))),
  );
}

/** @param {Value} value */
function row({ name, parts, marks, place }) {
  const [code, tags] = [h("code", {}, name), marks.map((each) => h("small", { title: MARKS[each] }, each))];
  const held = parts.map(([key, value]) =>
    h("span", {}, key && h("span", { class: "hint" }, `${key} `), value),
  );
  return h("tr", {}, h("th", { scope: "row" }, place ? linkTo(place, code) : code, tags), h("td", {}, held));
}
