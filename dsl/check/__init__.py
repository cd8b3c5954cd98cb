"""From rule files to a checked ruleset. `_run_passes` shows every pass that can find an error."""

from dsl import limits
from dsl.check import (
    bodies,
    declare,
    dependencies,
    display,
    inference,
    purity,
    rows,
    screens,
    secrets,
    signatures,
    trials,
    visibility,
)
from dsl.check.context import Context, TooManyErrors
from dsl.diagnostics import Diagnostic, RulesError, in_order
from dsl.files.bundle import Bundle
from dsl.model import nodes
from dsl.model.ruleset import Model, Ruleset
from dsl.syntax.parser import Parser, parse_file


def analyse(bundle: Bundle, parse: Parser = parse_file) -> tuple[Model, list[Diagnostic]]:
    """All that can be understood of the files, and every error in them."""
    model, errors = find_errors(bundle, parse)
    if not errors:
        secrets.find(model)
    model.derived.clear()  # play needs little of it
    return model, errors


def find_errors(bundle: Bundle, parse: Parser = parse_file) -> tuple[Model, list[Diagnostic]]:
    """As `analyse`, but sooner: the model does not know its secrets yet, so it must not be played."""
    context = Context(Model(edition=bundle.edition), bundle)
    try:
        _run_passes(context, parse)
        context.stop_if_flooded()
    except TooManyErrors:
        errors = in_order(context.diagnostics)[: limits.ERRORS]
        message = "there are too many errors to go on"
        return Model(), [
            *errors,
            Diagnostic("limit", message, errors[-1].span, "mend these, and check again"),
        ]
    return context.model, in_order(context.diagnostics)


def _run_passes(context: Context, parse: Parser) -> None:
    declare_all(context, parse)
    bodies.check(context)
    display.resolve(context)
    screens.check(context)
    visibility.check(context)
    dependencies.check(context)
    purity.check(context)
    trials.check(context)


def declare_all(context: Context, parse: Parser) -> None:
    """The passes that give every name its type."""
    bundle, declarations = context.bundle, context.model.declarations
    for source in bundle.rules:
        parsed, faults = parse(source)
        declarations += [each for each in parsed if bundle.has_tests or not isinstance(each, nodes.Test)]
        context.diagnostics += faults
        context.stop_if_flooded()
    declare.enter_names(context)
    signatures.resolve_records(context)
    rows.load(context)
    signatures.resolve(context)
    inference.infer_missing_types(context)


def check(bundle: Bundle) -> Ruleset:
    model, errors = analyse(bundle)
    if errors:
        raise RulesError(*errors)
    return Ruleset(**vars(model))
