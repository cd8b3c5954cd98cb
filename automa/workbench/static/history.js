// Shows the earlier versions of the open project, and restores them.
import { isText } from "./documents.js";
import { ask, fill, h } from "./dom.js";
import { emit } from "./events.js";
import { filesOf, keeping } from "./keeping.js";
import { isPicture, pictureOf } from "./picture.js";
import { project, write } from "./project.js";
import { when } from "./times.js";

/** @import { Bytes, Entry, Version } from "./store.js" */

export function showHistory() {
  const { versions, files } = keeping.stored;
  if (!versions.length)
    return ask("History", h("p", {}, "Earlier versions will be here once you have edited something."), []);
  const labels = versions.map((version, at) => {
    const change = nextChange(version.files, at ? versions[at - 1].files : files);
    return h("option", {}, `${when(version.edited)}${change}`);
  });
  const shown = h("div", { class: "stack" });
  const choice = h("select", { onchange: () => show() }, labels);
  async function show() {
    const at = choice.selectedIndex;
    const differences = await differencesFrom(versions[at]);
    if (at === choice.selectedIndex) showVersion(shown, differences);
  }
  show();
  return ask(
    "History",
    h("div", { id: "history", class: "stack" }, h("label", {}, "Version", choice), shown),
    [],
  );
}

/** @param {Entry[]} files @param {Entry[]} later */
function nextChange(files, later) {
  const [keys, paths] = [new Set(later.map(({ key }) => key)), new Set(later.map(({ path }) => path))];
  const removed = files.find(({ path }) => !paths.has(path));
  const changed = removed ?? files.find(({ key }) => !keys.has(key));
  return changed ? `, before ${changed.path} was ${removed ? "removed" : "changed"}` : "";
}

/** What to write to get the version back. @param {Version} version */
async function differencesFrom({ files }) {
  const present = new Set(keeping.stored.files.map(({ key }) => key));
  /** @type {[string, Bytes | null][]} */
  const found = [...(await filesOf(files.filter(({ key }) => !present.has(key))))].filter(([path, bytes]) => {
    const now = project.files.get(path);
    return now?.length !== bytes.length || bytes.some((byte, at) => byte !== now[at]);
  });
  for (const path of project.files.keys())
    if (!files.some((each) => each.path === path)) found.push([path, null]);
  return found;
}

/** @param {HTMLElement} within @param {[string, Bytes | null][]} differences */
function showVersion(within, differences) {
  if (!differences.length) return fill(within, h("p", {}, "This version is the same as the present one."));
  /** @param {string} label @param {[string, Bytes | null][]} files */
  function restoring(label, files) {
    function onclick() {
      for (const [path, bytes] of files) write(path, bytes);
      within.closest("dialog")?.close();
      if (files[0][1]) emit("open", { file: files[0][0] });
    }
    return h("button", { type: "button", onclick }, label);
  }
  const rows = differences.map(([path, bytes], at) => {
    if (!bytes) return h("p", {}, h("code", {}, path), " was not there yet");
    const summary = h(
      "summary",
      {},
      h("code", {}, path),
      project.files.has(path) ? " differs" : " is removed",
    );
    const restore = restoring("Restore this file", [[path, bytes]]);
    return h("details", { open: at === 0 }, summary, contentOf(path, bytes), restore);
  });
  const hint = h("p", { class: "hint grow" }, "What a restore replaces is kept as a version too.");
  fill(within, rows, h("div", { class: "row" }, restoring("Restore the whole version", differences), hint));
}

/** @param {string} path @param {Bytes} bytes */
function contentOf(path, bytes) {
  if (isPicture(path)) return pictureOf(path, bytes);
  if (!isText(bytes)) return h("p", { class: "hint" }, "This kind of file cannot be shown here.");
  return h("pre", { class: "card", tabindex: 0 }, new TextDecoder().decode(bytes));
}
