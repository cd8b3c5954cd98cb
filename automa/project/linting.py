"""All of lint, in stages: the quick and grave findings come first."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from automa.game.examples import example_files, read_example
from automa.game.rules import Rules
from automa.project.findings import Findings, Stage
from dsl.check import find_errors
from dsl.diagnostics import Diagnostic, RulesError, in_order
from dsl.files import pictures
from dsl.files.bundle import Bundle
from dsl.lint import finish
from dsl.model.ruleset import Ruleset
from dsl.source import Span
from dsl.syntax.parser import Parser
from dsl.text import i18n
from dsl.translations import files
from interpreter.options import new_machine, resolve_options
from interpreter.program import Program
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from dsl.translations.checks import Reader


def stages(
    bundle: Bundle, parse: Parser, read: "Reader", games: int | None, ruleset: list[str]
) -> Iterator[Findings]:
    """Each is worked out only when it is asked for. `ruleset` are the words that name it in a command."""
    model, errors = find_errors(bundle, parse)
    rules = cache(lambda: Rules("", bundle, Ruleset(**vars(model))))
    yield Findings(Stage.CHECK, bundle, model, errors, rules)
    found = Findings(Stage.WARNINGS, bundle, *finish(bundle, model, errors), rules)
    yield found
    later: dict[Stage, Callable[[Findings], Iterator[Diagnostic]]] = {
        Stage.SETUP: partial(_in_setup, rules),
        Stage.TRANSLATIONS: partial(_in_translations, read),
        Stage.PICTURES: lambda found: pictures.faults(bundle, found.model),
        Stage.EXAMPLES: partial(_in_examples, rules),
    }
    for stage, look in later.items():
        more: list[Diagnostic] = []
        try:
            more += look(found)
        except RulesError as error:
            more += error.diagnostics
        found = replace(found, stage=stage, diagnostics=in_order([*found.diagnostics, *more]))
        yield found
    if games != 0 and not found.errors and found.model.game and found.model.game.body:
        from automa.project.exploring import in_games

        yield from in_games(found, parse, games, ruleset)


def _in_setup(rules: Callable[[], Rules], found: Findings) -> Iterator[Diagnostic]:
    if not found.errors:
        yield from _refusals_to_start(rules())


def _in_translations(read: "Reader", found: Findings) -> Iterator[Diagnostic]:
    if files.names(found.bundle) or found.model.written_in != i18n.DEFAULT:
        from dsl.translations import checks

        yield from checks.faults(found.bundle, None if found.errors else found.model, read)


def _in_examples(rules: Callable[[], Rules], found: Findings) -> Iterator[Diagnostic]:
    """Only warnings, since the rules play without their examples."""
    if example_files(found.bundle) and not found.errors:
        yield from (replace(each, severity="warning") for each in _faults_in_examples(rules()))


def _faults_in_examples(rules: Rules) -> Iterator[Diagnostic]:
    """Sets a game up from each example position."""
    for file in example_files(rules.bundle):
        try:
            source = read_example(rules.bundle, file).source
            placed = rules.starting_from(source)
            new_machine(placed.program, placed.resolve_options({}), 0)
        except RulesError as error:
            yield from error.diagnostics
        except InputError as error:  # the example's own cards do not suit the default options
            yield Diagnostic("bad-position", str(error), Span(source, 0, 0))


def _refusals_to_start(rules: Rules) -> Iterator[Diagnostic]:
    """Sets a game up with the default options, as far as its first line."""
    # `resolve_options` would stop at the first `require` that refuses, and not say where it stands.
    model, program = rules.ruleset, copy(rules.program)
    program.ruleset = copy(model)
    program.ruleset.preconditions = []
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
