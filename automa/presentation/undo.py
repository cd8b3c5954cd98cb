"""What one Undo takes back, in the game and on the table."""

from dataclasses import dataclass

from automa.game.rules import Rules
from automa.presentation import narration
from automa.presentation.narration import Line
from dsl.text.i18n import _, ngettext
from interpreter.playthrough import Playthrough
from interpreter.runtime.errors import InputError


@dataclass(frozen=True)
class Undo:
    moves: int
    heading: str
    detail: str | None  # the question that was answered, or the value that was corrected
    instructions: list[Line]  # to be reversed, the latest first


def next_undo(rules: Rules, game: Playthrough, moves: int | None = None) -> Undo:
    """Of the last tap, or of the last `moves`, which begin with a correction."""
    if not game.journal:
        raise InputError(_("there is nothing to undo"))
    moves = moves or narration.moves_in_last_tap(game)
    start = game.marks[-moves]
    lines = [line for at, line in narration.placed_lines(rules, game, answers=True) if at >= start]
    instructions = [line for line in reversed(lines) if line.kind == "instruction"]
    entry = game.journal[-1]
    own = [line for line in lines if line.kind in ("answer", "corrected")]
    detail = None
    if moves > narration.moves_in_last_tap(game):
        label, detail = rules.ruleset.names[game.journal[-moves].name].label, own[0].text
        heading = _("Undone: your correction of {label}, and everything since.").format(label=label)
    elif entry.kind == "answer" and moves > 1 and not entry.value:
        heading = ngettext(
            "Undone: your answer, no to {n} question.", "Undone: your answer, no to {n} questions.", moves
        ).format(n=moves)
    elif entry.kind == "answer":
        heading, detail = _("Undone: your answer, {answer}.").format(answer=own[-1].details[0]), own[-1].text
    elif entry.kind == "report":
        heading = _("Undone: your report, {event}.").format(event=narration.reported_event(rules, game, -1))
    elif entry.kind == "correct":
        label, detail = rules.ruleset.names[entry.name].label, own[0].text
        heading = _("Undone: your correction of {label}.").format(label=label)
    elif game.journal[-moves].kind == "report":  # by a button, which also goes on
        button = narration.reported_event(rules, game, -moves)
        heading = _("Undone: “{button}”, and everything since.").format(button=button)
    else:
        heading = _("Undone: everything since the game waited for you.")
    return Undo(moves, heading, detail, instructions)
