"""Decides what a name in an expression stands for."""

from collections.abc import Iterable, Iterator, Sequence

from dsl.check import card_ids, unknown_names
from dsl.check.context import Context
from dsl.model import built_ins, nodes, symbols, types
from dsl.model.built_ins import Trait, having
from dsl.model.symbols import BUILT_INS, Symbol
from dsl.model.types import UNKNOWN, Type
from dsl.text.wording import quoted

IN_TESTS = having(Trait.IN_TESTS)
_PICK_FROM_THE_LAST = {name for name in having(Trait.PICKS) if built_ins.BUILT_INS[name].items_at == -1}


def resolve(context: Context, name: nodes.Name, expected: Type | None, called: bool = False) -> Symbol | None:
    """A member of the expected enum comes first, unless the name also gives a value of that type."""
    symbol = context.lookup(name.text)
    if not called and (name.text in context.enums_with or name.text in context.sets_with):
        if name.text in context.enums_with and not _is_value(symbol):
            symbol = None
        member = _expected_member(context, name.text, expected)
        if member and expected and not (symbol and _gives(context, symbol, expected)):
            symbol = member
        elif not symbol and name.text in context.enums_with and not _is_score_or_seat(name.text, expected):
            symbol = _only_member(context, name, expected)
            if not symbol:
                return None
    if not symbol and (name.text not in IN_TESTS or context.inside == "test"):
        symbol = None if name.text in context.doubtful else BUILT_INS.get(name.text)
    if symbol:
        context.model.meanings[name] = symbol
    elif name.text not in context.doubtful and expected is not UNKNOWN:
        unknown_names.report(context, name, expected)
    return symbol


def is_known(context: Context, name: str) -> bool:
    """Whether a bare name stands for something, which that of a function does not."""
    return (
        bool(context.lookup(name))
        or name in context.enums_with
        or name in context.doubtful
        or name in IN_TESTS
        or (name in BUILT_INS and not built_ins.BUILT_INS[name].parameters)
    )


def _is_value(symbol: Symbol | None) -> bool:
    """Whether the bare name gives a value. If not, it leaves the name to an enum member."""
    match symbol:
        case symbols.Keyed():
            return not symbol.keys
        case symbols.Routine():
            return all(symbol.defaults)
        case symbols.TypeName():
            return isinstance(symbol.type, types.Enum)
    return symbol is not None and not isinstance(symbol, symbols.Module)


def _is_score_or_seat(name: str, expected: Type | None) -> bool:
    return name in ("score", "seat") and isinstance(expected, types.Number)


def needs_context(context: Context, expr: nodes.Expr) -> bool:
    """Whether this is better checked after its neighbours, whose type may settle its own."""
    match expr:
        case nodes.Name():
            word = expr.text
            return word in context.enums_with or not (context.lookup(word) or word in BUILT_INS)
        case nodes.Number():
            return False
        case nodes.List(items=parts) | nodes.Arithmetic(operands=parts):
            return all(needs_context(context, part) for part in parts)
        case nodes.Conditional():
            return needs_context(context, expr.then) and needs_context(context, expr.otherwise)
        case nodes.Call(arguments=(*_, nodes.List() as items)) if expr.callee.text in _PICK_FROM_THE_LAST:
            return not context.lookup(expr.callee.text) and needs_context(context, items)
        case nodes.Comprehension(item=nodes.Name(text=word)):
            return word in context.enums_with
    return isinstance(expr, nodes.Nothing)


def shared_enum(context: Context, exprs: Iterable[nodes.Expr]) -> types.Enum | None:
    """The one enum that has all the names here, as for `[military, civil]`."""
    bare = [name for expr in exprs for name in _bare_names(expr)]
    return (
        None if all(_is_value(context.lookup(name.text)) for name in bare) else enum_with_all(context, bare)
    )


def enum_with_all(context: Context, members: Sequence[nodes.Name]) -> types.Enum | None:
    candidates = context.enums_with.get(members[0].text, ()) if members else ()
    enums = [enum for enum in candidates if all(name.text in enum.members for name in members)]
    return enums[0] if len(enums) == 1 else None


def named_cards_type(context: Context, expr: nodes.Expr) -> Type | None:
    """The type of the cards that this names by their ids, as in `remove ambush`."""
    parts = expr.items if isinstance(expr, nodes.List) else (expr,)
    ids = [name.text for name in _bare_names(expr) if not context.lookup(name.text)]
    written = [id for id in map(card_ids.literal_id, parts) if id is not None]
    holders = [[cards.record for cards in context.sets_with.get(id, ())] for id in (*ids, *written)]
    found = [record for record in (holders[0] if holders else ()) if all(record in each for each in holders)]
    return found[0] if found and (ids or len(set(found)) == 1) else None


def _bare_names(expr: nodes.Expr) -> Iterator[nodes.Name]:
    if isinstance(expr, nodes.Name):
        yield expr
    elif isinstance(expr, nodes.List | nodes.Conditional):
        for part in expr.items if isinstance(expr, nodes.List) else (expr.then, expr.otherwise):
            yield from _bare_names(part)


def _expected_member(context: Context, name: str, expected: Type | None) -> Symbol | None:
    wanted = types.present(expected) if expected else None
    if isinstance(wanted, types.Enum) and name in wanted.members:
        return symbols.Member(name, wanted)
    if wanted and not context.lookup(name):
        wanted = types.innermost(wanted)  # `put` takes a card or a list alike
    holders = [cards for cards in context.sets_with.get(name, ()) if cards.record is wanted]
    return symbols.NamedCard(name, holders[0], name) if len(holders) == 1 else None


def _gives(context: Context, symbol: Symbol, expected: Type) -> bool:
    if isinstance(symbol, symbols.Local):
        return types.fits(symbol.type, expected)
    if isinstance(symbol, symbols.Option | symbols.Var | symbols.Routine):
        type = context.type_of(symbol)
        return type is not UNKNOWN and types.fits(type, expected)
    return False


def _only_member(context: Context, name: nodes.Name, expected: Type | None) -> Symbol | None:
    enums = context.enums_with[name.text]
    if name.text in context.doubtful:
        return None
    if len(enums) == 1 or (expected and types.innermost(expected) is not types.NOTHING):
        return symbols.Member(name.text, enums[0])
    hint = f"write {quoted(f'{enum.name}.{name.text}' for enum in enums)}"
    context.error("ambiguous-name", f"`{name.text}` is a member of {quoted(enums, 'and')}", name, hint)
    return None
