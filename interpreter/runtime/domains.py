"""The valid answers to a question, an option or an event's parameter, and how typed ones are read."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle

from dsl import limits
from dsl.model import types
from dsl.text import i18n
from dsl.text.i18n import _, ngettext
from dsl.text.wording import folded
from interpreter.runtime import chance
from interpreter.runtime.errors import InputError
from interpreter.runtime.values import (
    AnyCopy,
    Card,
    Json,
    Record,
    Value,
    alike,
    cards_in,
    exported,
    exported_key,
    shown,
    shown_key,
    with_set_names,
)
from interpreter.runtime.wording import is_translated, not_valid, one_of, suggestion

_SYNONYMS = {"true": "yes", "y": "yes", "false": "no", "n": "no", "null": "none"}
_LONGEST_TEXT = _LONGEST_LIST = 1000
_PLAIN = (bool, int, str)  # which JSON holds as they are


class Typed(str):
    """A text from a keyboard, where `none` is no answer and `"none"` is the word. JSON has null for that."""


@dataclass(frozen=True)
class Choice:
    value: Json
    label: str


class Domain:
    """`read` takes JSON or typed text, and `write` gives the JSON that `read` takes back."""

    kind: str
    type: types.Type = types.UNKNOWN  # where it tells how an answer is shown
    optional = False
    size = 0  # how many choices an event lists

    def read(self, raw: Json, *, abbreviated: bool = False) -> Value:
        if self.optional and (raw is None or (looks_like_none(raw) and self.means_none(raw, abbreviated))):
            return None
        if self.optional and self.means_none_translated(raw, abbreviated):
            return None
        return self._read(raw, abbreviated)

    def means_none(self, word: str, abbreviated: bool) -> bool:
        """Whether a word such as `None` or `null` is no answer, rather than a valid one of that name."""
        return True

    def means_none_translated(self, raw: Json, abbreviated: bool) -> bool:
        """Whether it is the player's word for none. A valid answer never is: saves know no language."""
        return is_translated() and isinstance(raw, str) and folded(raw) == folded(_("none")) != "none"

    def _read(self, raw: Json, abbreviated: bool) -> Value:
        raise NotImplementedError

    def write(self, value: Value) -> Json:
        return exported(value)

    def pick(self, stream: chance.Stream) -> Value:
        """Any valid answer, all equally likely. Raises InputError if they are endless."""
        if answers := self.all_answers():
            return chance.pick(stream, answers)
        raise InputError(f"{i18n.untranslated(self.__str__)} has no end of valid answers")

    def all_answers(self) -> Sequence[Value]:
        """Empty if they cannot be listed."""
        return ()

    def fields(self) -> dict[str, Json]:
        """The valid answers, for an event."""
        return {"type": self.kind, "optional": self.optional}

    def refuse(self, raw: Json, hint: str | None = None) -> InputError:
        return not_valid(raw if isinstance(raw, str) else shown(raw, types.TEXT), self, hint)

    def or_none(self, valid: str) -> str:
        # Translators: {valid} describes the valid answers, and {none} is the word to type for no answer.
        return _("{valid}, or {none}").format(valid=valid, none=_("none")) if self.optional else valid


@dataclass
class Numbers(Domain):
    within: range | None
    optional: bool = False
    kind = "number"

    def _read(self, raw: Json, abbreviated: bool) -> Value:
        number = raw
        if isinstance(raw, str) and (
            match := re.fullmatch(r"\s*([+-]?\d{1,30})(?:\.0*)?\s*", raw.replace("−", "-"))
        ):
            number = int(match[1])
        elif isinstance(raw, float) and raw.is_integer():
            number = int(raw)
        if (
            type(number) is not int
            or abs(number) > limits.NUMBER
            or (self.within and number not in self.within)
        ):
            raise self.refuse(raw)
        return number

    def pick(self, stream: chance.Stream) -> Value:
        if not (self.within and self.optional):
            return super().pick(stream)
        position = int(stream() * (types.size(self.within) + 1))
        return self.within[position] if position < types.size(self.within) else None

    def all_answers(self) -> Sequence[Value]:
        return self.within if self.within and not self.optional else ()

    def fields(self) -> dict[str, Json]:
        return super().fields() | ({"min": self.within[0], "max": self.within[-1]} if self.within else {})

    def __str__(self) -> str:
        if not self.within:
            return self.or_none(_("a whole number"))
        valid = _("a whole number from {low} to {high}").format(low=self.within[0], high=self.within[-1])
        return self.or_none(valid)


