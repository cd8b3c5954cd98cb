"""Infers the type of a column that has no declared type."""

import unicodedata
from collections.abc import Sequence

from dsl.data import cells, formats, marks
from dsl.data.cell_text import is_bracketed, items_of
from dsl.data.names import Vocabulary
from dsl.data.numbers import is_numeral
from dsl.diagnostics import RulesError, fault
from dsl.model import nodes, types
from dsl.model.types import Type
from dsl.text.wording import folded, near_match


def column_type(
    values: Sequence[nodes.Expr], enums: Sequence[types.Enum], vocabulary: Vocabulary
) -> Type | None:
    """None where the cells hold expressions, whose type the checker infers."""
    if nested := next((value for value in values if isinstance(value, nodes.Fields)), None):
        hint = "declare a `type` for the rows, and write `table … of` that type"
        raise fault("cannot-infer", "the type of this record is not known", nested.span, hint)
    given = [value for value in values if not (isinstance(value, nodes.Cell) and cells.is_none(value))]
    found = _type_of([value for value in given if not isinstance(value, nodes.Unreadable)], enums, vocabulary)
    return types.optional(found) if found and len(given) < len(values) else found


def with_marks(values: Sequence[nodes.Expr], found: Type | None) -> Type | None:
    """A column that was `found` to hold texts may be numbers with dashes, or yes and no as marks."""
    given = [value for value in values if isinstance(value, nodes.Cell) and not cells.is_none(value)]
    filled = [cell for cell in given if not marks.is_dash(cell)]
    if not found or types.present(found) is not types.TEXT or not filled:
        return found
    if all(is_numeral(cell.text) for cell in filled):
        meant: Type = types.NUMBER
    elif marks.are_yes_or_no(filled):
        meant = types.YES_NO
    else:
        return found
    return meant if found is types.TEXT else types.optional(meant)


def _type_of(values: list[nodes.Expr], enums: Sequence[types.Enum], vocabulary: Vocabulary) -> Type | None:
    plain = [value for value in values if isinstance(value, nodes.Cell)]
    if not values:
        return types.TEXT
    if len(plain) < len(values) or all(is_bracketed(cell.text) for cell in plain):
        items: list[nodes.Expr] = [item for cell in plain for item in items_of(cell)]
        items += [item for value in values if isinstance(value, nodes.List) for item in value.items]
        return types.List(column_type(items, enums, vocabulary) or types.TEXT)
    if all(is_numeral(cell.text) for cell in plain):
        return types.NUMBER
    if enum := _enum_of(plain, enums):
        return enum
    if all(cell.text.lower() in formats.YES_NO for cell in plain):
        return types.YES_NO
    if enum := _enum_of([item for cell in plain for item in items_of(cell)], enums):
        return types.List(enum)
    if enum := next((enum for enum in enums if _is_misspelled(plain, enum)), None):
        return enum
    parsed = [_parsed(cell, vocabulary) for cell in plain]
    if 2 * sum(_is_action(expr, vocabulary) for expr in parsed) > len(parsed):
        return types.ACTION
    if all(expr and _is_computed(expr, vocabulary) for expr in parsed) and any(map(_has_brackets, plain)):
        return None
    return types.TEXT


def _enum_of(column: Sequence[nodes.Cell], enums: Sequence[types.Enum]) -> types.Enum | None:
    words = {folded(unicodedata.normalize("NFKC", cell.text)) for cell in column}
    holders = [enum for enum in enums if words <= _spellings(enum)]
    if words and len(holders) > 1:
        message = f"this column could hold `{holders[0]}` or `{holders[1]}`"
        raise fault("ambiguous-name", message, column[0].span, f"add `: {holders[0].name}` to its heading")
    return holders[0] if words and holders else None


def _spellings(enum: types.Enum) -> set[str]:
    return {folded(str(words)) for words in (*enum.members, *types.labels_of(enum).values())}


def _is_misspelled(column: Sequence[nodes.Cell], enum: types.Enum) -> bool:
    """A typo in a column of members is an error at its cell, not a reason to read them all as text."""
    members = _spellings(enum)
    others = [folded(cell.text) for cell in column if folded(cell.text) not in members]
    return 2 * len(others) < len(column) and all(near_match(word, members) for word in others)


def _parsed(cell: nodes.Cell, vocabulary: Vocabulary) -> nodes.Expr | None:
    try:
        return cells.expression(cell, vocabulary)
    except RulesError:
        return None


def _is_action(expr: nodes.Expr | None, vocabulary: Vocabulary) -> bool:
    name = expr.callee if isinstance(expr, nodes.Call) else expr
    return isinstance(name, nodes.Chain) or (isinstance(name, nodes.Name) and name.text in vocabulary.actions)


def _is_computed(expr: nodes.Expr, vocabulary: Vocabulary) -> bool:
    name = expr.callee if isinstance(expr, nodes.Call) else expr
    return isinstance(name, nodes.Number) or (
        isinstance(name, nodes.Name) and name.text in vocabulary.declared
    )


def _has_brackets(cell: nodes.Cell) -> bool:
    return cell.text.endswith(")")
