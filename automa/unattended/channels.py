"""The two ways to talk to `automa run`: lines of JSON, or lines of text."""

import json
import sys
from collections.abc import Sequence
from typing import Protocol

import grammar
from automa import moves
from automa.session import Session
from automa.unattended import transcript
from dsl.wording import printable, shortened
from interpreter.errors import InputError
from interpreter.machine import Event
from interpreter.playthrough import Entry, Prompt
from interpreter.prompts import Wait

UNDO = Entry("undo")
_FORMS = '{"answer": …}, {"report": "name", "args": […]}, {"correct": "name", "to": …} or {"undo": true}'


class Channel(Protocol):
    def show(self, events: Sequence[Event]) -> None: ...

    def read(self, line: str, prompt: Prompt) -> Entry | None:
        """The move on this line, `UNDO`, or none for a line that says nothing. Raises InputError."""


class JsonChannel:
    def __init__(self, session: Session) -> None:
        self.session = session

    def show(self, events: Sequence[Event]) -> None:
        sys.stdout.writelines(json.dumps(event) + "\n" for event in events)
        sys.stdout.flush()

    def read(self, line: str, prompt: Prompt) -> Entry | None:
        from jsonschema import Draft202012Validator

        if not line:
            return None
        try:
            move = json.loads(line)
        except (ValueError, RecursionError):
            move = None
        if not Draft202012Validator(grammar.schema("input")).is_valid(move):
            raise InputError(f"`{shortened(line)}` is not a line of input: give {_FORMS}")
        if "correct" in move:
            program = self.session.rules.program
            return moves.correct(
                program, prompt, move["correct"], move.get("key"), move["to"], move.get("seat")
            )
        if "report" in move:
            return moves.report(prompt, move["report"], move.get("args", ()), move.get("seat"))
        return UNDO if "undo" in move else moves.answer(prompt, move["answer"])


class TextChannel:
    def __init__(self, session: Session, reasons: bool) -> None:
        self.session = session
        self.reasons = transcript.Reasons() if reasons else None

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            for line in transcript.lines(self.session, event):
                print(printable(line))
            for line in self.reasons.lines(event) if self.reasons else ():
                print(printable(line))
        sys.stdout.flush()

    def read(self, line: str, prompt: Prompt) -> Entry | None:
        if isinstance(prompt, Wait):
            return moves.answer(prompt, None)
        return moves.answer(prompt, line) if line else None
