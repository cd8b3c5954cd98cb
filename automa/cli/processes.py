"""A pool of processes for a simulation."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from automa.game.rules import Rules
from automa.simulation.batches import Job, Pool
from automa.simulation.simulator import Simulators
from automa.simulation.tally import Tally
from dsl.diagnostics import AutomaError

_MOST_JOBS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more

_in_this_worker: Simulators


@contextmanager
def process_pool(jobs: int, simulators: Simulators, load: Callable[[], Rules]) -> Iterator[Pool]:
    """A fork has the `simulators` already. Elsewhere each process calls `load`, which must pickle."""
    jobs = min(jobs, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
    forks = sys.platform == "linux"
    context = multiprocessing.get_context("fork" if forks else "spawn")
    executor = ProcessPoolExecutor(jobs, context, _start, (simulators if forks else load,))

    def pool(job: Job, batches: Iterator[range]) -> Iterator[Tally]:
        pending: deque[Future[Tally]] = deque()
        for batch in batches:
            pending.append(executor.submit(_play, job, batch))
            if len(pending) > 4 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    try:
        yield pool
    except BrokenProcessPool:
        raise AutomaError("a process was killed while it played; try fewer --jobs") from None
    finally:
        executor.shutdown(cancel_futures=True)


def _start(given: Simulators | Callable[[], Rules]) -> None:
    global _in_this_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _in_this_worker = given if isinstance(given, Simulators) else Simulators(given())


def _play(job: Job, seeds: range) -> Tally:
    return job.play(_in_this_worker, seeds)
