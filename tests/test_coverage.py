"""Counting probes, `automa test --coverage`, and what a failing test says."""

import subprocess
import sys

import pytest

from automa.game.rules import load_rules
from dsl.check import check
from interpreter import options
from interpreter.coverage import EVERYTHING
from interpreter.event_json import as_json
from interpreter.program import Program
from interpreter.testing import run_tests
from tests.support import ROOT, automa, bundle_of, rules_of, write_rules

RULES = """
enum Mood: calm, cross, wild
option harsh = no
var coins = 0
var mood: Mood = calm
type Order:
  act: action
cards orders of Order:
  | id | act              |
  | 1  | buy or else earn |
  | 2  | earn             |
  | 3  | buy              |
pile deck of Order
pile played of Order
track fleet:
  | step | size |
  | 0    | 1    |
  | 1    | 2    |
  | 2    | 3    |
question open "Is it open?": yes_no
  assume yes
action buy:
  require coins >= 2
  fleet.step += 1
action earn:
  if coins < 5:
    coins += 1
action brood:
  match mood:
    calm: tell "Calm."
    cross: tell "Cross."
tree choose:
  if open:
    do earn
  else:
    fail
module hard when harsh:
  after earn:
    coins += 1
when coins > 8:
  tell "Rich."
game:
  repeat 3:
    do orders[1].act
  do choose
"""
TESTED = f"""{RULES}
test "some of it":
  do orders[1].act
  given deck = [orders[2]]
  draw deck onto played
  do brood or else earn
  answer open = yes
  if coins == 1:
    do choose
"""


def counts(program):
    pairs = zip(program.probes.all, program.probes.counts, strict=True)
    return {(probe.kind, probe.owner, probe.label): count for probe, count in pairs if count}


def play(program, seed=1, listener=None):
    m = program.new_machine(options.resolve_options(program, {}).values, seed)
    m.listener = listener
    program.play(m)
    return program.exported_state(m.state)


def test_a_silent_game_counts_what_came_up():
    program = Program(rules_of(RULES).ruleset, counted=EVERYTHING)
    play(program)
    assert counts(program) == {
        ("card action", "orders", "card 1"): 3,
        ("fallback", "orders[1]", "`earn` in place of `buy`"): 2,
        ("row", "fleet", "step 0"): 1,
        ("row", "fleet", "step 1"): 1,
        ("question", "open", "Is it open?"): 1,
        ("action", "buy", "Buy"): 3,
        ("happened", "buy", "Buy"): 1,
        ("branch", "buy", "the requirement `coins >= 2` is met"): 1,
        ("branch", "buy", "the requirement `coins >= 2` is not met"): 2,
        ("action", "earn", "Earn"): 3,
        ("happened", "earn", "Earn"): 3,
        ("branch", "earn", "`coins < 5` holds"): 3,
        ("action", "choose", "Choose"): 1,
        ("happened", "choose", "Choose"): 1,
        ("leaf", "choose", "`do earn`"): 1,
    }
    program.probes.reset()
    assert counts(program) == {}


def test_a_normal_program_has_no_probes():
    assert rules_of(RULES).program.probes.all == []


@pytest.mark.parametrize("name", ["harbour", "funfair"])
def test_counting_changes_no_game_and_needs_no_listener(name):
    rules = load_rules(name)
    silent, heard = (Program(rules.ruleset, counted=EVERYTHING) for _ in range(2))
    events = []
    for seed in range(3):
        assert play(silent, seed) == play(heard, seed, events.append) == play(rules.program, seed)
    assert counts(silent) == counts(heard)
    pairs = list(zip(silent.probes.all, silent.probes.counts, strict=True))
    for kind, event in (("action", "try"), ("question", "ask"), ("card", "draw"), ("trigger", "trigger")):
        counted = sum(n for probe, n in pairs if probe.kind == kind)
        assert counted == sum(as_json(each, False)["event"] == event for each in events), kind


def test_probes_come_in_the_same_order_in_another_process():
    code = (
        "from automa.game.rules import load_rules; from interpreter.program import Program;"
        "from interpreter.coverage import EVERYTHING;"
        "print(ascii(Program(load_rules('harbour').ruleset, counted=EVERYTHING).probes.all))"
    )
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT, check=True)
    assert other.stdout.strip() == ascii(
        Program(load_rules("harbour").ruleset, counted=EVERYTHING).probes.all
    )


def test_coverage_lists_exactly_what_no_test_reached(tmp_path):
    result = automa("test", write_rules(tmp_path, TESTED), "--coverage")
    assert result.status == 0, result.out + result.err
    assert [line.split(":", 1)[1] for line in result.out.splitlines() if line.startswith("  ")] == [
        "24  buy: the requirement `coins >= 2` is met",
        "27  earn: `coins < 5` does not hold",
        "30  brood: `mood` fits no case",
        "32  brood: `mood` is `cross`",
        "37  choose: `fail`",
        "39  hard: `after earn`",
        "41  `when coins > 8`",
        "13  orders: card 3",
        "19  fleet: step 1",
        "20  fleet: step 2",
    ]
    assert "Coverage: 54.5%" in result.out  # 12 of 22


@pytest.mark.parametrize(("least", "status"), [(54.5, 0), (55, 1), (101, 2), ("nan", 2)])
def test_fail_under(tmp_path, least, status):
    assert automa("test", write_rules(tmp_path, TESTED), "--fail-under", least).status == status


FAILING = """
var coins = 3
define affords(price: number) = coins >= price
action pay:
  require coins > 5 else "it is poor"
action split(ways: number):
  coins = coins / ways
game:
  do pay
test "fails":
  {}
"""


@pytest.mark.parametrize(
    ("condition", "hint"),
    [
        ("coins == 4", "the left side is 3, the right 4"),
        ("not (coins < 4)", "the left side is 3, the right 4"),
        ("coins in 5..6", "the left side is 3, the right 5..6"),
        (
            "coins == 1 or coins > 7",
            "in `coins == 1` the left side is 3, the right 1; in `coins > 7` the left side is 3, the right 7",
        ),
        (
            "affords(coins + 1)",
            "`affords(coins + 1)` is no; `coins + 1` is 4; "
            "in `coins >= price` the left side is 3, the right 4",
        ),
        (
            "all([n < coins for n in 2..3])",
            "`all([n < coins for n in 2..3])` is no; `[n < coins for n in 2..3]` is [yes, no]",
        ),
        ("do pay", "it was not available: it is poor"),
        ("not do split(1)", "it happened"),
        ('told "x" or coins == 0', "in `coins == 0` the left side is 3, the right 0; nothing was told"),
    ],
)
def test_a_failed_expect_shows_the_values(condition, hint):
    (outcome,) = run_tests(Program(check(bundle_of(FAILING.format(f"expect {condition}")))))
    assert (outcome.failure.hint, outcome.line) == (hint, None)


def test_an_error_in_the_rules_points_at_the_line_of_the_test_too(tmp_path):
    result = automa("test", write_rules(tmp_path, FAILING.format("for n in [1, 0]:\n    do split(n)")))
    assert result.status == 1
    assert "while running `do split(n)`  (rules.automa:13)" in result.out
    assert "rules.automa:8:" in result.out
