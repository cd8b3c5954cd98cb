"""The linter's findings, and the faults that show only once a game is set up."""

from collections.abc import Iterator
from dataclasses import replace

from automa.game.examples import example_files, read_example
from automa.game.rules import Rules
from dsl.diagnostics import Diagnostic, RulesError, in_order
from dsl.files import pictures
from dsl.files.bundle import Bundle
from dsl.lint import lint as lint_rules
from dsl.model.ruleset import Model, Ruleset
from dsl.source import Span
from dsl.syntax.parser import Parser, parse_file
from dsl.text import i18n
from dsl.translations import files
from interpreter.options import new_machine, resolve_options
from interpreter.program import Program
from interpreter.runtime.errors import InputError


def lint(bundle: Bundle, parse: Parser = parse_file) -> tuple[Model, list[Diagnostic]]:
    model, found = lint_rules(bundle, parse)
    if all(diagnostic.severity == "warning" for diagnostic in found):
        try:
            found += _refusals_to_start(model)
        except RulesError as error:
            found += error.diagnostics
    if files.names(bundle) or model.written_in != i18n.DEFAULT:
        from dsl.translations import checks

        is_sound = all(diagnostic.severity == "warning" for diagnostic in found)
        found += checks.faults(bundle, model if is_sound else None)
    found += pictures.faults(bundle, model)
    return model, in_order(found)


def faults_in_examples(rules: Rules) -> Iterator[Diagnostic]:
    """Sets a game up from each example position. Not part of `lint`: too slow for every edit."""
    for file in example_files(rules.bundle):
        try:
            source = read_example(rules.bundle, file).source
            placed = rules.starting_from(source)
            new_machine(placed.program, placed.resolve_options({}), 0)
        except RulesError as error:
            yield from error.diagnostics
        except InputError as error:  # the example's own cards do not suit the default options
            yield Diagnostic("bad-position", str(error), Span(source, 0, 0))


def _refusals_to_start(model: Model) -> Iterator[Diagnostic]:
    """Sets a game up with the default options, as far as its first line."""
    # `resolve_options` would stop at the first `require` that refuses, and not say where it stands.
    ruleset = Ruleset(**vars(model))
    ruleset.preconditions = []
    program = Program(ruleset)
    yield from _faults_in_faces(program)
    try:
        options = resolve_options(program, {}).values
    except InputError as error:
        span = (model.seats or model.declarations[0]).span
        yield Diagnostic("play-error", f"a game cannot start with the default options: {error}", span)
        return
    m = program.new_machine(options, 0)
    for precondition in model.preconditions:
        for state in m.states:
            if not program.evaluate(precondition.condition, m, state):
                reason = program.evaluate(precondition.reason, m, state)
                message = f"a game cannot start with the default options: {reason}"
                hint = "change the defaults or the data that this refuses"
                yield Diagnostic("play-error", message, precondition.condition.span, hint)
                break


def _faults_in_faces(program: Program) -> Iterator[Diagnostic]:
    """Each at the first card that meets it."""
    found: dict[Span, Diagnostic] = {}
    for card in program.cards:
        for entry in card.design(card).walk() if card.design else ():
            if isinstance(entry, Diagnostic):
                found.setdefault(entry.span, replace(entry, message=f"on card {card.label}, {entry.message}"))
        if any(each.code == "limit" for each in found.values()):
            break  # every card may take as long
    yield from found.values()
