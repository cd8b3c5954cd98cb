"""Runs a ruleset's own `test` blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from dsl.diagnostics import Diagnostic, RulesError, fault
from dsl.files.bundle import Bundle
from dsl.model import nodes
from dsl.model.ruleset import Ruleset
from dsl.source import Source, Span
from interpreter import options
from interpreter.codegen import routines
from interpreter.findings import explained
from interpreter.program import Program
from interpreter.runtime.errors import InputError, too_deep
from interpreter.runtime.script import FailedExpectation, Script
from interpreter.runtime.values import exported
from interpreter.scripted_game import ScriptedGame

if TYPE_CHECKING:
    from dsl.data.positions import Position


@dataclass(frozen=True)
class Outcome:
    test: nodes.Test
    failure: Diagnostic | None
    line: Span | None = None  # the test's own statement, where the failure lies outside the test

    @property
    def title(self) -> str:
        return self.test.title.plain


def run_tests(program: Program, bundle: Bundle | None = None) -> Iterator[Outcome]:
    """`bundle` gives the files of the positions that tests start from."""
    for test in program.ruleset.tests:
        failure, script = None, Script()
        try:
            _run(program, bundle or Bundle(()), test, script)
        except RulesError as error:
            failure = error.diagnostics[0]
        except InputError as error:
            failure = Diagnostic("test-failed", f"the setup is refused: {error}", test.title.span)
        except RecursionError:
            failure = too_deep(test.title.span).diagnostics[0]
        elsewhere = failure is not None and not _within(failure.span, test.span)
        yield Outcome(test, failure, script.line if elsewhere else None)


def _within(inner: Span, outer: Span) -> bool:
    return inner.source is outer.source and outer.start <= inner.start < outer.end


@lru_cache(maxsize=4)  # many tests start from one file
def _position(ruleset: Ruleset, source: Source) -> "Position | None":
    """None if it has cards of its own."""
    from dsl.data import positions

    return None if positions.cards_in(source) else positions.read(source, ruleset)


def _run(program: Program, bundle: Bundle, test: nodes.Test, script: Script) -> None:
    position = None
    if test.position:
        position = _position(program.ruleset, bundle.data_file(test.position, ""))
        if position is None:
            message = (
                "a test's position cannot replace cards, because the tests are checked against the ruleset's"
            )
            raise fault("bad-position", message, test.position.span, "leave out its `cards:`")
    given = {}
    for setting in test.settings:
        key = setting.option.text + (f".{setting.seat}" if setting.seat is not None else "")
        given[key] = exported(program.evaluate(setting.value, program.blank_machine(1)))
    settings = replace(options.resolve_options_from(program, position, given), checks_claims=True)
    m = options.new_machine(program, settings, test.seed)
    script.play_moves = lambda moves, printed: ScriptedGame(program, m, script, moves).play(printed)
    m.player, m.listener = script, script.listen
    try:
        routines.body(program.visitor, test).run(m)
    except FailedExpectation as failed:
        raise explained(program, m, script, failed) from None
