"""The two ways to talk to `automa run`: lines of JSON, or lines of text."""

import json
import sys
from collections.abc import Sequence
from typing import Protocol

import grammar
from automa.game import moves
from automa.game.session import Session
from automa.headless import transcript
from automa.headless.reasons import Reasons
from automa.presentation import numbering
from dsl.text.i18n import _
from dsl.text.wording import printable, shortened
from interpreter.playthrough import Entry, Prompt, answered
from interpreter.runtime.errors import InputError
from interpreter.runtime.events import End, Event, Score
from interpreter.runtime.forms import Form
from interpreter.runtime.prompts import Question, Wait
from interpreter.runtime.values import Json, Value
from interpreter.runtime.wording import not_valid

UNDO = Entry("undo")
_FORMS = '{"answer": …}, {"report": "name", "args": […]}, {"correct": "name", "to": …} or {"undo": true}'


class Channel(Protocol):
    def show(self, events: Sequence[Event]) -> None: ...

    def show_undo(self) -> None: ...

    def show_error(self, error: InputError) -> None:
        """Of a line of input, which standard error has already had."""

    def offer(self, prompt: Prompt) -> None:
        """Says how to answer, before a line is read."""

    def read(self, line: str, prompt: Prompt) -> Entry | None:
        """The move on this line, `UNDO`, or none for a line that says nothing. Raises InputError."""


def print_json(kind: str, **fields: Json) -> None:
    """A line that looks like an event, but comes from the command and not from the game."""
    print(json.dumps({"event": kind, **fields}), flush=True)


def listed_moves(text: str) -> list[Json]:
    """Of `--moves`, each as a line of input."""
    moves = _parsed(text)
    if not isinstance(moves, list) or any(
        isinstance(move, dict) and ("undo" in move or not _is_input(move)) for move in moves
    ):
        example = '[4, null, {"report": "raid"}]'
        raise InputError(f"--moves takes a list in JSON, such as {example}, and not `{shortened(text)}`")
    return [move if isinstance(move, dict) else {"answer": move} for move in moves]


def _parsed(text: str) -> Json:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_input(move: Json) -> bool:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(grammar.schema("input")).is_valid(move)


class JsonChannel:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.reasons = Reasons() if session.settings.task else None

    def offer(self, prompt: Prompt) -> None:
        """The `ask` event has said it all."""

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            reason = self.reasons and self.reasons.of(event)
            print(json.dumps(self.session.game.as_json(event) | (reason._asdict() if reason else {})))
        sys.stdout.flush()

    def show_undo(self) -> None:
        game = self.session.game
        self.reasons = self.reasons and Reasons(game.events)
        print_json("undo", moves=len(game.journal))

    def show_error(self, error: InputError) -> None:
        print_json("error", message=str(error))

    def read(self, line: str, prompt: Prompt) -> Entry | None:
        if not line:
            return None
        if not _is_input(move := _parsed(line)):
            raise InputError(f"`{shortened(line)}` is not a line of input: give {_FORMS}")
        return UNDO if "undo" in move else moves.from_input(self.session.rules.program, prompt, move)


class TextChannel:
    """A record takes one line for each of its fields."""

    def __init__(self, session: Session) -> None:
        self.fields_so_far: list[Value] = []
        self.session = session
        self.reasons = Reasons() if session.settings.task else None
        self.secret_scores: list[Score] = []

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Score) and event.span in self.session.rules.ruleset.secrets.steps:
                self.secret_scores.append(event)
                continue
            for score in self.secret_scores if isinstance(event, End) else ():
                self._print(score)
            self._print(event)
        sys.stdout.flush()

    def _print(self, event: Event) -> None:
        reason = self.reasons.of(event) if self.reasons else None
        for line in transcript.lines(self.session.game, event, reason):
            print(printable(line))

    def show_undo(self) -> None:
        """No line of text asks for one."""

    def show_error(self, error: InputError) -> None:
        """Standard error has said it all."""

    def offer(self, prompt: Prompt) -> None:
        if isinstance(prompt, Wait):
            return
        domain, is_form = prompt.domain, isinstance(prompt.domain, Form)
        if isinstance(domain, Form):
            part = domain.parts[len(self.fields_so_far)]
            print("  " + printable(_("{name}?").format(name=part.label)))
            domain = part.domain
        if choices := numbering.numbered(domain):
            print(*(f"  {printable(choice)}" for choice in choices), sep="\n")
            print("  " + printable(_("Type the number of your answer, then Enter.")), flush=True)
        elif self.session.settings.task or is_form:
            # Translators: {valid} lists or describes the valid answers, and cannot be inflected.
            print("  " + printable(_("Type {valid}, then Enter.").format(valid=domain)), flush=True)

    def read_field(self, line: str, question: Question, form: Form) -> Entry | None:
        part = form.parts[len(self.fields_so_far)]
        if line in ("none", _("none")) and form.optional and not (self.fields_so_far or part.domain.optional):
            return answered(question, None)
        if line or not part.is_required:
            self.fields_so_far.append(
                part.read(numbering.resolve_numbers(part.domain, line)) if line else part.default
            )
        if len(self.fields_so_far) < len(form.parts):
            self.offer(question)
            return None
        values, self.fields_so_far = self.fields_so_far, []
        return answered(question, form.filled(values))

    def read(self, line: str, prompt: Prompt) -> Entry | None:
        if isinstance(prompt, Wait):
            return moves.answer(prompt, None)
        if isinstance(prompt.domain, Form):
            return self.read_field(line, prompt, prompt.domain)
        try:
            return moves.answer(prompt, numbering.resolve_numbers(prompt.domain, line)) if line else None
        except InputError:
            if valid := numbering.only_by_number(prompt.domain):
                raise not_valid(line, valid) from None
            raise
