"""How long a large ruleset takes to load from the cache."""

import os
import tempfile
from collections.abc import Iterator
from unittest import mock

from benchmarks.timing import best_of, python, seconds


def measure() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, AUTOMA_CACHE=folder):
        _info("harbour")  # builds the parser's tables
        first = _info("fractal")
        large, small = best_of(10, lambda: _info("fractal"), lambda: _info("harbour"))
    detail = f"{large * 1000:.0f} ms against {small * 1000:.0f} ms; the first takes {first * 1000:.0f} ms"
    yield "A second `automa info fractal` against `automa info harbour`", f"{large / small:.1f}× ({detail})"


def _info(ruleset: str) -> float:
    return seconds(lambda: python("-m", "automa", "info", ruleset))
