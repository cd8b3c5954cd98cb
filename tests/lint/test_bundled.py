"""Lint plays our own rulesets more than it does by default, and must not find even a note."""

import pytest

from automa.game.rules import bundled
from tests.support import ROOT, automa

RULESETS = {**bundled(), "starter": ROOT / "automa/starter"}


@pytest.mark.parametrize("name", RULESETS)
def test_a_deeper_search_finds_nothing(name):
    games = 400 if name == "fractal" else 800
    result = automa("lint", RULESETS[name], "--games", games)
    assert result.out.startswith(f"No problems found in {games} games"), result.out + result.err
