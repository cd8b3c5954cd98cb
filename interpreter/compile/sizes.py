"""Holds lists, records and chains of actions to the limit on size."""

from dsl import limits, types
from dsl.source import Span
from interpreter.errors import too_large
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value, size


def bounded(code: Code, span: Span, what: str = "list") -> Code:
    """The code, with its value held to the limit on size."""

    def measured(m: Machine, f: Frame) -> Value:
        value = code(m, f)
        items = size(value)
        if items > limits.LIST_ITEMS:
            raise too_large(what, limits.LIST_ITEMS, span)
        m.steps -= items >> 1
        return value

    return measured


def concatenated(m: Machine, lists: list[tuple[Value, ...]], span: Span) -> tuple[Value, ...]:
    length = sum(map(len, lists))
    if length > limits.LIST_ITEMS:
        raise too_large("list", limits.LIST_ITEMS, span)
    m.steps -= length >> 2
    return sum(lists, ())


def holds_lists(type: types.Type) -> bool:
    if isinstance(type, types.Record) and not type.is_card:
        fields = [types.present(field.type) for field in type.fields.values()]
        return any(map(_is_long, fields)) or not holds_only_cards(type)
    return _is_long(type)


def _is_long(type: types.Type) -> bool:
    return isinstance(type, types.List) or type is types.TEXT


def holds_only_cards(record: types.Record) -> bool:
    inner = [types.innermost(field.type) for field in record.fields.values()]
    return all(type.is_card for type in inner if isinstance(type, types.Record))
