"""Events as lines of plain text: what a player at the table would have seen and said."""

from collections.abc import Iterator

from automa.narration import refusal
from automa.session import Session
from dsl import types
from dsl.wording import listed, spaced
from interpreter.machine import Event
from interpreter.values import shown


def lines(session: Session, event: Event) -> Iterator[str]:
    seats = session.attempt.events[0].get("seats", [])
    who = f"[{seats[event['seat'] - 1]}] " if event.get("seat") else ""
    match event["event"]:
        case "start":
            options = "".join(f", {name} {_said(value)}" for name, value in event["options"].items())
            yield f"{event['title']} (seed {event['seed']}{options})"
            if stand_ins := [session.rules.ruleset.names[name].label for name in event["stand_ins"]]:
                yield f"Stand-in data, not from the real game: {listed(stand_ins, 'and')}."
        case "phase":
            yield f"\n== {who}{event['title']} =="
        case "draw" if not event.get("hidden"):
            yield f"{who}Draws {spaced(event['card'])} from {spaced(event['pile'])}."
        case "tell":
            yield f"{who}{event['text']}"
        case "wait":
            yield f"... {who}{event['text']}"
        case "ask":
            yield f"? {who}{event['text']}"
        case "answer":
            yield f"> {_said(event['value'])}"
        case "score":
            yield f"{event['points']:>4}  {who}{event['label']}"
        case "undo":
            yield "Undone."
        case "end" if not session.settings.task:
            yield ""
            for seat in event.get("seats", ()):
                yield f"Final score of {seats[seat['seat'] - 1]}: {seat['score']}"
            if not seats:
                yield f"Final score: {event['score']}"


class Reasons:
    """Under each instruction, the rules that led to it and the choice that settled it."""

    def __init__(self) -> None:
        self.running: list[Event] = []
        self.choices: list[Event] = []

    def lines(self, event: Event) -> Iterator[str]:
        match event["event"]:
            case "try":
                self.running.append(event)
            case "result":
                label = self.running.pop()["label"]
                if not self.running and not event["done"]:
                    yield f"{label}: {refusal(event)}"
            case "choose" if event["value"] is not None:
                self.choices.append(event)
            case "tell" if self.choices:
                yield f"    by: {' > '.join(action['label'] for action in self.running[1:] or self.running)}"
                for choice in self.choices:
                    decided = choice["decided_by"] or "the only one possible"
                    yield f"    why: {choice['label']}: {'; '.join([*choice['where'], decided])}"
                self.choices.clear()


def _said(value: object) -> str:
    return shown(tuple(value) if isinstance(value, list) else value, types.TEXT)
