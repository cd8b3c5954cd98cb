"""A game that stops, as a warning: with the way there, a command that replays it, and a test."""

import json
from collections.abc import Sequence
from dataclasses import replace

from automa.exploring.games import Game, Table
from automa.game.moves import as_input
from automa.game.recording import Recording
from automa.game.rules import Rules
from automa.presentation import shell
from automa.presentation.game_as_test import Step, as_test, grouped, step_of
from automa.presentation.labels import in_words, option_label
from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic, Replay
from dsl.model import nodes, symbols
from dsl.text.wording import listed
from interpreter.claims import ScreenFault
from interpreter.playthrough import Entry, Playthrough, Prompt
from interpreter.runtime.errors import MissingRow
from interpreter.runtime.values import Json

_MOST_TOLD, _LAST_TOLD = 7, 3  # of the moves


def finding(table: Table, game: Game, ruleset: list[str]) -> Diagnostic:
    """`ruleset` are the words that name it in a command."""
    steps: list[Step] = []

    def replayed(played: Playthrough, prompt: Prompt) -> Entry | None:
        if len(steps) == len(game.moves):
            return None
        steps.append(step_of(played.program, prompt, game.moves[len(steps)]))
        return game.moves[len(steps) - 1]

    if not game.assumes_the_rest:
        table.play(game.setup, replayed)
    fault = _as_warning(table, game)
    if corrected := dict.fromkeys(f"`{move.name}`" for move in game.moves if move.kind == "correct"):
        names = listed(list(corrected), "or")
        hint = f"only a correction leads here: allow for it, or give {names} a range, `locked` or `private`"
        fault = replace(fault, severity="note", hint=hint)
    setup, rules = game.setup, table.rules_from(game.setup.example)
    test = as_test(
        f"the game goes on at {fault.span.at}",
        rules,
        setup.seed,
        setup.options,
        steps,
        setup.printed_cards,
        game.assumes_the_rest,
    )
    position = (setup.example.source.name, setup.example.source.text) if setup.example else None
    recorded = Recording(
        setup.seed, setup.options, [*game.moves], setup.printed_cards, position, is_strict=True
    )
    replay = Replay(_way(table, game, steps), _command(rules, game, ruleset), test, recorded.as_json())
    return replace(fault, replay=replay)


def _as_warning(table: Table, game: Game) -> Diagnostic:
    fault = replace(game.fault, severity="warning")
    if isinstance(game.error, MissingRow):
        return replace(fault, code="missing-row")
    if not (game.assumes_the_rest or game.is_out_of_steps):
        return fault
    if game.assumes_the_rest:
        hint = "end it in the rules, or give the question or event that ends it an `assume` that does"
        fault = replace(fault, message="under the ruleset's own assumptions, the game never ends", hint=hint)
    loops = facts(table.rules.ruleset).in_rules.of(nodes.While)
    around = [loop.condition.span for loop in loops if fault.span.lies_in(loop.span)]
    return replace(
        fault, code="endless-loop", span=around[0 if game.assumes_the_rest else -1] if around else fault.span
    )


def _way(table: Table, game: Game, steps: list[Step]) -> str:
    setup = game.setup
    rules = table.rules_from(setup.example)
    start = [f"the position in {setup.example.source.name}"] if setup.example else []
    start += (_option(rules, key, value) for key, value in setup.options.items())
    start += ["printed cards"] * setup.printed_cards
    start += [f"the luck of seed {setup.seed}"] * _needs_luck(table, game)
    groups = list(grouped(steps))
    moves = [_repeated(few, times) for few, times in groups]
    if len(moves) > _MOST_TOLD:
        skipped = sum(len(few) * times for few, times in groups[:-_LAST_TOLD])
        moves[:-_LAST_TOLD] = [f"make the first {skipped} moves of the test"]
    moves += ["answer as the rules assume"] * game.assumes_the_rest
    if isinstance(game.error, ScreenFault):
        screen = game.error.screen
        moves.append(f"look at the {screen.kind} {screen.title.span.text if screen.title else ''}".rstrip())
    way = ", then ".join(moves) or "start a game"
    return f"With {listed(start, 'and', most=20)}, {way}." if start else f"{way[0].upper()}{way[1:]}."


def _option(rules: Rules, key: str, value: Json) -> str:
    name, _dot, seat = key.partition(".")
    option = rules.ruleset.names[name]
    assert isinstance(option, symbols.Option)
    return f"{option_label(option, seat)} {in_words(value, option.value_type)}"


def _needs_luck(table: Table, game: Game) -> bool:
    if game.is_out_of_steps or game.assumes_the_rest:
        return False
    others = (replace(game, setup=replace(game.setup, seed=game.setup.seed + more)) for more in range(1, 7))
    return not all(table.replay(other).stops_as(game) for other in others)


def _repeated(steps: Sequence[Step], times: int) -> str:
    words = " and ".join(step.words for step in steps)
    return (
        words + "," * bool(steps[1:]) + ("" if times == 1 else " twice" if times == 2 else f" {times} times")
    )


def _command(rules: Rules, game: Game, ruleset: list[str]) -> str:
    setup = game.setup
    words = ["automa", "run", *ruleset, "--seed", str(setup.seed)]
    for name, value in setup.options.items():
        words += ["--option", f"{name}={_typed(value)}"]
    words += ["--position", setup.example.name] if setup.example else []
    words += ["--printed-cards"] * setup.printed_cards + ["--auto"] * game.assumes_the_rest
    words += ["--check"] * (game.is_on_a_screen or game.fault.code == "broken-claim")
    lines = [as_input(move, with_seat=bool(rules.ruleset.seats)) for move in game.moves]
    moves = json.dumps(lines, separators=(",", ":"), ensure_ascii=False)
    return shell.command(*words, *["--moves", moves] * bool(lines))


def _typed(value: Json) -> str:
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    return "none" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)
