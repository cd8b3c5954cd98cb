"""The compiler leaves out the checks that cannot fail. Here is each at its edge, and one step beyond."""

import pytest

from dsl.diagnostics import RulesError
from dsl.model import nodes
from interpreter.codegen.analysis import Analysis
from interpreter.codegen.call_graph import CallGraph
from interpreter.runtime.machine import total_score
from tests.support import rules_of
from tests.test_codegen import played, simulated

GAME = 'game:\n  tell "On"'
LARGEST = 10**15


def outcome(text):
    """The score or the error, which must be the same with events and without."""
    found = []
    for play in (lambda: played(text).machine, lambda: simulated(text)):
        try:
            found.append(total_score(play().state))
        except RulesError as error:
            found.append(error.diagnostics[0].message)
    assert found[0] == found[1]
    return found[0]


def analysis_of(text):
    return Analysis(rules_of(text).ruleset)


def value_of(analysis, define):
    return analysis.ruleset.names[define].node.value


# ---- Ranges

SOURCES = {
    "conditional": "N if on else 3",
    "otherwise": "3 if not on else N",
    "var": "ranged",
    "define": "fixed",
    "parameter": "same(N)",
    "choice": "best",
    "let": "kept",
    "loop": "each",
    "comprehension": "max([n for n in [N]])",
    "first": "first([N, 3])",
    "first few": "min(first(1, [N, 3]))",
    "last few": "min(last(1, [3, N]))",
    "random": "random([N])",
    "rotated": "min(first(1, rotated([3, N], N)))",
    "reordered": "min(last(1, reversed(distinct([N, 3]))))",
    "sorted": "max(sorted(shuffled([N])))",
    "ends": "min(LOW..HIGH) if LOW < 3 else max(LOW..HIGH)",
}
NARROWED = """
    var on = yes
    var ranged: number within LOW..HIGH = N
    define fixed = N
    define same(n: number) = n
    choice best of n from [N]:
      prefer highest n
    game:
      let kept = N
      for each in [N]:
        let narrow: number within 0..TOP = SOURCE
        score "It" = narrow
"""


def narrowed(source, number, top=6):
    text = NARROWED.replace("SOURCE", source).replace("N", str(number)).replace("TOP", str(top))
    return text.replace("LOW", str(min(number, 3))).replace("HIGH", str(max(number, 3)))


@pytest.mark.parametrize("source", SOURCES)
def test_a_number_keeps_to_its_range(source):
    assert [outcome(narrowed(SOURCES[source], number)) for number in (0, 6)] == [0, 6]
    for number in (-1, 7):
        assert f"{number}" in outcome(narrowed(SOURCES[source], number))


@pytest.mark.parametrize(("number", "is_checked"), [(-1, True), (0, False), (6, False), (7, True)])
def test_only_what_may_be_outside_is_checked(number, is_checked):
    analysis = analysis_of(narrowed("N if on else 3", number))
    (value,) = analysis.facts.written.of(nodes.Conditional)
    assert (analysis.guard(value) is not None) == is_checked


@pytest.mark.parametrize("top", [999, 1000])
def test_a_long_range_has_the_same_ends(top):
    found = [outcome(narrowed("kept + ranged - ranged", number, top)) for number in (-1, 0, top, top + 1)]
    assert found[1:3] == [0, top]
    assert all("out of range" in each for each in (found[0], found[3]))


@pytest.mark.parametrize(
    "rules",
    [
        "game:\n  let n = 6\n  n += 1\n  let narrow: number within 0..6 = n",
        "define n = 6\nmodule more:\n  replace n = 7\ngame:\n  let narrow: number within 0..6 = n",
        "define f(n: number): number within 0..6 = n\nvar v = 7\ngame:\n  let a = f(6)\n  let b = f(v)",
        "var on = yes\ngame:\n  let narrow: list of number within 0..6 = [n for n in 0..7 if on]",
        "var on = no\ngame:\n  let narrow: number within 0..6 = 6 if on else none",
    ],
    ids=["assigned", "replaced", "another call", "an item", "none"],
)
def test_a_value_that_comes_another_way_is_checked(rules):
    assert "out of range" in outcome(rules) or "`none`" in outcome(rules)


# ---- Clamps, of which a step in a known direction needs only one

CHANGED = 'var on = yes\nvar v: {type} = {start}\ngame:\n  v {sign} {by}\n  score "It" = v'


@pytest.mark.parametrize("by", ["{} if on else 0", "{}"])
@pytest.mark.parametrize(
    ("start", "sign", "step", "kept"),
    [
        *[(5, "+=", 1, 6), (6, "+=", 1, 6), (1, "+=", -1, 0), (0, "+=", -1, 0)],
        *[(1, "-=", 1, 0), (0, "-=", 1, 0), (5, "-=", -1, 6), (6, "-=", -1, 6)],
        *[(3, "=", -1, 0), (3, "=", 0, 0), (3, "=", 6, 6), (3, "=", 7, 6)],
    ],
)
def test_a_var_stops_at_both_ends(start, sign, step, kept, by):
    assert (
        outcome(CHANGED.format(type="number within 0..6", start=start, sign=sign, by=by.format(step))) == kept
    )


