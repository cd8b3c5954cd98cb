"""Times rivals turn and turn about, so that a busy moment of the machine falls on both."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent


def best_of(rounds: int, *rivals: Callable[[], float]) -> list[float]:
    """Each rival's lowest figure."""
    results = [[rival() for rival in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", f"--output={archive}", commit], check=True, cwd=ROOT)
        shutil.unpack_archive(archive, folder)
        yield Path(folder)


def python(*arguments: str, checkout: Path = ROOT) -> str:
    """With bytecode kept, as an installed package has it. Another checkout has a cache of its own."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    if checkout != ROOT:  # or each would write over the other's parser
        environment["AUTOMA_CACHE"] = str(checkout / "cache")
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", check=True, env=environment, cwd=checkout
    ).stdout


def simulate(ruleset: str, games: int, *flags: str, checkout: Path = ROOT) -> dict[str, Any]:
    report: dict[str, Any] = json.loads(
        python("-m", "automa", "simulate", ruleset, f"--games={games}", "--json", *flags, checkout=checkout)
    )
    return report
