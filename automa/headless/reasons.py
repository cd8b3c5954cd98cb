"""For each instruction, the rules that led to it and the choices that settled it."""

from collections.abc import Sequence
from typing import NamedTuple

from dsl.text.i18n import _
from interpreter.runtime import events
from interpreter.runtime.wording import labelled


class Reason(NamedTuple):
    by: list[str]  # the rules
    why: list[str]  # the choices


class Reasons:
    def __init__(self, so_far: Sequence[events.Event] = ()) -> None:
        self.running: list[events.Try] = []
        self.choices: list[tuple[int, events.Choose]] = []  # each with the number of actions that enclose it
        self.last_path: list[str] = []
        for event in so_far:
            self.of(event)

    def of(self, event: events.Event) -> Reason | None:
        """Takes every event in turn. Only an instruction that a tree or a choice led to has a reason."""
        match event:
            case events.Try():
                self.running.append(event)
            case events.Result():
                self.running.pop()
                depth = len(self.running)
                self.choices = [
                    (min(at, depth), each) for at, each in self.choices if event.done or at <= depth
                ]
            case events.Choose() if event.value is not None:
                self.choices.append((len(self.running), event))
            case events.Tell():
                path = self.path()
                if self.choices or (any(map(_decides, self.running)) and path != self.last_path):
                    why = [_why(choice, path) for _depth, choice in self.choices]
                    self.choices, self.last_path = [], path
                    return Reason(path, why)
        return None

    def path(self) -> list[str]:
        """The first step of the action that was asked for, then only trees and decisions."""
        first = int(len(self.running) > 1 and not _decides(self.running[0]))
        return [
            str(step.label) for depth, step in enumerate(self.running) if depth == first or _decides(step)
        ]


def _decides(action: events.Try) -> bool:
    return action.rule.kind in ("tree", "decision")


def _why(choice: events.Choose, path: list[str]) -> str:
    by = choice.decided_by
    if isinstance(by, events.Tie):
        # Translators: {settler} is "the player", "chance" or "the order of the candidates".
        decided = _("a tie, settled by {settler}").format(settler=_(by))
    else:
        decided = str(by or _("the only one possible"))
    grounds = "; ".join([*map(str, choice.where), decided])
    return grounds if [str(choice.label)] == path[-1:] else labelled(choice.label, grounds)
