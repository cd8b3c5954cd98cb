// The list of problems under the open file.
import { fill, h, withCode } from "./dom.js";
import { emit, on } from "./events.js";
import { apply, canApply, fixOf, readText, rewrite, writeText } from "./texts.js";

/** @import { Fix, Problem } from "./events.js" */

const TESTS = "tests.automa";
const SEVERITIES = ["error", "warning", "note"];
/** The buttons of the fixes in the list. @type {Map<HTMLButtonElement, Fix>} */
const fixButtons = new Map();

/** @param {HTMLElement} within */
export function startProblems(within) {
  const verdict = h("h2", { "aria-live": "polite" }, "Not checked yet.");
  const activity = h("span", { class: "hint grow activity" }, "Checking…");
  const fixAll = h("button", { hidden: true, onclick: () => rewrite("fixed") }, "Fix all");
  fixAll.title = "Mend the errors whose fix is certain";
  const list = h("ul");
  let drawn = "";
  fill(within, h("div", { class: "row verdict" }, verdict, activity, fixAll), list);

  on("problems", ({ problems, unconfirmed, verdict: words }) => {
    const all = [...problems, ...unconfirmed].sort(inOrder);
    if (verdict.textContent !== words) fill(verdict, words);
    verdict.className = all.length ? "" : "good";
    fixAll.hidden = !all.some(({ fix, severity }) => fix?.is_certain && severity === "error");
    // Most stages find nothing new, and must not take a button from under the pointer.
    if (drawn !== JSON.stringify(all)) {
      drawn = JSON.stringify(all);
      fixButtons.clear();
      fill(list, all.map(item));
    }
    enableFixes();
  });
  on("change", () => {
    fill(activity, "Checking…");
    enableFixes();
  });
  on("linted", () => fill(activity));
  on(
    "stopped",
    () => activity.textContent && fill(activity, "The check was stopped. It starts again when you edit."),
  );
}

/** @param {Problem} one @param {Problem} other */
const inOrder = (one, other) =>
  SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) ||
  one.place.file.localeCompare(other.place.file) ||
  one.place.start - other.place.start;

function enableFixes() {
  for (const [button, fix] of fixButtons) button.disabled = !canApply(fix);
}

/** @param {Problem} problem */
function item(problem) {
  const [{ code, severity, message, hint, place, replay }, fix] = [problem, fixOf(problem)];
  const where = h("span", { class: "hint" }, `${place.file}, line ${place.line}`);
  const go = h(
    "button",
    { class: "link message", onclick: () => emit("open", place) },
    withCode(message),
    " ",
    where,
  );
  const explain = {
    class: "link code",
    title: "Read about this problem",
    onclick: () => emit("manual", `codes/${code}.md`),
  };
  const test = replay?.test;
  const actions = [
    fix && fixButton(fix),
    replay && h("button", { onclick: () => emit("replay", problem) }, "Show in Play"),
    test && h("button", { onclick: () => keepAsTest(test) }, "Keep as a test"),
  ];
  const notes = [hint, replay?.way].map((each) => each && h("p", { class: "hint" }, withCode(each)));
  return h(
    "li",
    {},
    h("strong", { class: severity }, severity),
    h("div", {}, go, h("div", { class: "row" }, notes, actions)),
    code && h("button", explain, code),
  );
}

/** @param {Fix} fix */
function fixButton(fix) {
  const onclick = () => {
    apply(fix);
    emit("open", { ...fix.span, end: fix.span.start + fix.text.length });
  };
  const button = h("button", { class: "fix", onclick }, withCode(fix.title));
  fixButtons.set(button, fix);
  return button;
}

/** @param {string} test */
function keepAsTest(test) {
  let text = readText(TESTS);
  if (text === undefined) return emit("open", { file: TESTS });
  if (!text.includes(test.trim())) {
    text = `${text.trim() && `${text.trimEnd()}\n\n`}${test.trim()}\n`;
    writeText(TESTS, text);
  }
  emit("open", { file: TESTS, line: text.slice(0, text.indexOf(test.trim())).split("\n").length });
}
