// Sends PO files to translators, and takes them back.
import { ask, download, fill, h } from "./dom.js";
import { call } from "./engine.js";
import { outcome, part } from "./outcome.js";
import { write } from "./project.js";

/** @typedef {{ code: string, name: string, done: number, words: string }} State */

const SUGGESTED = "cs da de en es fi fr hu it ja ko nb nl pl pt pt-BR ru sv tr uk zh-Hans zh-Hant".split(" ");

export function translations() {
  const [result, list] = [outcome(), h("ul", { class: "languages stack" })];

  /** @param {string} language */
  async function send(language) {
    const { name, content, words } = await call("translating.to_translate", { language });
    download(name, content);
    return h("p", { class: "good" }, `Downloaded ${name}: ${words}.`);
  }

  async function add() {
    const names = new Intl.DisplayNames("en", { type: "language" });
    const options = SUGGESTED.map((value) => h("option", { value }, names.of(value)));
    const field = h("input", { required: true, list: "language-codes", autocapitalize: "off" });
    const label = h("label", {}, "Its code, such as fr, pl or pt-BR", field);
    const content = [label, h("datalist", { id: "language-codes" }, options)];
    return (await ask("A new language", content, ["Download its PO file"])) && send(field.value);
  }

  /** @param {File} chosen */
  async function takeBack(chosen) {
    const content = new Uint8Array(await chosen.arrayBuffer());
    const { file, old, new: taken } = await call("translating.taken_back", { name: chosen.name, content });
    if (old && taken.done < old.done) {
      const why = `The project has ${old.words}. This file has only ${taken.words}.`;
      if (!(await ask(`Replace ${file}?`, h("p", {}, why), ["Replace"]))) return null;
    }
    write(file, content);
    return h("p", { class: "good" }, `Kept as ${file}: ${taken.words}.`);
  }

  async function refresh() {
    /** @type {State[]} */
    const states = await call("translating.languages");
    const rows = states.map(({ code, name, words }) => {
      const about = h(
        "div",
        { class: "grow" },
        h("span", { lang: code }, name),
        h("p", { class: "hint" }, words),
      );
      const button = h("button", { onclick: () => result.of(() => send(code)) }, `Download ${code}.po`);
      return h("li", { class: "row" }, about, button);
    });
    fill(list, rows);
  }

  const chooser = h("input", { type: "file", accept: ".po", hidden: true });
  chooser.addEventListener("change", async () => {
    const chosen = chooser.files?.[0];
    if (chosen) await result.of(() => takeBack(chosen), { isLinked: false });
    chooser.value = "";
  });
  const element = part(
    "In other languages",
    "A PO file lists every text. A translator fills it in with Poedit, Weblate or any text editor.",
    list,
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => result.of(add) }, "New language…"),
      h("button", { onclick: () => chooser.click() }, "Take back a PO file…"),
      chooser,
    ),
    result.element,
  );
  return { element, refresh };
}
