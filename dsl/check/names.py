"""Decides what a name in an expression stands for."""

from collections.abc import Iterable, Iterator

from dsl import nodes, symbols, types
from dsl.check.context import Context
from dsl.symbols import Symbol
from dsl.types import UNKNOWN, Type
from dsl.wording import did_you_mean, quoted

VALUES = ("score", "seat", "seats")
FUNCTIONS = (
    *("all", "any", "chance", "count", "first", "joined", "max", "min", "position", "random"),
    *("reversed", "rotated", "sum"),
)
IN_TESTS = ("asked", "game", "happened")
BUILT_INS = {name: symbols.BuiltIn(name) for name in (*VALUES, *FUNCTIONS, *IN_TESTS)}


def resolve(context: Context, name: nodes.Name, expected: Type | None, called: bool = False) -> Symbol | None:
    """A member of the expected enum comes first, unless the name also gives a value of that type."""
    symbol = context.lookup(name.text)
    if not called:
        member = _expected_member(context, name.text, expected)
        if member and expected and not (symbol and _gives(context, symbol, expected)):
            symbol = member
        elif not symbol and name.text in context.enums_with:
            symbol = _only_member(context, name, expected)
            if not symbol:
                return None
    if not symbol and (name.text not in IN_TESTS or context.inside == "test"):
        symbol = None if name.text in context.doubtful else BUILT_INS.get(name.text)
    if symbol:
        context.model.meanings[name] = symbol
    elif name.text not in context.doubtful and expected is not UNKNOWN:
        _report_unknown(context, name, expected)
    return symbol


def needs_context(context: Context, expr: nodes.Expr) -> bool:
    """Whether this is better checked after its neighbours, whose type may settle its own."""
    if isinstance(expr, nodes.List):
        return all(needs_context(context, item) for item in expr.items)
    if isinstance(expr, nodes.Conditional):
        return needs_context(context, expr.then) and needs_context(context, expr.otherwise)
    if isinstance(expr, nodes.Name):
        return expr.text in context.enums_with or not (context.lookup(expr.text) or expr.text in BUILT_INS)
    return isinstance(expr, nodes.Nothing)


def shared_enum(context: Context, exprs: Iterable[nodes.Expr]) -> types.Enum | None:
    """The one enum that has all the names here, as for `[military, civil]`."""
    words = [name.text for expr in exprs for name in _bare_names(expr)]
    if not words or all(context.lookup(word) for word in words):
        return None
    enums = [enum for enum in context.enums_with.get(words[0], ()) if all(w in enum.members for w in words)]
    return enums[0] if len(enums) == 1 else None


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
    if isinstance(wanted, types.Record) and wanted.is_card and name in context.enums_with:
        holders = [
            cards
            for cards in context.model.all(symbols.Data, "cards")
            if cards.record is wanted
            and any(isinstance(id := cards.key_of(row), nodes.Name) and id.text == name for row in cards.rows)
        ]
        if len(holders) == 1:
            return symbols.NamedCard(name, holders[0])
    return None


def _gives(context: Context, symbol: Symbol, expected: Type) -> bool:
    if isinstance(symbol, symbols.Local):
        return types.fits(symbol.type, expected)
    if isinstance(symbol, symbols.Option | symbols.Var | symbols.Routine):
        type = context.type_of(symbol)
        return type is not UNKNOWN and types.fits(type, expected)
    return False


def _only_member(context: Context, name: nodes.Name, expected: Type | None) -> Symbol | None:
    enums = context.enums_with[name.text]
    if len(enums) == 1 or (expected and types.innermost(expected) is not types.NOTHING):
        return symbols.Member(name.text, enums[0])
    hint = f"write {quoted(f'{enum.name}.{name.text}' for enum in enums)}"
    context.error("ambiguous-name", f"`{name.text}` is a member of {quoted(enums, 'and')}", name, hint)
    return None


def _report_unknown(context: Context, name: nodes.Name, expected: Type | None) -> None:
    word = name.text
    wanted = types.present(expected) if expected else None
    known = [*context.visible_names(), *VALUES, *FUNCTIONS]
    message, hint = f"there is nothing called `{word}`", None
    if wanted is types.ACTION:
        message = f"there is no action called `{word}`"
        hint = did_you_mean(
            word, (rule.name for rule in context.model.all(symbols.Routine) if rule.is_action)
        )
    elif isinstance(wanted, types.Enum):
        hint = did_you_mean(word, map(str, wanted.members)) or did_you_mean(word, known)
        hint = hint or f"{types.described(wanted)} is {quoted(wanted.members)}"
    elif wanted is types.TEXT:
        hint = did_you_mean(word, known) or f'a text needs double quotes: "{word}"'
    if word.lower() in ("true", "false", "yes", "no", "null", "none", "nil"):
        hint = "write `yes`, `no` or `none`"
    elif word == "usual":
        hint = "`usual` is what a `replace` replaced, so it stands only there"
    elif word in IN_TESTS:
        hint = f"`{word}` is for tests only"
    context.error(
        "unknown-name",
        message,
        name,
        hint or did_you_mean(word, known) or "declare it, or check the spelling",
    )
