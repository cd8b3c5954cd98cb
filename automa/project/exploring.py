"""Lint's last stage, which plays games."""

from collections.abc import Iterator
from dataclasses import replace

from automa.exploring.explorer import Explorer
from automa.exploring.findings import finding
from automa.exploring.games import Game, Line
from automa.game.examples import examples
from automa.project.findings import Findings, Stage
from automa.project.playing import without_tests
from dsl.diagnostics import Diagnostic, in_order
from dsl.lint.suppressions import allowed_in_games
from dsl.syntax.parser import Parser

_SAY_THE_SAME = ("endless-loop", "missing-case", "missing-row", "never-filled")


def in_games(found: Findings, parse: Parser, games: int | None, ruleset: list[str]) -> Iterator[Findings]:
    earlier, bundle = found.diagnostics, found.bundle
    allowed = allowed_in_games(bundle.rules)
    said = {(each.span.source, each.line) for each in earlier if each.code in _SAY_THE_SAME}
    codes = {each.code for each in earlier} | {code for *_, code in allowed}
    at_fault = {each.file for each in earlier}
    placed = [each for each in examples(bundle) if each.source.path not in at_fault]
    # The tests' helpers would count among the rules to reach.
    explorer = Explorer(without_tests(found, parse), placed, "endless-loop" in codes)
    worded: dict[Line, tuple[Game, Diagnostic]] = {}
    for summary in explorer.run(games):
        for line, game in explorer.stopped.items():
            if line not in said and (line not in worded or worded[line][0] is not game):
                worded[line] = game, finding(explorer.table, game, ruleset)
        new = [each for _, each in worded.values() if (each.span.source, each.line, each.code) not in allowed]
        yield replace(found, stage=Stage.GAMES, diagnostics=in_order([*earlier, *new]), explored=summary)
