import { fill, h } from "./dom.js";
import { emit } from "./events.js";
import { project } from "./project.js";

/** @param {HTMLElement} within */
export function startFiles(within) {
  fill(
    within,
    [...project.files.keys()].map((file) =>
      h("button", { "data-file": file, onclick: () => emit("open", { file }) }, file),
    ),
  );
}
