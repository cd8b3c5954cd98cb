"""From rule files to a checked ruleset. `analyse` shows every pass, in order."""

from dsl import nodes
from dsl.bundle import Bundle
from dsl.check import bodies, declare, dependencies, inference, purity, rows, signatures
from dsl.check.context import Context
from dsl.diagnostics import Diagnostic, RulesError, in_order
from dsl.ruleset import Model, Ruleset
from dsl.syntax.parser import parse_file


def analyse(bundle: Bundle) -> tuple[Model, list[Diagnostic]]:
    """All that can be understood of the files, and every error in them."""
    declarations: list[nodes.Declaration] = []
    context = Context(Model(declarations), bundle)
    for source in bundle.rules:
        parsed, faults = parse_file(source)
        # A test speaks of the ruleset's own cards, so it may not even make sense with an owner's.
        declarations += [
            each for each in parsed if not (bundle.replacements and isinstance(each, nodes.Test))
        ]
        context.diagnostics += faults
    declare.enter_names(context)
    signatures.resolve_records(context)
    rows.load(context)
    signatures.resolve(context)
    inference.infer_missing_types(context)
    bodies.check(context)
    dependencies.check(context)
    purity.check(context)
    return context.model, in_order(context.diagnostics)


def check(bundle: Bundle) -> Ruleset:
    model, errors = analyse(bundle)
    if errors:
        raise RulesError(*errors)
    return Ruleset(**vars(model))