@dataclass
class Texts(Domain):
    optional: bool = False
    kind = "text"

    def means_none(self, word: str, abbreviated: bool) -> bool:
        return isinstance(word, Typed) and word == "none"

    def means_none_translated(self, raw: Json, abbreviated: bool) -> bool:
        return abbreviated and isinstance(raw, Typed) and super().means_none_translated(raw, abbreviated)

    def _read(self, raw: Json, abbreviated: bool) -> Value:
        if isinstance(raw, Typed) and raw == '"none"':
            return "none"
        if isinstance(raw, bool) or not isinstance(raw, str | int) or len(str(raw)) > _LONGEST_TEXT:
            raise self.refuse(raw)
        return str(raw).encode(errors="replace").decode()

    def __str__(self) -> str:
        return _("a text of at most {most} characters").format(most=_LONGEST_TEXT)


class Choices(Domain):
    _translation: tuple[i18n.Language, list[Choice]] | None = None
    _is_relabelled = False

    def __init__(self, values: Sequence[Value], type: types.Type) -> None:
        self._valid = dict.fromkeys(values)
        self.values = tuple(self._valid)
        self.type = type
        self.optional = None in self._valid
        self.kind = "yes_no" if type is types.YES_NO and len(self.values) == 2 else "choice"
        self.size = len(self.values)

    @property
    def choices(self) -> list[Choice]:
        """No two have the same value or the same label. Only the labels depend on the language."""
        language = i18n.current()
        if language is i18n.UNTRANSLATED or self._is_relabelled:
            return self._original
        if self._translation is None or self._translation[0] is not language:
            pairs = zip(self._original, self._listed(), strict=True)
            self._translation = language, [Choice(original.value, each.label) for original, each in pairs]
        return self._translation[1]

    @cached_property
    def _original(self) -> list[Choice]:
        return i18n.untranslated(self._listed)

    def _listed(self) -> list[Choice]:
        values, labels = self._names()
        if None in values and any(map(looks_like_none, (*values, *self._labelled.values()))):
            labels[values.index(None)] = _("no answer")
        found: dict[str, Choice] = {}
        seen: Counter[str] = Counter()
        for value, label in zip(values, labels, strict=True):
            seen[label] += 1
            label += f" ({seen[label]})" * (seen[label] > 1)
            value = label if _key(value) in found else value
            found[_key(value)] = Choice(value, label)
        return list(found.values())

    def relabelled(self, labels: Iterable[str]) -> Choices:
        other = copy(self)
        other._original = [
            Choice(each.value, label) for each, label in zip(self.choices, labels, strict=True)
        ]
        other._is_relabelled = True
        other._by_value = dict(zip(self.values, other._original, strict=True))
        return other

    def _names(self) -> tuple[list[Json], list[str]]:
        return _names_of(self.values, self.type)

    @cached_property
    def _by_json(self) -> dict[str, Value]:
        """A record is also taken with bare ids in it, for the first that fits."""
        records = {_key(exported(each)): each for each in self.values[::-1] if type(each) in (Record, tuple)}
        return records | {_key(choice.value): value for value, choice in self._by_value.items()}

    @cached_property
    def _by_value(self) -> dict[Value, Choice]:
        return dict(zip(self.values, self._original, strict=True))

    @cached_property
    def _labelled(self) -> dict[str, str]:
        """The members that have a label, whose names can be typed too."""
        return {name: label for name, label in types.labels_of(self.type).items() if name in self._valid}

    def means_none(self, word: str, abbreviated: bool) -> bool:
        if _key(word) in self._by_json:
            return False
        is_listed = any(
            folded(each.label) == folded(word) for each in self._original if each.value is not None
        )
        return not is_listed or (word == "none" and not abbreviated)

    def means_none_translated(self, raw: Json, abbreviated: bool) -> bool:
        return (
            super().means_none_translated(raw, abbreviated)
            and _key(raw) not in self._by_json
            and all(folded(each.label) != folded(raw) for each in self.choices if each.value is not None)
        )

    def _read(self, raw: Json, abbreviated: bool) -> Value:
        # At a keyboard, a translated label counts before a name that happens to be the same word.
        if is_translated() and abbreviated and isinstance(raw, str):
            for value, choice in zip(self.values, self.choices, strict=True):
                if folded(choice.label) == folded(raw):
                    return value
        if type(raw) in _PLAIN and raw in self._valid and type(raw) is type(self.values[0]):
            return raw
        if _key(raw) in self._by_json:
            return self._by_json[_key(raw)]
        if not isinstance(raw, str | int):
            raise self.refuse(raw)
        return self._read_words(raw, abbreviated)

    def _read_words(self, raw: str | int, abbreviated: bool) -> Value:
        """Tries labels, then names and synonyms. If `abbreviated`, also their beginnings, without accents."""
        typed = folded(unicodedata.normalize("NFC", i18n.untranslated(lambda: shown(raw, types.TEXT))))
        labels = [(value, folded(each.label)) for value, each in zip(self.values, self.choices, strict=True)]
        originals = [(value, folded(choice.label)) for value, choice in self._by_value.items()]
        found = [value for value, label in labels if label == typed]
        found = found or [value for value, label in originals if label == typed]
        found = found or [value for value in self._labelled if folded(value) == typed]
        if not found and abbreviated and typed and not typed.isdigit():
            found = [value for value, label in labels if label.startswith(typed)]
        found = found or [value for value, label in originals if label == _SYNONYMS.get(typed)]
        if not found and abbreviated and typed and not typed.isdigit():
            bare = [(value, _without_accents(label)) for value, label in labels]
            found = [value for value, label in bare if label == typed]
            found = found or [value for value, label in bare if label.startswith(typed)]
        if len(found) > 1:
            meant = one_of(shown(value, self.type) for value in found)
            raise InputError(_("`{answer}` could be {choices}").format(answer=raw, choices=meant))
        if not found:
            raise self.refuse(raw, suggestion(typed, (label for value, label in labels)))
        return found[0]

    def write(self, value: Value) -> Json:
        is_special = type(value) not in _PLAIN and value in self._valid
        return self._by_value[value].value if is_special else exported(value)

    def all_answers(self) -> Sequence[Value]:
        return self.values

    def fields(self) -> dict[str, Json]:
        values, labels = [choice.value for choice in self.choices], [choice.label for choice in self.choices]
        return super().fields() | {"choices": values, "labels": labels}

    def __str__(self) -> str:
        if is_translated():
            return one_of((choice.label for choice in self.choices), most=40)
        names, labels = map(_as_typed, self.choices), self._labelled
        return one_of((f"{name} ({labels[name]})" if name in labels else name for name in names), most=40)


