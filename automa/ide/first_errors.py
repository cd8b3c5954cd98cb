"""The errors in names and types that an edit brings, found without checking the other files' rules."""

from collections.abc import Collection
from contextlib import suppress

from dsl.check import declare_all
from dsl.check.bodies import DeclarationChecker
from dsl.check.context import Context, TooManyErrors
from dsl.diagnostics import Diagnostic, in_order
from dsl.files.bundle import Bundle
from dsl.model import symbols, types
from dsl.model.ruleset import Model
from dsl.source import Source
from dsl.syntax.parser import Parser


def first_errors(bundle: Bundle, parse: Parser, edited: Collection[Source]) -> list[Diagnostic]:
    """Some of those that the whole check finds in the `edited` files, and no others."""
    context = Context(Model(edition=bundle.edition), bundle)
    with suppress(TooManyErrors):
        declare_all(context, parse)
        _check_bodies(context, edited)
        return in_order(each for each in context.diagnostics if each.span.source in edited)
    return []


def _check_bodies(context: Context, edited: Collection[Source]) -> None:
    checker, model = DeclarationChecker(context), context.model
    for symbol in model.names.values():
        hooks = symbol.hooks if isinstance(symbol, symbols.Routine) else ()
        if any(each.node.span.source in edited for each in (symbol, *hooks)):
            checker.declared(symbol)
    for trigger in model.triggers:
        if trigger.node.span.source in edited:
            context.inside = "when"
            checker.need(trigger.node.condition, types.YES_NO)
            checker.block(trigger.node.body)
    for kind, part in (("game", model.game), ("ending", model.ending)):
        if part and part.span.source in edited:
            context.inside = kind
            checker.block(part.body)
    for test in model.tests:
        if test.span.source in edited:
            checker.test(test)
