// Marks problems, and what no test has reached, in the text and beside it.
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";
import { h, withCode } from "./dom.js";
import { on } from "./events.js";
import { apply, current, fixOf } from "./texts.js";

/** @import { Text } from "@codemirror/state" */
/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { Place, Problem } from "./events.js" */

const UNREACHED = Decoration.mark({ class: "unreached", attributes: { title: "No test reaches this" } });
const BESIDE = new (class extends GutterMarker {
  elementClass = "unreached";
})();
/** @type {import("@codemirror/state").StateEffectType<Place[]>} */
const setUnreached = StateEffect.define();
/** What each view was last given. To give it again would close a tooltip. @type {WeakMap<EditorView, string>} */
let given = new WeakMap();

/** Without a start, a place is its line. @param {Text} doc @param {Place} place */
export function rangeOf(doc, { line, start, end }) {
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  if (start === undefined) return { from: to - text.trimStart().length, to };
  return { from: Math.min(start, doc.length), to: Math.min(end ?? Math.max(start, from), doc.length) };
}

const unreached = StateField.define({
  create: () => ({
    text: Decoration.none,
    gutter: RangeSet.of(/** @type {ReturnType<GutterMarker["range"]>[]} */ ([])),
  }),
  update(marks, { effects, docChanged, newDoc }) {
    const places = docChanged ? [] : effects.find((each) => each.is(setUnreached))?.value;
    if (!places) return marks;
    const ranges = /** @type {Place[]} */ (places)
      .map((each) => rangeOf(newDoc, each))
      .filter(({ from, to }) => from < to);
    return {
      text: Decoration.set(
        ranges.map(({ from, to }) => UNREACHED.range(from, to)),
        true,
      ),
      gutter: RangeSet.of(
        ranges.map(({ from }) => BESIDE.range(newDoc.lineAt(from).from)),
        true,
      ),
    };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ text }) => text),
    gutterLineClass.from(field, ({ gutter }) => gutter),
  ],
});

export const marks = [lintGutter(), unreached];

/** @param {Map<string, EditorView>} views By file. */
export function keepMarked(views) {
  const markAll = () => views.forEach(mark);
  on("problems", markAll);
  on("unreached", markAll);
  on("change", () => {
    given = new WeakMap();
    for (const view of views.values()) {
      if (view.state.field(unreached).text.size) view.dispatch({ effects: setUnreached.of([]) });
    }
  });
}

/** After an edit, the marks that a view has move along with its text. @param {EditorView} view @param {string} file */
export function mark(view, file) {
  const found = current.problems?.filter(({ place }) => place.file === file);
  const places = current.unreached.filter((place) => place.file === file);
  const key = JSON.stringify([found, places]);
  if (given.get(view) === key) return;
  given.set(view, key);
  const diagnostics = found?.map((each) => diagnosticOf(view.state.doc, each));
  view.dispatch(
    { effects: setUnreached.of(places) },
    diagnostics ? setDiagnostics(view.state, diagnostics) : {},
  );
}

/** @param {Text} doc @param {Problem} problem @returns {Diagnostic} */
function diagnosticOf(doc, problem) {
  const [{ severity, message, hint, place }, fix] = [problem, fixOf(problem)];
  return {
    ...rangeOf(doc, place),
    severity: severity === "note" ? "info" : severity,
    message,
    renderMessage: () => h("div", {}, withCode(message), hint && h("p", { class: "hint" }, withCode(hint))),
    actions: fix ? [{ name: fix.title.replaceAll("`", ""), apply: () => apply(fix) }] : [],
  };
}
