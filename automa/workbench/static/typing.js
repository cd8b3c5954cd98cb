// How text looks and behaves as it is typed: colours, indents and brackets.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { bracketMatching, indentService } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { tokens } from "./highlight.js";

/** @import { Line, Range } from "@codemirror/state" */

const DEEPEST_HANG = 24;

/** @param {(line: Line) => Range<Decoration>[]} decorate */
function inVisibleLines(decorate) {
  /** @param {EditorView} view */
  const draw = ({ viewportLineBlocks, state }) =>
    Decoration.set(
      viewportLineBlocks.flatMap(({ from }) => decorate(state.doc.lineAt(from))),
      true,
    );
  return ViewPlugin.define(
    (view) => ({
      drawn: draw(view),
      update(update) {
        if (update.docChanged || update.viewportChanged) this.drawn = draw(update.view);
      },
    }),
    { decorations: ({ drawn }) => drawn },
  );
}

/** A line that wraps goes on to the right of its start, so that blocks keep their shape. */
export const wrapping = [
  EditorView.lineWrapping,
  inVisibleLines(({ from, text }) => {
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/) + 4, DEEPEST_HANG)}ch`;
    return [Decoration.line({ attributes: { style } }).range(from)];
  }),
];

export const comments = EditorState.languageData.of(() => [
  { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", "{", '"'], before: ')]}:,"' } },
]);

export const blocks = indentService.of((context, at) => {
  if (context.simulatedBreak === null) return null;
  const { text } = context.lineAt(at, -1);
  const last = [...tokens(text)].findLast(({ kind }) => kind !== "single");
  const opens = last?.kind === "punctuation" && /^:\s*(#.*)?$/.test(text.slice(last.from));
  return context.lineIndent(at, -1) + (opens ? context.unit : 0);
});

/** The colon of an `else` typed inside an `if` moves it out, to line up with that `if`. */
const liningUp = EditorView.inputHandler.of((view, from, to, typed) => {
  const line = view.state.doc.lineAt(from);
  if (typed !== ":" || from !== line.to || !/^ +else( if .+)?$/.test(line.text)) return false;
  /** @param {string} text */
  const depth = (text) => text.search(/[^ ]/);
  const own = depth(line.text);
  const above = [...view.state.doc.iterLines(1, line.number)].filter((text) => /^ *[^ #]/.test(text));
  const before = above.findLast((text) => depth(text) <= own) ?? "";
  const parent = above.findLast((text) => depth(text) < own) ?? "";
  const IF = /^ *(else )?if\b/;
  if (IF.test(before) || !IF.test(parent)) return false;
  view.dispatch({
    changes: [
      { from: line.from + depth(parent), to: line.from + own },
      { from, to, insert: typed },
    ],
    selection: { anchor: from - own + depth(parent) + 1 },
    userEvent: "input.type",
  });
  return true;
});

export const rules = [
  liningUp,
  inVisibleLines((line) =>
    [...tokens(line.text)].map(({ from, to, kind }) =>
      Decoration.mark({ class: `token-${kind}` }).range(line.from + from, line.from + to),
    ),
  ),
  bracketMatching(),
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
];
