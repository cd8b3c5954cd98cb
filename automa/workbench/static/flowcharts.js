// The tab Charts: one tree at a time, as a flowchart.
import { enlarge, excuse, follow, manualLink } from "./checking.js";
import { download, fill, h } from "./dom.js";
import { draw } from "./drawing.js";
import { call } from "./engine.js";
import { emit } from "./events.js";

/** @import { Place } from "./events.js" */

const [READABLE, STEP] = [0.7, 1.25];
const picker = h("select", { "aria-label": "Tree", class: "grow", onchange: update });
const trouble = h("div", { class: "trouble" });
const canvas = h("div", { class: "chart", tabindex: 0, role: "group", "aria-label": "Flowchart" });
const view = h(
  "div",
  { class: "view", hidden: true },
  h(
    "div",
    { class: "toolbar row" },
    picker,
    h("button", { class: "plain", "aria-label": "Zoom out", onclick: () => zoom(scale / STEP) }, "−"),
    h("button", { class: "plain", "aria-label": "Zoom in", onclick: () => zoom(scale * STEP) }, "+"),
    h("button", { class: "plain", onclick: () => fit(0) }, "Fit"),
    h(
      "button",
      { class: "plain enlarge", onclick: () => enlarge("Flowcharts", view, () => fit(READABLE)) },
      "Enlarge",
    ),
    h("button", { class: "plain", onclick: save }, "Download"),
  ),
  canvas,
);
const none = h(
  "div",
  { class: "stack padded", hidden: true },
  h(
    "p",
    {},
    "These rules have no ",
    h("code", {}, "tree"),
    " yet. A tree asks questions until it comes to an action, and each one is drawn here as a flowchart.",
  ),
  h("p", {}, manualLink("flowcharts.md", "Read about flowcharts in the manual")),
);
/** @type {import("./drawing.js").Drawing | null} */
let drawing = null;
let [shown, scale, updates] = ["", 1, 0];

/** @param {HTMLElement} panel */
export function mount(panel) {
  fill(panel, trouble, view, none);
  follow(panel, update);
}

async function update() {
  const mine = ++updates;
  try {
    /** @type {{ trees: { name: string, label: string }[], name: string, boxes: import("./drawing.js").Box[] }} */
    const { trees, name, boxes } = await call("flowcharts.chart", { name: picker.value });
    const drawn = name ? await draw(boxes, go) : null;
    if (mine !== updates) return;
    drawing = drawn;
    [view.hidden, none.hidden, picker.disabled] = [!drawn, Boolean(drawn), false];
    fill(trouble);
    fill(
      picker,
      trees.map((tree) => h("option", { value: tree.name, selected: tree.name === name }, tree.label)),
    );
    const { scrollLeft, scrollTop } = canvas;
    fill(canvas, drawn?.svg);
    if (name === shown) {
      zoom(scale);
      canvas.scrollTo(scrollLeft, scrollTop);
    } else fit(READABLE);
    shown = name;
  } catch (error) {
    if (mine !== updates) return;
    picker.value = shown;
    fill(
      trouble,
      excuse(
        error,
        drawing
          ? "This chart is of earlier rules, until this is mended"
          : "There is no chart until this is mended",
      ),
    );
  }
}

/** @param {Place} place */
function go(place) {
  view.closest("dialog")?.close();
  emit("open", place);
}

/** Keeps the middle in its place. @param {number} wanted */
function zoom(wanted) {
  if (!drawing) return;
  const [before, { scrollLeft, scrollTop, clientWidth, clientHeight }] = [scale, canvas];
  scale = Math.min(3, Math.max(0.05, wanted));
  drawing.svg.style.width = `${drawing.width * scale}px`;
  const by = scale / before;
  canvas.scrollTo(
    (scrollLeft + clientWidth / 2) * by - clientWidth / 2,
    (scrollTop + clientHeight / 2) * by - clientHeight / 2,
  );
}

/** Shows all of it, or its start if that takes a scale under the `least`. @param {number} least */
function fit(least) {
  if (!drawing) return;
  zoom(
    Math.max(
      least,
      Math.min(1, (canvas.offsetWidth - 2) / drawing.width, (canvas.offsetHeight - 2) / drawing.height),
    ),
  );
  canvas.scrollTo(drawing.startX * scale - canvas.clientWidth / 2, 0);
}

function save() {
  const copy = /** @type {SVGElement} */ (drawing?.svg.cloneNode(true));
  copy.removeAttribute("style");
  download(`${shown}.svg`, new XMLSerializer().serializeToString(copy));
}
