"""An answer belongs to its question, with what that was about. Edited rules may ask about something else."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsl.model import types
from dsl.text.i18n import _
from interpreter.playthrough import Playthrough
from interpreter.runtime.events import Ask
from interpreter.runtime.templates import Plural, Written
from interpreter.runtime.values import Json, Text, Value, exported, with_set_names


class Asked(NamedTuple):
    """A question as plain data."""

    text: str
    seat: int | None
    arguments: Json
    values: dict[str, Json]  # that its wording shows

    @classmethod
    def at(cls, ask: Ask) -> "Asked":
        return cls(str(ask.text), ask.seat, _plain(ask.arguments), dict(_values_in(ask.text)))


def questions_of(game: Playthrough) -> list[Asked | None]:
    """What each of its moves answered, if anything."""
    return [Asked.at(each) if isinstance(each, Ask) else None for each in _prompts(game)]


def replay_same_questions(asked: Sequence[Asked | None], new: Playthrough) -> None:
    """Runs `new`, whose moves answered the `asked`. Raises ReplayError at the first that does not fit."""
    try:
        new.run()
    finally:  # a changed question comes before whatever stopped the replay
        for move, (then, now) in enumerate(zip(asked, _prompts(new), strict=False)):
            if then and isinstance(now, Ask) and not _is_same(then, Asked.at(now)):
                cause = _('it answered "{before}", but they now ask "{after}"')
                raise new.mismatch(cause.format(before=then.text, after=now.text), move, now.span)


def _prompts(game: Playthrough) -> Iterator[object]:
    return (game.events[mark - 1] for mark in game.marks)


def _is_same(then: Asked, now: Asked) -> bool:
    """The wording may change, and so may which values it shows, but not a value that both show."""
    return (then.seat, then.arguments) == (now.seat, now.arguments) and all(
        then.values[written] == now.values[written] for written in then.values.keys() & now.values.keys()
    )


def _values_in(words: Value) -> Iterator[tuple[str, Json]]:
    """By what stands in the braces. A text among them is wording too."""
    if isinstance(words, Text) and isinstance(words.template, Written | Plural):
        for part, (value, type) in words.template.inserts(words.values).items():
            if types.present(type) is types.TEXT:
                yield from _values_in(value)
            else:
                yield part.span.text, _plain(value)
    elif isinstance(words, Text | tuple):
        for each in words.values if isinstance(words, Text) else words:
            yield from _values_in(each)


def _plain(value: Value) -> Json:
    return exported(with_set_names(value))
