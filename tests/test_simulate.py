import json
import re
import shlex
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from automa.game.rules import bundled, load_rules
from automa.simulation.simulator import Plan
from automa.simulation.study import Simulation
from automa.simulation.tally import MOST_BINS, Spread
from benchmarks import harbour_by_hand, walt_by_hand
from dsl.check import check
from dsl.diagnostics import RulesError
from interpreter.options import resolve_options
from interpreter.program import Program
from interpreter.runtime.machine import SCORES
from tests.support import ROOT, automa, bundle_of, rules_of, write_rules

FEATURES = ("activation", "cards", "choices", "graphs", "modules", "seats", "state", "statements", "tracks")
CASES = [
    path
    for feature in (*FEATURES, "trees", "triggers", "values")
    for path in sorted(ROOT.glob(f"tests/language/{feature}/*.automa"))
]
DICE = """
    enum Level: easy, hard, unfair
    option level: Level = easy
    require level != unfair else "Nobody plays that."
    var coins "<b>Coins</b>" = 0
    var mood: Level = easy
    question rich "Are you rich?": yes_no
      assume chance(25)
    type Order:
      pay: number
    stand_in cards orders "Orders" of Order:
      | id | pay |
      | 1  | 2   |
      | 2  | 9   |
    pile deck of Order
    pile played of Order
    action tax:
      require rich
      coins += 1
    action beg:
      coins += 0
    action sleep:
      mood = hard
    tree turn:
      if level == hard:
        do sleep
      else:
        do tax or else beg
    game:
      put orders on deck
      score "Pay" = (draw deck onto played).pay
      repeat 4:
        do turn
      score "Die ({coins} coins)" = random(1..6)
"""


def simulate(*arguments):
    result = automa("simulate", *arguments, "--json")
    return json.loads(result.out)


def by_name(entries, key="name"):
    return {entry[key]: entry for entry in entries}


@pytest.fixture
def dice(tmp_path):
    return write_rules(tmp_path, DICE)


def test_the_figures_are_those_of_the_dice(dice):
    report = simulate(dice, "--games", 3000)
    score = report["score"]
    assert (report["games"], score["min"], score["max"]) == (3000, 3, 8)
    assert score["ci95"][0] < 5.5 < score["ci95"][1]
    assert score["stdev"] == pytest.approx((35 / 12) ** 0.5, rel=0.03)
    assert score["ci95"][1] - score["mean"] == pytest.approx(1.9608 * score["stdev"] / 3000**0.5, rel=1e-3)
    parts = {part["label"]: part["mean"] for part in report["parts"]}
    assert parts == {"Pay": 2, "Die": pytest.approx(score["mean"] - 2)}
    tax = by_name(report["actions"])["tax"]
    assert (tax["tried_per_game"], report["questions_per_game"]) == (4, 4)
    assert tax["per_game"] == pytest.approx(1, abs=0.05) == report["final"][0]["mean"]
    assert report["fallbacks"][0]["per_game"] == pytest.approx(4 - tax["per_game"])
    assert [(each["kind"], each["label"]) for each in report["never"]] == [
        ("actions", "Sleep"),
        ("leaves", "`do sleep`"),
        ("cards", "card 2"),
    ]
    assert (report["stand_ins"], report["assumed"][0]["assume"]) == (["orders"], "chance(25)")


def test_any_number_of_processes_gives_the_same_figures():
    one, two = (simulate("funfair", "--games", 1200, "--jobs", jobs) | {"seconds": 0} for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize("name", bundled())
def test_score_only_gives_the_same_scores(name):
    assert simulate(name, "--games", 30, "--score-only")["score"] == simulate(name, "--games", 30)["score"]


def test_vary_sets_the_values_side_by_side(dice, tmp_path):
    report = simulate(dice, "--games", 50, "--vary", "level")
    assert {each["value"]: each["questions_per_game"] for each in report["variants"]} == {
        "easy": 4,
        "hard": 0,
    }
    assert (report["games"], report["refused"]) == (100, {"unfair": "Nobody plays that."})
    page = tmp_path / "report.html"
    text = automa("simulate", dice, "--games", 50, "--vary", "level", "--html", page).out
    for words in ("Stand-in data", "how often a person would win", "a 25% chance", "Nobody plays that."):
        assert words in text and words in page.read_text()
    html = page.read_text()
    assert html.count("Histogram") == 2 and "&lt;b&gt;Coins" in html
    assert not any(outside in html for outside in ("<script", "src=", "href=", "url("))


def test_an_option_reads_yes_or_no(tmp_path):
    rules, page = write_rules(tmp_path, 'option fog: yes_no = no\ngame: tell "Go."\n'), tmp_path / "page.html"
    assert "Fog: no" in automa("simulate", rules, "--games", 2, "--html", page).out
    assert "Fog: no" in page.read_text()


def test_a_failed_game_is_reported_with_its_replay_and_the_others_go_on(tmp_path):
    rules = 'action roll:\n  score "Share" = 6 / random(0..2)\ngame:\n  do roll\n'
    result = automa("simulate", write_rules(tmp_path, rules), "--games", 300, "--json")
    report = json.loads(result.out)
    assert (result.status, report["games"]) == (1, 300)
    assert 70 < report["failed"] < 130 and (report["score"]["min"], report["score"]["max"]) == (3, 6)
    assert report["actions"][0]["tried_per_game"] == 1
    replay = automa(*shlex.split(report["failures"][0]["replay"])[1:])
    assert replay.status == 1 and "divides by zero" in replay.err


def test_a_game_that_never_ends_is_a_failure(tmp_path):
    rules = write_rules(tmp_path, "var n = 0\ngame:\n  while n < 1:\n    n = sum(1..9000) * 0 + n\n")
    result = automa("simulate", rules, "--games", 1)
    assert result.status == 1 and "without ending the game" in result.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--vary", "levle"], "did you mean `level`?"),
        (["--vary", "level", "--option", "level=easy"], "both set"),
        (["--games", "0"], "--games"),
        (["--html", "nowhere/report.html"], "a folder that exists"),
    ],
)
def test_wrong_usage(dice, flags, message):
    result = automa("simulate", dice, *flags)
    assert result.status == 2 and message in result.err


