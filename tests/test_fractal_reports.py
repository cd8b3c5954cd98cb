"""Fractal asks for a report only on a screen where one can be made."""

import pytest

from interpreter.options import resolve_options
from interpreter.playthrough import Playthrough, assumed
from tests.support import events_of
from tests.test_self_play import FACTIONS, program


@pytest.mark.parametrize("tactics", ["printed", "automatic"])
@pytest.mark.parametrize("faction", FACTIONS)
def test_a_call_for_a_report_is_followed_by_a_wait(faction, tactics):
    settings = resolve_options(program(), {"faction": faction, "tactics": tactics})
    events = events_of(Playthrough(program(), settings, 1).run(lambda _, prompt: assumed(prompt)))
    calls, followed_by = 0, []
    for event in events:
        if event["event"] == "tell" and "report" in event["text"].lower():
            calls += 1
        elif event["event"] in ("ask", "wait") and calls:
            followed_by.append(event["event"])
            calls = 0
    assert set(followed_by) == {"wait"}
