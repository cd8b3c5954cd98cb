"""Keeps what a test file declares out of the game, which is played without those files."""

from dsl.check.context import Context
from dsl.files.bundle import is_test_file
from dsl.model import nodes, symbols
from dsl.source import Span

_OF_THE_GAME = (
    nodes.Title,
    nodes.Language,
    nodes.Seats,
    nodes.Game,
    nodes.Ending,
    nodes.Position,
    nodes.Screen,
    nodes.Display,
)
_HINT = "move it to another file"


def check(context: Context) -> None:
    model, bundle = context.model, context.bundle
    files = {source for source in bundle.rules if is_test_file(source.name)}
    if not (bundle.has_tests and files) or len(files) == len(bundle.rules):
        return
    for declaration in model.declarations:
        if isinstance(declaration, _OF_THE_GAME) and declaration.span.source in files:
            context.error(
                "misplaced", "this belongs to the game, but only tests see this file", declaration, _HINT
            )
    declared = {symbol for symbol in model.names.values() if symbol.node.span.source in files}
    for use, symbol in model.meanings.items():
        if use.span.source not in files and (origin := _origin(context, symbol)) in declared:
            assert origin
            if not _is_for_tests(use.span, model.tests, declared):
                message = (
                    f"`{origin.name}` is declared in {origin.node.span.source.name}, which only tests see"
                )
                context.error("misplaced", message, use, _HINT)


def _origin(context: Context, symbol: symbols.Symbol) -> symbols.Declared | None:
    if isinstance(symbol, symbols.Member):
        return context.model.names.get(symbol.enum.name)
    if isinstance(symbol, symbols.NamedCard):
        return symbol.cards
    return symbol if isinstance(symbol, symbols.Declared) else None


def _is_for_tests(use: Span, tests: list[nodes.Test], declared: set[symbols.Declared]) -> bool:
    """Whether it stands in a `test`, or in the data file of a test's own table."""
    rows = (row for data in declared if isinstance(data, symbols.Data) for row in data.rows[:1])
    return any(use.lies_in(test.span) for test in tests) or any(use.source is row.span.source for row in rows)
