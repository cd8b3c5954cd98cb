"""Times rivals turn and turn about, so that a busy moment of the machine falls on both."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any


def best_of(rounds: int, *rivals: Callable[[], float]) -> list[float]:
    """Each rival's lowest figure."""
    results = [[rival() for rival in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def python(*arguments: str) -> str:
    """With bytecode kept, as an installed package has it."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=True, env=environment
    ).stdout


def simulate(ruleset: str, games: int, *flags: str) -> dict[str, Any]:
    report: dict[str, Any] = json.loads(
        python("-m", "automa", "simulate", ruleset, f"--games={games}", "--json", *flags)
    )
    return report
