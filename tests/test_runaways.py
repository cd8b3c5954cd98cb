"""Whatever work a game does counts towards a limit, so that an endless one is soon refused."""

import json

import pytest

from dsl import limits
from dsl.diagnostics import RulesError
from interpreter.playthrough import Playthrough, assumed
from tests.support import automa, rules_of, write_rules

BIG = "var big = 1..4000\nvar n = 0\n"
RECORDS = "type R:\n  xs: list of number\nvar a = R(1..4000)\nvar b = R(1..4000)\n"
CARDS = "type C:\n  x: number = 0\ncards cs of C:\n" + "".join(f"  {id}:\n" for id in range(1, 1001))
CARDS += "pile deck of C\n"
GRAPH = """var n = 0
graph g of p from 1..60:
  joins other in [q for q in 1..60 if q != p]
  blocked when p + other == n
"""
EVENTS = "".join(f'event e{i} "E":\n  assume no\n  done\n' for i in range(100))

# Each has its declarations, its setup, a piece of work, and the least that this may cost.
WORK = {
    "a graph's blocked edges": (GRAPH, "n = 0", "n += 1\nlet near = reach(g, 1, 1)", 60 * 59),
    "comparing records": (RECORDS, "a = a", "let same = a == b", 400),
    "assigning an equal list": (BIG, "let copy = 1..4000", "big = copy\nbig = [x for x in copy]", 4000),
    "finding a card": (CARDS, "put cs on deck", "put deck.bottom on deck", 200),
    "copying a pile": (CARDS, "put cs on deck", "let cards = deck", 60),
    "an outline": ("action a: done\n", "do a", "outline a", 100),
    "a list of numbers": ("var n = 4000\n", "n = 4000", "let all = 1..n", 4000),
    "offering events": (EVENTS, "let x = 0", 'wait "x"', 800),
}


def played(text):
    rules = rules_of(text)
    return Playthrough(rules.program, rules.resolve_options({}), 0).run(lambda _, prompt: assumed(prompt))


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 100_000)


@pytest.mark.parametrize("kind", WORK)
def test_work_costs_steps(kind):
    declared, setup, work, least = WORK[kind]
    body = work.replace("\n", "\n    ")
    left = [played(f"{declared}game:\n  {setup}\n  repeat {n}:\n    {body}\n").machine.steps for n in (1, 11)]
    assert left[0] - left[1] >= 10 * least


@pytest.mark.usefixtures("few_steps")
@pytest.mark.parametrize(
    "rules",
    [
        BIG + "game: n = count([sum(big) for x in big])",
        BIG + "game: n = count([x for x in big if 0 in big])",
        BIG + "choice c of x from big:\n  prefer highest sum(big)\ngame: let x = c",
        BIG + "choice c of x from big:\n  where sum(big) < x\ngame: let x = c",
        'var v[1..100] = 1..4000\ngame: wait "x"',
    ],
)
def test_one_expression_cannot_pass_the_limit(rules):
    with pytest.raises(RulesError, match="steps"):
        played(rules)


@pytest.mark.parametrize(("seats", "refused"), [("", "v10"), ("seats = 2\n", "v1")])
def test_the_keys_of_the_whole_state_are_limited(seats, refused):
    with pytest.raises(RulesError, match=f"with `{refused}`.* 1,000,000 keys in all") as raised:
        rules_of(seats + "".join(f"var v{n}[1..100000] = 0\n" for n in range(400)))
    assert len(raised.value.diagnostics) == 1


@pytest.mark.usefixtures("few_steps")
def test_checksums_of_a_large_state_count():
    with pytest.raises(RulesError, match="steps"):
        played('var v[1..10000] = 0\ngame:\n  repeat 400:\n    v[1] += 1\n    wait "x"')


@pytest.mark.usefixtures("few_steps")
@pytest.mark.parametrize("work", ["let x = v[1]", 'score "Point" = 1'])
def test_a_state_that_stands_still_or_only_scores_costs_little(work):
    declared = f"var v[1..{10000 if 'v' in work else 1}] = 0"
    assert len(played(f'{declared}\ngame:\n  repeat 1000:\n    {work}\n    wait "x"').journal) == 1000


@pytest.mark.parametrize(
    "rules",
    [
        f'game:\n  repeat 200: tell "{"x" * 16_000}"',
        'question q "Q?": number\n  from [x * 2 for x in 1..200]\ngame:\n  repeat 100:\n    let a = q',
    ],
    ids=["texts", "choices"],
)
def test_what_is_long_fills_the_log(rules, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS", 1000)
    with pytest.raises(RulesError, match="list of events"):
        played(rules)


@pytest.mark.usefixtures("few_steps")
def test_a_simulation_stops_when_the_first_games_are_all_endless(tmp_path):
    path = write_rules(tmp_path, "game:\n  while yes:\n    let x = 1")
    result = automa("simulate", path, "--json")
    report = json.loads(result.out)
    assert (result.status, report["games"], report["failed"], report["unplayed"]) == (1, 3, 3, 997)
    assert "997 more were not played" in automa("simulate", path).out


def test_a_simulation_goes_on_after_other_failures(tmp_path):
    path = write_rules(tmp_path, 'var zero = 0\ngame: score "S" = 1 / zero')
    assert json.loads(automa("simulate", path, "--games", 20, "--json").out)["failed"] == 20
