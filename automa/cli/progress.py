"""Shows on standard error how far a run of games has got, once it has proved long."""

import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LINES = 5
_ENOUGH_TO_JUDGE = 0.02  # the first games are the slowest


def show_progress(shares: Iterable[float], in_a_log: bool = True) -> None:
    """Goes through the shares done, which run from 0 to 1. A terminal gets a bar, and a log a few lines."""
    started = last = time.perf_counter()
    rest = iter(shares)
    for share in rest:
        now = time.perf_counter()
        if sys.stderr.isatty() and now - started > _QUIET_SECONDS:
            _show_bar(share, rest)
        elif in_a_log and now - last > _SECONDS_BETWEEN_LINES and share >= _ENOUGH_TO_JUDGE:
            last, left = now, (now - started) * (1 - share) / share
            print(f"{share:.0%} of the games played, about {left:.0f} s to go", file=sys.stderr, flush=True)


def _show_bar(done: float, rest: Iterator[float]) -> None:
    from rich.console import Console
    from rich.progress import Progress

    # Without a thread of its own, which a fork must not meet.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=1)
        for share in chain([done], rest):
            bar.update(task, completed=share, refresh=True)
