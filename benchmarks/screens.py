"""How many taps the default game of Fractal takes, at each pace. docs/speed.md gives the method."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from automa.game.rules import Rules, load_rules
from automa.game.session import Session
from interpreter.look_ahead import LONGEST_RUN
from interpreter.playthrough import assumed
from interpreter.runtime import events

SEEDS = range(200)
TURN = "take_turn"


class Taps(NamedTuple):
    """The means."""

    turn: float
    game: float


def measure() -> Iterator[tuple[str, str]]:
    rules = load_rules("fractal")
    for pace in ("guided", "quick"):
        taps = mean_taps(rules, pace, SEEDS)
        yield f"Taps in an Automata's turn, `pace={pace}`", f"{taps.turn:.2f}"
        yield f"Taps in a whole {pace} game", f"{taps.game:.0f}"


def mean_taps(rules: Rules, pace: str, seeds: range) -> Taps:
    turns, taps = 0, list[bool]()
    for seed in seeds:
        session = Session(rules, rules.resolve_options({"pace": pace}), seed)
        session.play_on(lambda _, prompt: assumed(prompt))
        turns += sum(isinstance(each, events.Try) and each.rule.name == TURN for each in session.game.events)
        taps += each_tap(session.game.events)
    return Taps(sum(taps) / turns, len(taps) / len(seeds))


def each_tap(game: Iterable[events.Event]) -> Iterator[bool]:
    """For each tap, whether it falls in an Automata's turn."""
    is_in_turn = pressed_a_button = False
    noes = 0  # in the run that is still open
    for event in game:
        match event:
            case events.Try() | events.Result() if event.rule.name == TURN:
                is_in_turn = isinstance(event, events.Try)
            case events.Try() if event.rule.marked("button"):  # which also ends the wait
                pressed_a_button = True
            case events.Draw() | events.Tell(is_outline=True):
                noes = 0
            case events.Wait():
                if not pressed_a_button:
                    yield is_in_turn
                noes, pressed_a_button = 0, False
            case events.Answer():
                is_yes_no = event.domain.kind == "yes_no"
                if not (is_yes_no and noes):
                    yield is_in_turn
                noes = (noes + 1) % LONGEST_RUN if is_yes_no and not event.value else 0
