// The tab Tests: the project's own tests, and what they leave unreached.
import { counted, excuse, follow, linkTo, manualLink } from "./checking.js";
import { fill, h, withCode } from "./dom.js";
import { steps } from "./engine.js";
import { emit, on } from "./events.js";

/**
 * @import { Place, Problem } from "./events.js"
 * @typedef {{ title: string, place: Place, failure: Problem | null, line: Place | null }} Outcome
 * @typedef {{ heading: string, reached: number, total: number, missed: { label: string, place: Place }[] }} Group
 * @typedef {{ percentage: number, groups: Group[] }} Coverage
 */

const EXAMPLE = `test "a ship costs 3":
  given coins = 4
  expect do buy
  expect coins == 1`;

const status = h("p", { role: "status", class: "grow" });
const trouble = h("div", { class: "trouble" });
const results = h("div", { class: "stack padded results" });
let [runs, isStopped] = [0, false];

/** @param {HTMLElement} panel */
export function mount(panel) {
  const button = h("button", { onclick: run }, "Run the tests");
  fill(panel, h("div", { class: "toolbar row" }, status, button), trouble, results);
  on("stopped", () => {
    isStopped = true;
  });
  on("change", () => {
    [runs, isStopped] = [runs + 1, false];
  });
  follow(panel, () => (isStopped ? fill(status, "Not run") : run()));
}

async function run() {
  const mine = ++runs;
  /** @type {Outcome[]} */
  const outcomes = [];
  fill(status, "Running…");
  try {
    for await (const step of steps("testing.run")) {
      if (mine !== runs) return;
      if (step.groups) show(outcomes, step);
      else outcomes.push(step);
    }
  } catch (error) {
    if (mine !== runs) return;
    fill(status, "Not run");
    fill(results);
    emit("unreached", []);
    fill(trouble, excuse(error, "The tests cannot run until this is mended"));
  }
}

/** @param {Outcome[]} outcomes @param {Coverage} coverage */
function show(outcomes, coverage) {
  const passed = outcomes.filter((each) => !each.failure);
  const failed = outcomes.length - passed.length;
  const missed = outcomes.length ? coverage.groups.flatMap((group) => group.missed) : [];
  emit(
    "unreached",
    missed.map((each) => each.place),
  );
  fill(trouble);
  if (!outcomes.length) {
    fill(status, "No tests yet");
    fill(results, introduction());
    return;
  }
  const words = failed
    ? `${failed} failed, ${passed.length} passed`
    : `${counted(passed.length, "test")} passed`;
  fill(status, h("strong", { class: failed ? "error" : "good" }, words));
  const links = passed.map((each) => h("li", {}, linkTo(each.place, each.title)));
  const list = h("ul", { class: "passed" }, links);
  fill(
    results,
    outcomes.map(failure),
    passed.length > 0 && fold("Passed", passed.length, list, !failed && passed.length <= 8),
    reached(coverage),
  );
}

/** @param {Outcome} outcome */
const failure = ({ title, place, failure, line }) =>
  failure &&
  h(
    "div",
    { class: "card failure" },
    h("h2", {}, linkTo(place, title)),
    h("p", {}, withCode(failure.message)),
    failure.hint && h("p", { class: "hint" }, withCode(failure.hint)),
    h(
      "p",
      { class: "hint" },
      linkTo(failure.place),
      line && [", while the test was at ", linkTo(line, `line ${line.line}`)],
    ),
  );

/** @param {Coverage} coverage */
function reached({ percentage, groups }) {
  const rows = groups.map(({ heading, reached, total, missed }) => {
    const figure = `${reached} of ${total}`;
    if (!missed.length) return h("p", { class: "complete" }, heading, h("span", { class: "hint" }, figure));
    const items = missed.map(({ label, place }) =>
      h("li", {}, linkTo(place, withCode(label)), " ", h("span", { class: "hint" }, `line ${place.line}`)),
    );
    return fold(heading, figure, h("ul", { class: "missed" }, items), missed.length <= 8);
  });
  return h(
    "div",
    { class: "card coverage" },
    h("h2", {}, `The tests reach ${percentage}% of the rules`),
    h("progress", { max: 100, value: percentage, "aria-label": "Coverage" }),
    percentage < 100 &&
      h("p", { class: "hint" }, "What no test reached is listed here, and marked in the editor."),
    rows,
  );
}

/** What the designer has opened or closed stays so after a run. @type {Map<string, boolean>} */
const folds = new Map();

/** @param {string} name @param {string | number} figure @param {HTMLElement} list @param {boolean} isOpen */
function fold(name, figure, list, isOpen) {
  const onclick = () => folds.set(name, !details.open);
  const summary = h("summary", { onclick }, name, h("span", { class: "hint" }, figure));
  /** @type {HTMLDetailsElement} */
  const details = h("details", { open: folds.get(name) ?? isOpen }, summary, list);
  return details;
}

const introduction = () => [
  h(
    "p",
    {},
    "A test sets up a situation, lets the automa act, and says what should come of it. It tells you when a later edit breaks a rule.",
  ),
  h("p", {}, "Write one beside the rules, like this:"),
  h("pre", { class: "card" }, EXAMPLE),
  h("p", {}, manualLink("testing.md", "Read about tests in the manual")),
];
