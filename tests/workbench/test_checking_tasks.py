"""The tasks behind the tabs Tests, Charts and Balance."""

import pytest

from automa.workbench.tasks import balance, flowcharts, starting, testing
from tests.support import automa
from tests.workbench.bench import workspace_of

MISER = """\
option wage "Daily wage": number within 1..3 = 1
var coins = 0
action buy "Buy a <b>ship</b>":
  require coins >= 3
  coins -= 3
action work "Work":
  coins += wage
tree choose "Choose":
  if coins >= 3:
    do buy
  else:
    do work
game:
  do choose
  score "Coins" = coins
test "work pays":
  do work
  expect coins == 1
test "work pays double":
  do work
  expect coins == 2
"""


@pytest.fixture(scope="module")
def harbour():
    return workspace_of(starting.copy_of(None, "harbour"))


def test_outcomes_and_what_is_unreached():
    good, bad, coverage = testing.run(workspace_of(MISER))
    assert (good["title"], good["failure"]) == ("work pays", None)
    assert (bad["place"].line, bad["failure"].span.line) == (21, 23)
    missed = {
        group["heading"]: [each["place"].line for each in group["missed"]] for group in coverage["groups"]
    }
    assert missed["Tree leaves"] == [12, 14]


def test_a_chart_knows_its_lines():
    found = flowcharts.chart(workspace_of(MISER), "gone")
    assert found["name"] == "choose"
    assert [box["place"].line for box in found["boxes"]] == [10, 11, 5, 8]
    assert found["boxes"][1]["exits"] == [{"to": 2, "lines": ["yes"]}, {"to": 3, "lines": ["no"]}]


def test_the_report_is_the_command_lines(harbour, tmp_path):
    file = tmp_path / "report.html"
    automa("simulate", "harbour", "--games", 40, "--seed", 7, "--vary", "difficulty", "--html", file)
    *_, report = balance.run(harbour, 40, 7, {}, "difficulty")
    assert report["html"] == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("vary", [None, "difficulty"])
def test_stopping_keeps_the_games_so_far(harbour, vary):
    steps = balance.run(harbour, 5000, 0, {}, vary)
    next(step for step in steps if step["share"])
    balance.stop(harbour)
    (report,) = steps
    assert (report["games"], report["is_whole"]) == (3, False)
    assert f"of 3 of the {'15,000' if vary else '5,000'} games" in report["html"]


def test_stopping_at_any_step_gives_a_report(harbour):
    """The later steps play without each card, or with the next value."""
    for last in range(7, 13):
        steps = balance.run(harbour, 200, 0, {}, "difficulty")
        for _ in range(last):
            next(steps)
        balance.stop(harbour)
        (report,) = steps
        assert "Stopped early" in report["html"]


def test_games_that_fail_are_reported_with_their_cause():
    workspace = workspace_of(MISER.replace("coins += wage", "coins += 6 / (wage - 2)"))
    *_, report = balance.run(workspace, 4, 0, {}, "wage")
    assert (report["games"], report["failed"]) == (12, 4)
    assert report["html"].count("rules.automa:9:") == 1
    assert "In the game with seed 3, wage = 2" in report["html"]


def test_stand_ins_stay_marked():
    workspace = workspace_of(MISER.replace("+= wage", "+= tip") + 'stand_in define tip "A tip" = 2\n')
    *_, report = balance.run(workspace, 2, 0, {}, None)
    assert "Stand-in data, not from the real game:</strong> A tip." in report["html"]
