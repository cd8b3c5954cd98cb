import { fill, h } from "./dom.js";
import { on } from "./events.js";

/** @param {HTMLElement} within */
export function startProblems(within) {
  on("problems", ({ problems }) =>
    fill(
      within,
      problems.map(({ message }) => h("p", {}, message)),
    ),
  );
}
