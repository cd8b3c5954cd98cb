"""Cuts a run of games into batches, for this process or for a pool of them."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from automa.simulation.pairs import play_pairs
from automa.simulation.simulator import Plan, Simulators
from automa.simulation.tally import CardName, Tally

_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 500


@dataclass(frozen=True)
class Job:
    """What to do with each seed. It may be sent to another process, which has the same rules."""

    plan: Plan
    left_out: tuple[CardName, ...] | None = None  # play again without each of these

    def play(self, simulators: Simulators, seeds: range) -> Tally:
        if self.left_out is None:
            return simulators[self.plan].play(seeds)
        return play_pairs(simulators[self.plan.for_scores], self.left_out, seeds)


Pool = Callable[[Job, Iterator[range]], Iterator[Tally]]  # gives the tallies in the order of the batches


def play_all(simulators: Simulators, job: Job, seeds: range, pool: Pool | None) -> Iterator[Tally]:
    """Game n has seed n, whoever plays it."""
    # The first few games show how large a batch should be.
    started = time.perf_counter()
    first = job.play(simulators, seeds[:3])
    size = max(1, min(_LARGEST_BATCH, int(3 * _BATCH_SECONDS / max(time.perf_counter() - started, 1e-6))))
    yield first
    if first.endless == 3:  # each takes seconds to find out, and the rest would only say the same
        return
    batches = (seeds[start : start + size] for start in range(3, len(seeds), size))
    if pool and len(seeds) > 3 + size:
        yield from pool(job, batches)
    else:
        yield from (job.play(simulators, batch) for batch in batches)
