"""Every step of the automa's current or last turn, with the rules' own names and lines, for authors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from automa.presentation.labels import as_written
from automa.presentation.narration import not_available, seat_title
from automa.presentation.offering import answer_in_words, value_in_words
from automa.presentation.secrets import SecretChoice, SecretResult, secrets_of
from automa.presentation.trials import criterion_label
from automa.presentation.turn_tree import Node, turn_tree
from dsl.model.ruleset import Ruleset
from dsl.text.i18n import _, ngettext
from dsl.text.wording import capitalised, shortened
from interpreter.playthrough import Playthrough
from interpreter.program import Program
from interpreter.runtime import events
from interpreter.runtime.values import shown
from interpreter.runtime.wording import (
    all_of,
    labelled,
)

Kind = Literal["running", "done", "refused", "secret", "turning", "choice", "trigger", "question", "told"]


@dataclass(frozen=True)
class Step:
    """A line of the trace. It happened inside the nearest step above it with a smaller `depth`."""

    depth: int
    kind: Kind
    text: str
    at: str  # file:line


def trace(game: Playthrough) -> list[Step]:
    return list(_flattened(game, turn_tree(game), 0, None))


def _flattened(game: Playthrough, nodes: list[Node], depth: int, seat: int | None) -> Iterator[Step]:
    def steps(node: Node) -> list[Step]:
        if not (described := _described(game, node)):
            return []
        (kind, text), event = described, node.event
        title = seat_title(game, event.seat) if event.seat != seat else None
        line = (node.refusal and node.refusal.line) or event.span
        own = Step(depth, kind, labelled(title, text) if title else text, line.at)
        return [own, *_flattened(game, node.children, depth + 1, event.seat)]

    for (first, *inner), repeats in groupby(filter(None, map(steps, nodes))):
        times = len(list(repeats))
        message = ngettext("{step} ({n} time)", "{step} ({n} times)", times)
        yield replace(first, text=message.format(step=first.text, n=times)) if times > 1 else first
        yield from inner


def _described(game: Playthrough, node: Node) -> tuple[Kind, str] | None:
    ruleset, event, outcome = game.program.ruleset, node.event, node.outcome
    match event:
        case events.Try():
            label = _("You reported: {event}").format(event=event.label) if node.is_report else event.label
            return _action(ruleset, node, str(label))
        case events.Ask() if isinstance(outcome, events.Answer):
            return "question", f"{event.text} {answer_in_words(game.program, outcome.domain, outcome.value)}"
        case events.Ask():
            return "question", str(event.text)
        case events.Tell():
            return "told", shortened(" ".join(str(event.text or event.whole).split()), 160)
        case events.Branch():
            value = shown(event.value, event.type)
            return "turning", f"{as_written(ruleset, event.span)}? {value}"
        case events.Trigger() if event.condition in secrets_of(game).values:
            return "trigger", _("Set off by something hidden")
        case events.Trigger():
            return "trigger", _("Set off by {condition}").format(
                condition=as_written(ruleset, event.condition)
            )
        case events.Choose() | SecretChoice():
            return "choice", labelled(capitalised(str(event.label)), _winner(game.program, event))
    return None


def _action(ruleset: Ruleset, node: Node, label: str) -> tuple[Kind, str]:
    if isinstance(node.outcome, SecretResult):
        return "secret", _("{action} (the outcome is hidden)").format(action=label)
    if node.is_refused:
        return "refused", f"{label} ({not_available(ruleset, node.refusal)})"
    return "done" if node.outcome else "running", label


def _ground(ruleset: Ruleset, ground: events.Criterion | events.Tie) -> str:
    if isinstance(ground, events.Criterion) and not ground.label:
        return criterion_label(ruleset, ground) or as_written(ruleset, ground.line)
    return _(ground) if isinstance(ground, events.Tie) else str(ground)


def _winner(program: Program, choice: events.Choose | SecretChoice) -> str:
    ruleset = program.ruleset
    if isinstance(choice, SecretChoice):
        return _("hidden")
    if choice.value is None:
        needed = all_of(_ground(ruleset, each) for each in choice.where)
        return _("none (needed: {conditions})").format(conditions=needed) if needed else _("none")
    winner = value_in_words(program, choice.value, choice.rule.value_type)
    if not choice.decided_by:
        return _("{winner} (the only one)").format(winner=winner)
    ground = _ground(ruleset, choice.decided_by)
    return _("{winner} (decided by: {criterion})").format(winner=winner, criterion=ground)
