"""The interpreter against hand-written Python, and what the report and a second process change."""

from collections.abc import Callable, Iterator
from math import sqrt
from statistics import fmean

from benchmarks import harbour_by_hand, walt_by_hand
from benchmarks.timing import best_of, seconds, simulate

GAMES = 5_000


def measure() -> Iterator[tuple[str, str]]:
    yield from _against_hand_written("harbour", harbour_by_hand.play)
    yield from _against_hand_written("funfair", walt_by_hand.play)
    one, two = best_of(
        2,
        lambda: simulate("funfair", 3 * GAMES)["seconds"],
        lambda: simulate("funfair", 3 * GAMES, "--jobs=2")["seconds"],
    )
    yield "`--jobs 2` against one", f"{one / two:.2f}× as fast"
    report = simulate("fractal", 100, "--score-only", "--option=mode=self_play")
    yield "Fractal self-play, one process", f"{report['games'] / report['seconds']:.0f} games a second"


def _against_hand_written(name: str, play: Callable[[int], int]) -> Iterator[tuple[str, str]]:
    score, mean = simulate(name, GAMES, "--score-only")["score"], fmean(map(play, range(GAMES)))
    if abs(score["mean"] - mean) > 4 * score["stdev"] * sqrt(2 / GAMES):
        raise SystemExit(f"{name} scores {score['mean']:.2f} on average, but the hand-written one {mean:.2f}")
    by_hand, plain, full = best_of(
        4,
        # As long a run as its rivals', or it alone could slip into a quiet moment of the machine.
        lambda: seconds(lambda: sum(map(play, range(8 * GAMES)))) / 8,
        lambda: simulate(name, GAMES, "--score-only")["seconds"],
        lambda: simulate(name, GAMES)["seconds"],
    )
    means = f"mean scores {score['mean']:.2f} and {mean:.2f}"
    yield f"{name}: `--score-only` against hand-written", f"{plain / by_hand:.1f}× ({means})"
    yield f"{name}: the full report against `--score-only`", f"{full / plain:.2f}×"
