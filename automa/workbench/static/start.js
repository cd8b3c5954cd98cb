import { fill, h } from "./dom.js";
import { call } from "./engine.js";
import { project, write } from "./project.js";

/** Resolves once a project is open, to what to show first. @param {HTMLElement} within @returns {Promise<{ file: string, tool: string }>} */
export function chooseProject(within) {
  return new Promise((resolve) => {
    /** @param {string} name */
    async function copy(name) {
      project.name = name;
      for (const [file, content] of Object.entries(await call("starting.copy_of", { name })))
        write(file, content);
      resolve({
        file: [...project.files.keys()].find((file) => file.endsWith(".automa")) ?? "",
        tool: "Play",
      });
    }
    fill(
      within,
      ["harbour", "funfair", "fractal", "caravan"].map((name) =>
        h("button", { "data-copy": name, onclick: () => copy(name) }, name),
      ),
    );
  });
}