@pytest.mark.parametrize(
    ("sign", "step", "way"), [("+=", 1, 1), ("+=", -1, -1), ("-=", 1, -1), ("-=", -1, 1)]
)
def test_a_number_keeps_to_the_limit(sign, step, way):
    def from_(start):
        return outcome(CHANGED.format(type="number", start=way * start, sign=sign, by=f"{step} if on else 0"))

    assert from_(LARGEST - 1) == way * LARGEST
    assert "too large" in from_(LARGEST)


# ---- Sizes. Without events, a text that cannot fail is not worked out.


@pytest.mark.parametrize(
    ("items", "most"),
    [
        ("1..N", 100_000),
        ("[a for a in 1..N]", 100_000),
        ("[a for a in 1..11 for b in 1..N]", 9090),  # 9091 make 100,001
        ("(1..few) + (2..N)", 100_000),
        ("[Box(Bag(few)) for a in 1..N]", 33_333),  # each counts with the two fields in it
    ],
)
def test_a_list_keeps_to_the_limit(items, most):
    rules = f'type Bag:\n  n: number\ntype Box:\n  bag: Bag\nvar few = 1\ngame:\n  tell "{{count({items})}}"'
    assert outcome(rules.replace("N", str(most))) == 0
    assert "too large" in outcome(rules.replace("N", str(most + 1)))


def test_a_text_keeps_to_the_limit():
    rules = f'var on = yes\ndefine part = "{"x" * 1000}" if on else ""\ngame:\n  tell "{"{part}" * 100}MORE"'
    assert outcome(rules.replace("MORE", "")) == 0
    assert "too large" in outcome(rules.replace("MORE", "x"))


@pytest.mark.parametrize(
    ("value", "widest"),
    [
        ("low", "-1000000000000000"),
        ("colour", "yellow"),
        ("nobody", "none"),
        ('"seven" if on else "six"', "seven"),
        ('plural(1, "seven", "six")', "seven"),
    ],
)
def test_the_width_of_a_value_is_that_of_its_widest(value, widest):
    declared = "enum Colour: red, yellow\nenum Side: a\nvar colour = red\nvar nobody: optional Side = none"
    analysis = analysis_of(f"{declared}\nvar low = 0\nvar on = yes\ndefine shown = {value}\n{GAME}")
    assert analysis.width(value_of(analysis, "shown")) == len(widest)


@pytest.mark.parametrize(
    ("items", "is_short", "is_small"),
    [
        ("1..100", True, True),
        ("0..100", False, False),
        (f'["{"x" * 99}"]', True, True),
        (f'["{"x" * 100}"]', True, False),
    ],
    ids=["100 items", "101 items", "99 characters", "100 characters"],
)
def test_the_lists_that_cost_no_steps(items, is_short, is_small):
    analysis = analysis_of(f"define items = {items}\n{GAME}")
    value = value_of(analysis, "items")
    assert (analysis.is_short(value), analysis.is_small(value)) == (is_short, is_small)


# ---- Steps and depth


def graph_and_rule(text):
    analysis = analysis_of(text)
    return CallGraph(analysis), analysis.ruleset.names["rule"]


@pytest.mark.parametrize(
    ("size", "counts", "checks"),
    [(30, False, False), (31, True, False), (400, True, False), (401, True, True)],
)
def test_a_rule_is_held_to_the_limits_by_its_size_with_those_that_it_calls(size, counts, checks):
    ones = " + ".join("1" * (size - 2))  # with the sum itself, and the call
    graph, rule = graph_and_rule(f"define part = {ones}\ndefine rule = part\n{GAME}")
    assert (graph.counts_steps(rule), graph.checks_limits(rule)) == (counts, checks)


@pytest.mark.parametrize(("length", "checks"), [(30, False), (31, True)])
def test_a_long_chain_of_calls_makes_every_rule_count(length, checks):
    chain = "".join(f"define d{n} = d{n + 1}\n" for n in range(1, length))
    graph, rule = graph_and_rule(f"{chain}define d{length} = 1\ndefine rule = 1\n{GAME}")
    assert graph.checks_limits(rule) == checks


@pytest.mark.parametrize("line", ['wait "On"', "do held", "steps.step += 1"])
def test_a_rule_that_may_run_any_other_is_held_to_the_limits(line):
    declared = "track steps:\n  | step |\n  | 0 |\naction rest:\n  done\nvar held: action = rest"
    graph, rule = graph_and_rule(f"{declared}\naction rule:\n  {line}\ngame:\n  while yes:\n    do rule")
    assert graph.checks_limits(rule)


@pytest.mark.parametrize(
    ("loop", "rest", "is_rare"),
    [
        ("for n in 1..16662", 'tell "Done"', True),  # 11 nodes, and 3 for each of 16,663 runs, are 50,000
        ("for n in 1..16663", "", False),  # 9, and 3 for each of 16,664, are 50,001
        ("repeat 1", "", False),
        ("while no", "", False),
    ],
)
def test_rules_are_rare_while_they_can_do_little_in_all(loop, rest, is_rare):
    graph, rule = graph_and_rule(f"action rule:\n  done\ngame:\n  {loop}:\n    do rule\n  {rest}")
    assert graph.is_rare(rule) == is_rare
