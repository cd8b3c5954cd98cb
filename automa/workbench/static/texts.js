// Files as the engine reads them, with Unix line ends and no byte-order mark, and its edits to them.
import { isText } from "./documents.js";
import { call } from "./engine.js";
import { on } from "./events.js";
import { project, write } from "./project.js";

/** @import { Fix, Place, Problem } from "./events.js" */

/** What is known of the texts as they are. @type {{ problems: Problem[] | null, unreached: Place[] }} */
export const current = { problems: null, unreached: [] };
let edits = 0;
/** The fixes that were worked out for the texts as they are. @type {string[]} */
let fixes = [];

on("change", () => {
  edits += 1;
  [current.problems, current.unreached, fixes] = [null, [], []];
});
on("problems", ({ problems, unconfirmed }) => {
  current.problems = [...problems, ...unconfirmed];
  fixes = problems.map(({ fix }) => JSON.stringify(fix));
});
on("unreached", (places) => {
  current.unreached = places;
});

/** Null unless it is text in UTF-8, since an edit would garble any other. @param {string} file */
function stored(file) {
  const bytes = project.files.get(file) ?? new Uint8Array();
  return isText(bytes) ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) : null;
}

/** @param {string} file */
export const readText = (file) =>
  stored(file)
    ?.replace(/^\ufeff+/, "")
    .replace(/\r\r\n|\r\n?/g, "\n");

/** The file keeps its line ends, and the mark that Excel needs. @param {string} file @param {string} text @param {unknown} [by] */
export function writeText(file, text, by) {
  const before = stored(file) ?? "";
  const mark = before.startsWith("\ufeff") ? "\ufeff" : "";
  write(file, mark + (before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text), by);
}

/** Undefined if a file has changed meanwhile. @param {string} task Of tasks/writing.py. @param {object} [given] */
export async function answer(task, given) {
  const asked = edits;
  const value = await call(`writing.${task}`, given);
  return asked === edits ? value : undefined;
}

/** Writes the texts that the task gives, and names their files. @param {string} task @param {object} [given] */
export async function rewrite(task, given) {
  const texts = await answer(task, given);
  if (!texts) throw new Error("The text has changed meanwhile, so nothing was done. Please try again.");
  for (const [file, text] of Object.entries(texts)) writeText(file, text);
  return Object.keys(texts);
}

/** @param {Fix} fix */
export const canApply = (fix) => fixes.includes(JSON.stringify(fix));

/** @param {Fix} fix */
export function apply(fix) {
  const { file, start, end } = fix.span;
  const text = readText(file);
  if (text !== undefined && canApply(fix)) writeText(file, text.slice(0, start) + fix.text + text.slice(end));
}

/** @param {Problem} problem */
export const fixOf = ({ fix }) => (fix && readText(fix.span.file) !== undefined ? fix : null);
