// What the engine adds to the editor: completion, hover, go to definition, rename and format.
import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { ask, fill, h, withCode } from "./dom.js";
import { call, Refusal } from "./engine.js";
import { emit } from "./events.js";
import { project } from "./project.js";
import { answer, rewrite } from "./texts.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @typedef {{ word: string, kind: string, rank: number, signature: string, explanation: string }} Completion */

const REMARK_MS = 6000;
const WORD = /^[\p{L}\p{M}\p{N}_]*$/u;
export const remark = h("p", { class: "remark", role: "status" });
let timer = 0;

/** For a moment, over the foot of the editor. @param {string} words */
export function say(words) {
  fill(remark, withCode(words));
  clearTimeout(timer);
  timer = setTimeout(() => fill(remark), REMARK_MS);
}

/** @param {string} signature @param {string[]} paragraphs */
const description = (signature, ...paragraphs) =>
  h(
    "div",
    { class: "description" },
    h("code", {}, signature),
    paragraphs.map((each) => each && h("p", {}, withCode(each))),
  );

/** CodeMirror keeps an answer only while its word is typed on. @param {string} file @param {CompletionContext} context */
async function complete(file, context) {
  if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\p{M}\p{N}_]*|[^.\d]\./u)) return null;
  /** @type {[{ start: number }, Completion[]] | null} */
  const found = await call("writing.complete", { file, offset: context.pos }).catch(() => null);
  if (!found) return null;
  const options = found[1].map(({ word, kind, rank, signature, explanation }) => ({
    label: word,
    detail: kind === "keyword" ? "" : signature.slice(signature.search(/[:([]|$/)),
    boost: -rank,
    info: explanation ? () => description(signature, explanation) : undefined,
  }));
  return { from: found[0].start, options, validFor: WORD };
}

/** Nothing is chosen at first, so that Enter starts a line. Tab takes the best. @param {EditorView} view */
const acceptBest = (view) =>
  (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** @param {string} file @param {number} offset */
async function hover(file, offset) {
  const found = await answer("hover", { file, offset }).catch(() => null);
  if (!found) return null;
  const [signature, ...rest] = found.text.split("\n\n");
  const create = () => ({ dom: description(signature, ...rest) });
  return { pos: found.span.start, end: found.span.end, above: true, create };
}

/** @param {string} file @param {number} offset */
export async function goToDefinition(file, offset) {
  const place = await answer("definition", { file, offset });
  if (place) emit("open", place);
  else if (place === null) say("Put the cursor on a name that your rules declare.");
}

/** @param {string} file */
export async function format(file) {
  try {
    say((await rewrite("formatted", { file })).length ? "Formatted." : "This file is tidy already.");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(`Mend line ${error.problems[0]?.place.line ?? 1} first: it cannot be read.`);
  }
}

/** @param {string} file @param {EditorView} view */
export async function rename(file, view) {
  const { doc, selection } = view.state;
  const word = view.state.wordAt(selection.main.from);
  if (!word) return say("Put the cursor on the name that you want to change.");
  const old = doc.sliceString(word.from, word.to);
  const input = h("input", { value: old, required: true, autocapitalize: "off", spellcheck: "false" });
  const cause = h("p", { class: "error", role: "alert" });
  const hint = h("p", { class: "hint" }, "It changes wherever the rules, cards and tables use it.");
  if ([...project.files.keys()].some((each) => each.endsWith(".po")))
    hint.append(" Texts that show it will need their translations brought up to date.");
  input.select();
  while (await ask(`Rename ${old}`, [h("label", {}, "New name", input), hint, cause], ["Rename"])) {
    if (view.state.doc !== doc) return say("The text has changed meanwhile. Please try again.");
    try {
      const files = await rewrite("renamed", { file, offset: word.from, name: input.value.trim() });
      return say(files.length ? `Renamed in ${files.sort().join(", ")}.` : "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(cause, withCode(error.problems[0]?.message ?? error.message));
    }
  }
}

/** @param {string} file */
export function assistance(file) {
  /** @param {(view: EditorView) => unknown} action @returns {(view: EditorView) => boolean} */
  const command = (action) => (view) => Boolean(action(view));
  return [
    autocompletion({
      override: [(context) => complete(file, context)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    hoverTooltip((_, offset) => hover(file, offset), { hideOnChange: true }),
    keymap.of([
      { key: "Tab", run: acceptBest },
      { key: "F12", run: command(({ state }) => goToDefinition(file, state.selection.main.head)) },
      { key: "F2", run: command((view) => rename(file, view)) },
      { key: "Shift-Alt-f", run: command(() => format(file)) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = (event.ctrlKey || event.metaKey) && !event.button ? view.posAtCoords(event) : null;
        return offset !== null && Boolean(goToDefinition(file, offset));
      },
    }),
  ];
}