def _without_accents(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def _as_typed(choice: Choice) -> str:
    """An id such as `A-01` stays as it is printed, though JSON holds `A_01`."""
    is_name = isinstance(choice.value, str) and choice.value != choice.label.replace("-", "_")
    return str(choice.value) if is_name else choice.label


class ChoicesWithCopies(Choices):
    """Of answers that differ only in which copy of a card they hold, the first is offered."""

    def __init__(self, values: Sequence[Value], type: types.Type) -> None:
        self.groups: dict[Value, list[Value]] = {}
        for value in dict.fromkeys(values):
            copies = len(value.copies) if isinstance(value, AnyCopy) else 1
            self.groups.setdefault(alike(value), []).extend([value] * copies)
        super().__init__([group[0] for group in self.groups.values()], type)

    def _names(self) -> tuple[list[Json], list[str]]:
        return _names_of(tuple(self.groups), self.type)

    def write(self, value: Value) -> Json:
        return super().write(self.groups.get(alike(value), [value])[0])

    def with_other_copies(self, answers: Iterable[Value]) -> tuple[Value, ...]:
        """In a list, an answer that is given again is the next copy."""
        turns = {group[0]: cycle(group) for group in self.groups.values()}
        return tuple(next(turns[answer]) for answer in answers)


def _names_of(values: Sequence[Value], type: types.Type) -> tuple[list[Json], list[str]]:
    """As JSON, and in words."""
    cards = {alike(card) for card in cards_in(tuple(values))}
    if len({(card.type, card.id) for card in cards}) < len(cards):
        values = [with_set_names(value) for value in values]
    labels = [shown_key(value) if isinstance(value, Card) else shown(value, type) for value in values]
    return list(map(exported_key, values)), labels


def choices(values: Sequence[Value], type: types.Type) -> Choices:
    return ChoicesWithCopies(values, type) if type.holds_copies else Choices(values, type)


@dataclass
class Lists(Domain):
    """`count` and `are_different` come from a `pick` line. Each copy of a card counts as a different one."""

    item: Domain
    optional: bool = False
    count: range | None = None
    are_different: bool = False
    kind = "list"

    def __post_init__(self) -> None:
        self.size, self.type = self.item.size, types.List(self.item.type)

    def means_none(self, word: str, abbreviated: bool) -> bool:
        return self.item.means_none(Typed(word), abbreviated)

    def means_none_translated(self, raw: Json, abbreviated: bool) -> bool:
        return isinstance(raw, str) and self.item.means_none_translated(Typed(raw), abbreviated)

    def _read(self, raw: Json, abbreviated: bool) -> Value:
        if isinstance(raw, str):
            inside = raw.strip().strip("[]").strip()
            is_empty = folded(inside) == "none" and self.means_none(inside, abbreviated)
            is_empty = is_empty or self.means_none_translated(inside, abbreviated)
            raw = [] if is_empty else [Typed(part.strip()) for part in inside.split(",") if part.strip()]
        items = raw if isinstance(raw, list | tuple) else [raw]
        if len(items) > _LONGEST_LIST:
            raise InputError(_("give at most {most} items").format(most=_LONGEST_LIST))
        answers = tuple(self.item.read(item, abbreviated=abbreviated) for item in items)
        self._check(answers)
        return self._as_copies(answers)

    def _check(self, answers: tuple[Value, ...]) -> None:
        if self.count and len(answers) not in self.count:
            # Translators: {how_many} is a whole clause, such as: pick 2
            message = ngettext("that is {n} item: {how_many}", "that is {n} items: {how_many}", len(answers))
            raise InputError(message.format(n=len(answers), how_many=self.how_many))
        for answer, times in Counter(answers if self.are_different else ()).items():
            if times > self._copies.get(answer, 1):
                message = _("{item} is given too often: {how_many}")
                raise InputError(message.format(item=shown(answer, self.item.type), how_many=self.how_many))

    def _as_copies(self, answers: Iterable[Value]) -> tuple[Value, ...]:
        item = self.item
        return item.with_other_copies(answers) if isinstance(item, ChoicesWithCopies) else tuple(answers)

    @cached_property
    def _copies(self) -> dict[Value, int]:
        groups = self.item.groups.values() if isinstance(self.item, ChoicesWithCopies) else ()
        return {group[0]: len(group) for group in groups}

    @property
    def stock(self) -> Sequence[Value] | None:
        """The valid items, with one for each copy of a card. None if they cannot be listed."""
        if isinstance(self.item, Choices):
            return [value for value in self.item.values for _copy in range(self._copies.get(value, 1))]
        return self.item.within if isinstance(self.item, Numbers) else None

    def counted(self, low: int, high: int, are_different: bool) -> Lists:
        """Its `count` is empty if there are too few to pick from."""
        stock, most = self.stock, _LONGEST_LIST
        if stock is not None and (are_different or not stock):
            most = len(stock[:most])
        count = range(max(low, 0), min(high, most) + 1)
        return replace(self, count=count, are_different=are_different)

    @property
    def how_many(self) -> str:
        assert self.count
        low, high = self.count[0], self.count[-1]
        count = _("{low} to {high}").format(low=low, high=high) if low < high else low
        # Translators: {count} is a number, or a range such as "1 to 3".
        message = _("pick {count}, all different") if self.are_different and high > 1 else _("pick {count}")
        return message.format(count=count)

    def write(self, value: Value) -> Json:
        return None if value is None else [self.item.write(item) for item in value]

    def pick(self, stream: chance.Stream) -> Value:
        stock = self.stock
        if self.count and stock:
            return self._as_copies(self._some(stock, chance.pick(stream, self.count), stream))
        if self.count or not isinstance(self.item, Choices):
            return super().pick(stream)
        return self._as_copies(value for value in stock or () if stream() < 0.5)

    def _some(self, stock: Sequence[Value], number: int, stream: chance.Stream) -> Iterator[Value]:
        """A card comes twice only where it must, since it can lie in only one place."""
        size = types.size(stock) if isinstance(stock, range) else len(stock)
        is_once = self.are_different or (isinstance(stock[0], Card) and number <= size)
        moved: dict[int, int] = {}  # a shuffle that notes only its exchanges, as the range may be vast
        for taken in range(number):
            first = taken if is_once else 0
            at = first + int(stream() * (size - first))
            yield stock[moved.get(at, at)]
            if is_once:
                moved[at] = moved.get(first, first)

    def fields(self) -> dict[str, Json]:
        found = self.item.fields() | super().fields()
        if self._copies:
            found["copies"] = list(self._copies.values())
        if self.count:
            found |= {"pick": [self.count[0], self.count[-1]], "different": self.are_different}
        return found

    def __str__(self) -> str:
        if self.count:
            # Translators: {how_many} is a whole clause, such as "pick 2". {valid} describes the valid items.
            valid = _("a list with commas between its items ({how_many}); each is {valid}")
            return valid.format(how_many=self.how_many, valid=self.item)
        # Translators: {none} is the word to type for an empty list. {valid} describes the valid items.
        valid = _("a list with commas between its items, or {none}; each is {valid}")
        return valid.format(none=_("none"), valid=self.item)


def looks_like_none(raw: Json) -> bool:
    return isinstance(raw, str) and folded(raw) in ("none", "null")


def _key(raw: Json) -> str:
    """Equal for equal JSON, where 2.0 is 2 and true is not 1."""
    match raw:
        case int() | str():
            return repr(raw)
        case dict():
            return repr(sorted((repr(name), _key(value)) for name, value in raw.items()))
        case list() | tuple():
            return repr(list(map(_key, raw)))
    return repr(int(raw) if isinstance(raw, float) and raw.is_integer() else raw)


def of_type(type: types.Type, cards: Sequence[Card]) -> Domain:
    """Every value of the type. `cards` are all the ruleset's."""
    inner, optional = types.present(type), isinstance(type, types.Optional)
    values: list[Value]
    match inner:
        case types.Number():
            return Numbers(inner.within, optional)
        case types.List():
            return Lists(of_type(inner.item, cards), optional)
        case types.Enum():
            values = list(inner.members)
        case types.Record():
            values = [card.by_id for card in cards if card.type is inner]
        case types.YES_NO:
            values = [True, False]
        case _:
            return Texts(optional)
    return choices(values + [None] * optional, type)


def among(values: Sequence[Value], type: types.Type) -> Domain:
    """Only the values that a `from` line gives."""
    inner, optional = types.present(type), isinstance(type, types.Optional)
    if isinstance(inner, types.List):
        return Lists(choices(values, inner.item), optional)
    if isinstance(inner, types.Number) and len(values) > 1 and None not in values:
        span = range(values[0], values[0] + len(values))
        if tuple(span) == tuple(values):
            return Numbers(span, optional)
    return choices([*values, *[None] * optional], type)
