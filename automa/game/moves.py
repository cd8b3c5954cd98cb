"""Turns a front end's answer, report or correction into a journal entry. All raise InputError."""

from collections.abc import Sequence

from dsl.text.i18n import _
from interpreter.corrections import correction
from interpreter.playthrough import Entry, Prompt, answered, corrected, reported
from interpreter.program import Program
from interpreter.runtime.errors import InputError
from interpreter.runtime.prompts import Wait
from interpreter.runtime.values import Json
from interpreter.runtime.wording import refused_for


def answer(prompt: Prompt, value: Json) -> Entry:
    if isinstance(prompt, Wait):
        if value is not None:
            message = _("the game asks nothing, it only waits ({text}): go on with no answer")
            raise InputError(message.format(text=prompt.text))
        return reported(None)
    try:
        return answered(prompt, prompt.domain.read(value))
    except InputError as error:
        raise refused_for(prompt.name, error) from None


def report(prompt: Prompt, event: str, arguments: Sequence[Json], seat: int | None) -> Entry:
    if not isinstance(prompt, Wait):
        message = _("an event is reported at a wait; first answer `{name}`: {question}")
        raise InputError(message.format(name=prompt.name, question=prompt.text))
    return reported(prompt.report(event, arguments, seat))


def correct(
    program: Program, prompt: Prompt, name: str, key: Json, value: Json, seat: int | None, alone: bool = False
) -> Entry:
    """`key` is none, one key, or a list of them."""
    if not isinstance(prompt, Wait):
        message = _("a correction is made at a wait; first answer `{name}`: {question}")
        raise InputError(message.format(name=prompt.name, question=prompt.text))
    keys = key if isinstance(key, list | tuple) else [] if key is None else [key]
    return corrected(correction(program, prompt, name, keys, value, seat, alone))


def from_input(program: Program, prompt: Prompt, move: Json) -> Entry:
    """A line of input that fits its schema, other than an undo."""
    if "correct" in move:
        change = move["correct"], move.get("key"), move["to"], move.get("seat"), move.get("alone", False)
        return correct(program, prompt, *change)
    if "report" in move:
        return report(prompt, move["report"], move.get("args", ()), move.get("seat"))
    return answer(prompt, move["answer"])


def as_input(entry: Entry, with_seat: bool) -> Json:
    """As `--moves` takes it: a line of input, or just the answer if that is no record."""
    if entry.kind == "report":
        line = {"report": entry.name, "args": entry.value}
    elif entry.kind == "correct":
        line = {
            "correct": entry.name,
            "key": entry.value["key"],
            "to": entry.value["to"],
            "alone": entry.alone,
        }
    else:
        return {"answer": entry.value} if isinstance(entry.value, dict) else entry.value
    line["seat"] = with_seat and entry.seat
    return {name: value for name, value in line.items() if value or name == "to"}
