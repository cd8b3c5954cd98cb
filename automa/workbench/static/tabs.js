// The tools beside the open file. Each is loaded when it is first shown.
import { find, h } from "./dom.js";
import { on } from "./events.js";

/** @typedef {{ mount(panel: HTMLElement): void }} Tool A panel gets the event `shown` each time that it is. */

/** @type {Record<string, () => Promise<Tool>>} */
const TOOLS = {
  Play: () => import("./preview.js"),
  Tests: () => import("./tests.js"),
  Charts: () => import("./flowcharts.js"),
  Balance: () => import("./balance.js"),
  Publish: () => import("./publish.js"),
  Manual: () => import("./manual.js"),
};
const names = Object.keys(TOOLS);
const mounted = new Set();

/** @param {string} first */
export function startTabs(first) {
  for (const name of names) {
    const tab = {
      role: "tab",
      id: `tab-${name}`,
      "aria-controls": `panel-${name}`,
      onclick: () => show(name),
    };
    find("#side [role=tablist]").append(h("button", { ...tab, onkeydown: step }, name));
    find("#side").append(
      h("div", { role: "tabpanel", id: `panel-${name}`, "aria-labelledby": tab.id, tabindex: 0 }),
    );
  }
  // A tool that is not loaded yet finds these in `latest`.
  on("replay", () => show("Play"));
  on("manual", () => show("Manual"));
  show(first);
}

/** @param {KeyboardEvent} event */
function step({ key, target }) {
  const by = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (!by) return;
  const name =
    names.at((names.indexOf(/** @type {HTMLElement} */ (target).textContent) + by) % names.length) ?? "";
  show(name);
  find(`#tab-${name}`).focus();
}

/** @param {string} name */
async function show(name) {
  for (const each of names) {
    Object.assign(find(`#tab-${each}`), {
      ariaSelected: String(each === name),
      tabIndex: each === name ? 0 : -1,
    });
    find(`#panel-${each}`).hidden = each !== name;
  }
  const panel = find(`#panel-${name}`);
  if (!mounted.has(name)) {
    mounted.add(name);
    (await TOOLS[name]()).mount(panel);
  }
  panel.dispatchEvent(new Event("shown"));
}
