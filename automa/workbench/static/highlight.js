// Colours rules, by running the lexer that is generated from the grammar.
import { h } from "./dom.js";
import { RULES } from "./lexer.js";

const LONGEST_LINE = 2000;
const UNCOLOURED = ["name", "text", "whitespace"];
const STATES = Object.fromEntries(
  Object.entries(RULES).map(([state, rules]) => [
    state,
    rules.map(([pattern, kinds, states]) => ({ pattern: new RegExp(pattern, "y"), kinds, states })),
  ]),
);

/** The parts that have a colour. No line depends on another. @param {string} line */
export function* tokens(line) {
  const stack = ["root"];
  let from = 0;
  while (from < Math.min(line.length, LONGEST_LINE)) {
    const { parts, kinds, states } = matchAt(line, from, stack[stack.length - 1]);
    for (const [at, { length }] of parts.entries()) {
      if (length && !UNCOLOURED.includes(kinds[at])) yield { from, to: from + length, kind: kinds[at] };
      from += length;
    }
    for (const state of states) state === "#pop" ? stack.pop() : stack.push(state);
  }
}

/** @param {string} line @param {number} at @param {string} state */
function matchAt(line, at, state) {
  for (const { pattern, kinds, states } of STATES[state]) {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) return { parts: kinds.length > 1 ? match.slice(1) : [match[0]], kinds, states };
  }
  return { parts: [line[at]], kinds: ["text"], states: [] };
}

/** @param {string} text @returns {Node[]} */
export function highlighted(text) {
  const nodes = [];
  for (const line of text.split(/(?<=\n)/)) {
    let done = 0;
    for (const { from, to, kind } of tokens(line.replace("\n", ""))) {
      nodes.push(
        new Text(line.slice(done, from)),
        h("span", { class: `token-${kind}` }, line.slice(from, to)),
      );
      done = to;
    }
    nodes.push(new Text(line.slice(done)));
  }
  return nodes;
}
