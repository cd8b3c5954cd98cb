// Shows the open file in the view that suits it.
import { fill, find, h } from "./dom.js";
import { on } from "./events.js";
import { project } from "./project.js";

/** @import { Events } from "./events.js" */
/** @typedef {{ show(within: HTMLElement, place: Events["open"]): void }} View */

/** @type {[RegExp, () => Promise<View>][]} */
const VIEWS = [
  [/\.(csv|tsv|xlsx|xlsm)$/i, () => import("./sheet.js")],
  [/\.(png|jpe?g|webp|svg)$/i, () => import("./picture.js")],
  [/./, () => import("./editor.js")],
];
let openFile = "";

export function startDocuments() {
  const within = find("#document");
  on("open", async (place) => {
    if (!project.files.has(place.file)) return;
    openFile = place.file;
    const view = await VIEWS.find(([pattern]) => pattern.test(place.file))?.[1]();
    if (openFile === place.file) view?.show(within, place);
  });
  on("change", ({ file }) => {
    if (file !== openFile || project.files.has(file)) return;
    fill(within, h("p", { class: "empty" }, "Choose a file from the list."));
  });
}
