// Shows a text file. Each file has a view of its own, so its history and scroll outlast a look at another.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { fill, h } from "./dom.js";
import { on } from "./events.js";
import { project, textOf, write } from "./project.js";

/** @type {Map<string, EditorView>} */
const views = new Map();
let isCatchingUp = false;

on("change", ({ file, by }) => {
  const view = views.get(file);
  if (!view || by === view) return;
  if (!project.files.has(file)) return views.delete(file);
  isCatchingUp = true;
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: textOf(file) } });
  isCatchingUp = false;
});

/**
 * @param {HTMLElement} within @param {import("./events.js").Events["open"]} place
 * @param {HTMLElement[]} [buttons] For its toolbar.
 */
export function show(within, place, buttons = []) {
  const { file } = place;
  const extensions = [
    history(),
    lineNumbers(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.theme({ "&": { flex: "1", minHeight: "0" } }),
    EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state, view }) => {
      if (docChanged && !isCatchingUp) write(file, state.doc.toString(), view);
    }),
  ];
  const view = views.get(file) ?? new EditorView({ doc: textOf(file), extensions });
  views.set(file, view);
  fill(within, h("div", { class: "toolbar" }, h("h2", {}, file), buttons), view.dom);
  if (!("line" in place)) return;
  const line = view.state.doc.line(Math.min(place.line, view.state.doc.lines));
  const [anchor, head] = [place.start ?? line.from, place.end ?? line.to];
  view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
  view.focus();
}
