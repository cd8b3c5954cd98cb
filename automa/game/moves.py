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
