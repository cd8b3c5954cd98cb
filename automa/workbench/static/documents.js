// Shows the open file in the view that suits it.
import { fill, find, h } from "./dom.js";
import { on } from "./events.js";
import * as picture from "./picture.js";
import { project } from "./project.js";

/** @import { Events } from "./events.js" */
/** @typedef {{ show(within: HTMLElement, place: Events["open"]): void }} View */

/** @type {View} */
const unshown = {
  show(within, { file }) {
    const cause =
      "This file is not text in UTF-8, so it cannot be edited here. It stays in the project as it is.";
    const onclick = async () => (await import("./texts.js")).rewrite("decoded", { file });
    const toolbar = h(
      "div",
      { class: "toolbar" },
      h("h2", {}, file),
      h("button", { onclick }, "Convert to UTF-8"),
    );
    fill(within, toolbar, h("p", { class: "empty" }, cause));
  },
};
/** @type {Record<string, () => View | Promise<View>>} */
const VIEWS = {
  sheet: () => import("./sheet.js"),
  text: () => import("./editor.js"),
  picture: () => picture,
  unshown: () => unshown,
};
let [openFile, openKind] = ["", ""];

/** Whether an editor would write it back unharmed. @param {Uint8Array} bytes */
export function isText(bytes) {
  try {
    return !new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0");
  } catch {
    return false;
  }
}

/** @param {string} file */
function kindOf(file) {
  if (picture.isPicture(file)) return "picture";
  if (/\.xls[xm]$/i.test(file)) return "sheet";
  if (!isText(project.files.get(file) ?? new Uint8Array())) return "unshown";
  return /\.[ct]sv$/i.test(file) ? "sheet" : "text";
}

export function startDocuments() {
  const within = find("#document");
  const showNone = () => fill(within, h("p", { class: "empty" }, "Choose a file from the list."));
  /** @param {Events["open"]} place */
  async function open(place) {
    if (!project.files.has(place.file)) return;
    const kind = kindOf(place.file);
    [openFile, openKind] = [place.file, kind];
    const view = await VIEWS[kind]();
    if (openFile === place.file && openKind === kind) view.show(within, place);
  }
  showNone();
  on("open", open);
  on("change", ({ file, by }) => {
    if (file !== openFile) return;
    if (!project.files.has(file)) {
      openKind = "";
      showNone();
    } else if (!by && (openKind === "picture" || openKind !== kindOf(file))) open({ file });
  });
}
