"""Writes the preview's game as a test."""

from dataclasses import dataclass

from automa.game.languages import Languages
from automa.game.recording import Recording
from automa.presentation.game_as_test import Step, as_test, expectations, step_of
from automa.workbench.tasks.preview import previews
from automa.workbench.workspace import Workspace
from dsl.diagnostics import AutomaError
from dsl.files.bundle import SUFFIX
from dsl.formatting import formatted
from dsl.source import Source
from dsl.text import i18n
from interpreter.playthrough import Entry, Playthrough, Prompt

_FILE = f"tests{SUFFIX}"


@dataclass(frozen=True)
class Kept:
    file: str
    text: str  # all of it
    line: int


def from_preview(workspace: Workspace, title: str) -> Kept:
    """A game that stops at a fault keeps the move that fails, and expects nothing."""
    preview = previews.get(workspace)
    if not (preview and (game := preview.replayed.game)):
        raise AutomaError("There is no game to keep yet.")
    recording, session = Recording.from_json(preview.recording), preview.replayed.session
    rules = session.rules if session else workspace.rules()
    if recording.position and f"positions/{recording.position[0]}" not in workspace.contents:
        raise AutomaError(
            f"A test needs its position: add `positions/{recording.position[0]}` to the project."
        )
    settings = game.settings
    with i18n.using(Languages(rules.ruleset.written_in, describe=workspace.describe).get()):
        test = as_test(title, rules, game.seed, settings.exported, _steps(game), settings.printed_cards)
        if test is None:
            raise AutomaError(
                "A test cannot play with other cards than the rules' own, or answer with an action."
            )
        test += "".join(f"  {line}\n" for line in (() if preview.replayed.fault else expectations(game)))
    file = next((name for name in workspace.contents if name.lower() == _FILE), _FILE)
    before = workspace.source(file).text.rstrip() if file in workspace.contents else ""
    before += "\n\n" * bool(before)
    return Kept(file, before + formatted(Source(file, file, test)), before.count("\n") + 1)


def _steps(game: Playthrough) -> list[Step]:
    steps: list[Step] = []
    moves = iter(game.journal[: len(game.marks)])

    def noted(again: Playthrough, prompt: Prompt) -> Entry | None:
        if move := next(moves, None):
            steps.append(step_of(again.program, prompt, move))
        # The last move need not be made, and may be one that fails.
        return move if len(steps) < len(game.marks) else None

    if game.marks:
        Playthrough(game.program, game.settings, game.seed).run(noted)
    return steps
