"""The interpreter against hand-written Python, and what the report and a second process change."""

from collections.abc import Callable, Iterator
from math import sqrt
from pathlib import Path
from statistics import fmean

from benchmarks import harbour_by_hand, walt_by_hand
from benchmarks.timing import ROOT, best_of, checked_out, seconds, simulate

GAMES = 10_000
SELF_PLAY = 200
RELEASE = "9ae1624"


def measure() -> Iterator[tuple[str, str]]:
    yield from _against_hand_written("harbour", harbour_by_hand.play)
    yield from _against_hand_written("funfair", walt_by_hand.play)
    one, two = best_of(
        2,
        lambda: simulate("funfair", 3 * GAMES)["seconds"],
        lambda: simulate("funfair", 3 * GAMES, "--jobs=2")["seconds"],
    )
    yield "`--jobs 2` against one", f"{one / two:.2f}× as fast"
    yield _against_the_release()


def _against_the_release() -> tuple[str, str]:
    def self_play(checkout: Path) -> float:
        return float(
            simulate("fractal", SELF_PLAY, "--score-only", "--option=mode=self_play", checkout=checkout)[
                "seconds"
            ]
        )

    with checked_out(RELEASE) as release:
        then, now = best_of(3, lambda: self_play(release), lambda: self_play(ROOT))
    detail = f"{SELF_PLAY / now:.0f} games a second, against {SELF_PLAY / then:.0f}"
    return "Fractal self-play against the first release", f"{then / now:.1f}× as fast ({detail})"


def _against_hand_written(name: str, play: Callable[[int], int]) -> Iterator[tuple[str, str]]:
    score, mean = simulate(name, GAMES, "--score-only")["score"], fmean(map(play, range(GAMES)))
    if abs(score["mean"] - mean) > 4 * score["stdev"] * sqrt(2 / GAMES):
        raise SystemExit(f"{name} scores {score['mean']:.2f} on average, but the hand-written one {mean:.2f}")
    by_hand, plain, full = best_of(
        5,
        # As long a run as its rivals', or it alone could slip into a quiet moment of the machine.
        lambda: seconds(lambda: sum(map(play, range(3 * GAMES)))) / 3,
        lambda: simulate(name, GAMES, "--score-only")["seconds"],
        lambda: simulate(name, GAMES)["seconds"],
    )
    means = f"mean scores {score['mean']:.2f} and {mean:.2f}"
    yield f"{name}: `--score-only` against hand-written", f"{plain / by_hand:.1f}× ({means})"
    yield f"{name}: the full report against `--score-only`", f"{full / plain:.2f}×"
