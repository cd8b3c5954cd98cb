"""What saving adds to a long game, and what opening a save adds to its replay."""

import contextlib
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from automa.game.rules import Rules, load_rules
from automa.game.saves import save_format
from automa.game.saves.save_file import SaveFile
from automa.game.session import Session
from automa.headless.channels import TextChannel
from automa.headless.runner import Runner
from benchmarks.browsing import longest_game
from benchmarks.timing import best_of, seconds
from interpreter.playthrough import Playthrough

MOVES = 500
COUNTING = """\
automa "Counting"
language 1
option moves: number = 1
var total = 0
question amount "How many?": number within 0..9
game:
  repeat moves:
    total += amount
"""


def measure() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as name:
        yield _running(Path(name))
        yield _opening(Path(name))


def _running(folder: Path) -> tuple[str, str]:
    (folder / "counting.automa").write_text(COUNTING, encoding="utf-8")
    rules = load_rules(folder / "counting.automa")
    few, many = best_of(7, lambda: _run(rules, MOVES, folder), lambda: _run(rules, 10 * MOVES, folder))
    detail = f"{many * 1000:.0f} ms for {10 * MOVES:,} moves, against {few * 1000:.0f} ms"
    return "`run --auto --save` at ten times the moves", f"{many / few:.1f}× ({detail})"


def _run(rules: Rules, moves: int, folder: Path) -> float:
    path = folder / "run.json"
    path.unlink(missing_ok=True)
    session = Session(rules, rules.resolve_options({"moves": moves}), 1, start=False)
    session.autosave(folder, SaveFile(path))
    with contextlib.redirect_stdout(io.StringIO()):
        return seconds(Runner(session, TextChannel(session), [], None, auto=True).run)


def _opening(folder: Path) -> tuple[str, str]:
    session, path = longest_game(), folder / "long.json"
    path.write_bytes(session.encoded())
    rules, journal = session.rules, session.game.journal
    opening, reading, replay = best_of(
        15,
        lambda: seconds(lambda: Session.resume(save_format.read(path), [rules])),
        lambda: seconds(lambda: save_format.read(path)),
        lambda: seconds(lambda: Playthrough(rules.program, session.settings, session.seed, journal).run()),
    )
    detail = (
        f"{opening * 1000:.0f} ms for {len(journal)} moves, {reading * 1000:.1f} of them to read the file, "
        f"against {replay * 1000:.0f} ms"
    )
    return "Opening a long Fractal save against one replay of it", f"{opening / replay:.1f}× ({detail})"
