// Shows a text file. Each file has a view of its own, so its history and scroll outlast a look at another.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { assistance, format, goToDefinition, remark, rename, say } from "./assistance.js";
import { fill, h } from "./dom.js";
import { on } from "./events.js";
import { keepMarked, mark, marks, rangeOf } from "./marks.js";
import { project } from "./project.js";
import { readText, writeText } from "./texts.js";
import { blocks, comments, rules, wrapping } from "./typing.js";

/** @import { Text } from "@codemirror/state" */
/** @import { Events } from "./events.js" */

const RULES = /\.automa$/i;
/** @type {Map<string, EditorView>} */
const views = new Map();
/** A browser forgets these when an element leaves the page. @type {WeakMap<EditorView, number>} */
const scrolls = new WeakMap();
const fromElsewhere = Annotation.define();
let hasToldOfTab = false;

on("change", ({ file, by }) => {
  const view = views.get(file);
  if (!view || by === view) return;
  const text = project.files.has(file) ? readText(file) : undefined;
  if (text !== undefined) return catchUp(view, text);
  views.delete(file);
  view.destroy();
});
keepMarked(views);

/** @param {HTMLElement} within @param {Events["open"]} place @param {HTMLElement[]} [buttons] For its toolbar. */
export function show(within, place, buttons = []) {
  const { file } = place;
  const view = views.get(file) ?? create(file);
  if (view.dom.parentNode !== within) {
    fill(remark);
    fill(
      within,
      h("div", { class: "toolbar writing" }, h("h2", {}, file), tools(file, view), buttons),
      view.dom,
    );
    view.dom.append(remark);
    view.scrollDOM.scrollTo({ top: scrolls.get(view) ?? 0 });
  }
  if (!("line" in place)) return;
  const { from, to } = rangeOf(view.state.doc, place);
  view.dispatch({
    selection: { anchor: to, head: from },
    effects: EditorView.scrollIntoView(from, { y: "center" }),
  });
  view.focus();
}

/** @param {string} file */
function create(file) {
  const extensions = [
    RULES.test(file) ? [assistance(file), rules] : [],
    /\.(automa|ya?ml|po)$/i.test(file) ? [comments, blocks] : [],
    [marks, lineNumbers(), highlightActiveLineGutter(), highlightSpecialChars(), wrapping, history()],
    search({ top: true }),
    keymap.of([
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      { key: "Tab", run: indent, shift: indentLess },
    ]),
    EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
    EditorView.updateListener.of(({ transactions, state, view }) => {
      const isTyped = transactions.some((each) => each.docChanged && !each.annotation(fromElsewhere));
      if (isTyped) writeText(file, state.doc.toString(), view);
    }),
  ];
  const view = new EditorView({ doc: readText(file), extensions });
  view.scrollDOM.addEventListener(
    "scroll",
    () => view.dom.isConnected && scrolls.set(view, view.scrollDOM.scrollTop),
  );
  keepCursorInSight(view);
  views.set(file, view);
  mark(view, file);
  return view;
}

/** The list of problems grows while one types, and must not cover that line. @param {EditorView} view */
function keepCursorInSight(view) {
  let height = 0;
  new ResizeObserver(() => {
    const [{ scrollTop, clientHeight }, { head }] = [view.scrollDOM, view.state.selection.main];
    const below = view.lineBlockAt(head).top - scrollTop;
    if (view.hasFocus && below >= 0 && below < height) view.dispatch({ scrollIntoView: true });
    height = clientHeight;
  }).observe(view.scrollDOM);
}

/** @param {EditorView} view */
function indent(view) {
  if (!hasToldOfTab) say("Tab indents. To leave the editor, press Esc and then Tab.");
  hasToldOfTab = true;
  return indentMore(view);
}

/** @param {string} file @param {EditorView} view */
function tools(file, view) {
  /** @param {string} label @param {string} title @param {(view: EditorView) => unknown} action */
  function button(label, title, action) {
    const onclick = () => {
      view.focus();
      action(view);
    };
    return h("button", { class: "plain", title, onclick }, label);
  }
  const forRules = [
    button("Definition", "Go to where this name is declared (F12)", () =>
      goToDefinition(file, view.state.selection.main.head),
    ),
    button("Rename word", "Change this name everywhere (F2)", () => rename(file, view)),
    button("Format", "Tidy the layout (Shift+Alt+F)", () => format(file)),
  ];
  return [
    button("Undo", "Undo (Ctrl+Z)", undo),
    button("Redo", "Redo", redo),
    button("Find", "Find and replace (Ctrl+F)", openSearchPanel),
    ...(RULES.test(file) ? forRules : []),
  ];
}

/** Takes over another part's edit, as one step to undo. @param {EditorView} view @param {string} text */
function catchUp(view, text) {
  const { doc, selection } = view.state;
  const changes = view.state.changes(differences(doc, text));
  if (changes.empty) return;
  // A cursor amid many changed lines keeps its line's number.
  const [cursor, now] = [selection.main.head, changes.apply(doc)];
  const isLost = changes.touchesRange(cursor) === "cover" && now.lines !== doc.lines;
  const anchor = now.line(Math.min(doc.lineAt(cursor).number, now.lines)).to;
  const annotations = [fromElsewhere.of(true), isolateHistory.of("full")];
  view.dispatch({ changes, annotations, ...(isLost && { selection: { anchor }, scrollIntoView: true }) });
}

/** Small ones, so that the cursor and the marks stay in their places. @param {Text} doc @param {string} text */
function differences(doc, text) {
  const lines = text.split("\n");
  if (lines.length !== doc.lines) return difference(0, doc.toString(), text);
  return lines.map((line, at) => difference(doc.line(at + 1).from, doc.line(at + 1).text, line));
}

/** @param {number} offset @param {string} old @param {string} text */
function difference(offset, old, text) {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head += 1;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  return {
    from: offset + head,
    to: offset + old.length - tail,
    insert: text.slice(head, text.length - tail),
  };
}