def test_the_bins_stay_few_however_the_batches_fall():
    numbers = [int(Random(seed).random() * 10**6) for seed in range(3000)]
    wholes = []
    for size in (7, 1000):
        wholes.append(Spread())
        for start in range(0, len(numbers), size):
            wholes[-1].add(Spread.of(numbers[start : start + size]))
    assert wholes[0] == wholes[1] and len(wholes[0].bins) <= MOST_BINS
    assert wholes[0].bins == Counter(number - number % wholes[0].width for number in numbers)


@pytest.mark.parametrize(("name", "by_hand"), [("harbour", harbour_by_hand), ("funfair", walt_by_hand)])
def test_mean_scores_agree_with_the_hand_written_automas(name, by_hand):
    score = simulate(name, "--games", 1500, "--score-only")["score"]
    mean = sum(map(by_hand.play, range(1500))) / 1500
    assert abs(score["mean"] - mean) < 4 * score["stdev"] * (2 / 1500) ** 0.5


@pytest.mark.parametrize("name", ["harbour", "caravan", "funfair"])
def test_each_level_scores_clearly_more_than_the_last(name):
    report = simulate(name, "--games", 300, "--vary", "difficulty", "--score-only")
    for lower, higher in pairwise(each["score"]["ci95"] for each in report["variants"]):
        assert higher[0] - lower[1] > 0.5


def endings(ruleset, options, quiet, seeds):
    program = Program(ruleset, events=not quiet, counted=["action"])
    values = resolve_options(program, options).values
    for seed in seeds:
        m = program.new_machine(values, seed)
        try:
            program.play(m)
            yield [(program.exported_state(state), state[SCORES]) for state in m.states]
        except RulesError as error:
            yield error.diagnostics[0].message


@pytest.mark.parametrize("name", bundled())
def test_a_program_without_events_plays_the_same_games(name):
    ruleset = load_rules(name).ruleset
    options = {"automatas": 2, "tactics": "automatic"} if name == "fractal" else {}
    assert list(endings(ruleset, options, True, range(12))) == list(
        endings(ruleset, options, False, range(12))
    )


def games_made_from(path):
    """A language case's tests as games, with what they expect turned into score."""
    text = path.read_text(encoding="utf-8")
    rules, *tests = re.split(r"^(?=test \")", text, flags=re.M)
    for test in tests:
        body = re.sub(r"^ *answer .*\n", "", test.split("\n", 1)[1], flags=re.M)
        body = re.sub(r"^( *)given ", r"\1", body, flags=re.M)
        body = re.sub(r"^( *)expect ([^#\n]*)", r'\1score "Held" = (1 if \2 else 0)', body, flags=re.M)
        with suppress(RulesError):  # it needs what only a test has
            yield check(bundle_of(f"{rules}\ngame:\n{body}"))


def test_leaving_out_events_keeps_the_meaning_of_the_language_cases():
    games = [(path.name, ruleset) for path in CASES for ruleset in games_made_from(path)]
    assert len(games) > 40
    for name, ruleset in games:
        assert list(endings(ruleset, {}, True, [0, 1])) == list(endings(ruleset, {}, False, [0, 1])), name


def test_a_simulation_plays_only_as_far_as_its_caller_asks():
    rules = rules_of('game: score "Die" = random(1..6)')
    shares = Simulation(rules, Plan(), 10**12, None, str).run()
    assert 0 < next(shares) < next(shares) < 0.001


def test_a_simulation_gives_its_batches_to_the_pool_that_it_is_handed():
    simulation = Simulation(rules_of('game: score "One" = 1'), Plan(), 2000, None, str)
    played = []

    def pool(job, batches):
        for seeds in batches:
            played.extend(seeds)
            yield job.play(simulation.simulators, seeds)

    assert list(simulation.run(pool))[-1] == 1
    assert played == list(range(3, 2000)) and simulation.study.whole["score"]["mean"] == 1
