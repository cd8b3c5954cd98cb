"""What only play can confirm: that a value is there and in range, and that it keeps to the limits."""

from collections.abc import Sequence

from dsl import limits
from dsl.diagnostics import RulesError
from dsl.model import nodes, symbols, types
from dsl.source import Span
from dsl.text import i18n
from dsl.text.wording import counted
from interpreter.runtime.errors import is_none, out_of_range, play_error, too_large
from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Card, Record, Text, Value, size


def confirm(value: Value, wanted: types.Type, span: Span, in_list: bool = False) -> Value:
    """The value, unless it is `none` or out of range where its type does not allow that."""
    inner = types.present(wanted)
    if value is None:
        if inner is wanted:
            raise play_error(f"`{span.text}` has a `none` in it", span) if in_list else is_none(span)
    elif isinstance(inner, types.Number):
        if inner.within and value not in inner.within:
            raise out_of_range(value, span, f"it must be within {types.spelled(inner.within)}")
    elif isinstance(inner, types.List):
        for item in value:
            confirm(item, inner.item, span, in_list=True)
    return value


def confirm_list(m: Machine, items: Value, wanted: types.Type, span: Span) -> Value:
    m.steps -= len(items or ())
    return confirm(items, wanted, span)


def sized(m: Machine, value: Value, what: str, span: Span) -> Value:
    """A list of lists or of texts, a record or a chain can outgrow the limit with few items of its own."""
    items = size(value)
    if items > limits.LIST_ITEMS:
        raise too_large(what, limits.LIST_ITEMS, span)
    m.steps -= items >> 1
    return value


def measured(m: Machine, text: Text, span: Span) -> Text:
    m.steps -= measure(text, span) >> 2
    return text


def measure(text: Text, span: Span) -> int:
    """The length of a text, held to the limit."""
    if not i18n.untranslated(text.fits_the_limit):
        raise too_large("text", limits.TEXT_LENGTH, span)
    return text.length


def field_so_far(owner: Record | Card, position: int, span: Span) -> Value:
    """A field that is read while the cards are still being filled in."""
    if not hasattr(owner, "values"):
        raise play_error("this card's fields are not known yet", span, "declare it earlier")
    return owner.values[position]


def card_of_set(card: Card, cards: symbols.Data, var: symbols.Keyed, span: Span) -> Card:
    if card.cards is not cards:
        raise play_error(f"`{var.name}` has no value for a card of `{card.cards.name}`", span)
    return card


def no_item(items: Sequence[Value], position: int, index: nodes.Index) -> RulesError:
    hint = f"it has {counted(len(items), 'item')}, and the first is [1]"
    return play_error(f"`{index.owner.span.text}` has no item {position}", index.span, hint)
