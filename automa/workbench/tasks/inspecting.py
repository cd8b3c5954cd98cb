"""The preview's game as its author may know it: with nothing kept secret."""

from copy import copy
from dataclasses import dataclass

from automa.presentation import trace as tracing
from automa.presentation.views import count_of_cards, reading_of
from automa.workbench.tasks.preview import previews
from automa.workbench.workspace import Workspace
from dsl.model import symbols
from dsl.model.ruleset import Secrets
from dsl.source import Span
from interpreter.playthrough import Playthrough
from interpreter.program import Program
from interpreter.runtime.machine import State, total_score
from interpreter.runtime.stores import Store
from interpreter.runtime.values import Card

_MOST_STEPS = 500
_MOST_EVENTS = 20_000  # since the last move; an endless rule has far more


@dataclass(frozen=True)
class Value:
    name: str
    parts: list[tuple[str, str]]  # one for each key, or a single one with the key ""
    marks: list[str]
    place: Span | None


@dataclass(frozen=True)
class Group:
    title: str
    values: list[Value]


def trace(workspace: Workspace) -> list[tracing.Step]:
    if not (played := _game(workspace)):
        return []
    game = copy(played)
    game.program = copy(game.program)
    game.program.ruleset = copy(game.program.ruleset)
    game.program.ruleset.secrets = Secrets()
    game.events = game.events[: max(game.marks, default=0) + _MOST_EVENTS]
    return tracing.trace(game)[:_MOST_STEPS]


def state(workspace: Workspace) -> list[Group]:
    if not (game := _game(workspace)):
        return []
    program, m = game.program, game.machine
    stores = program.stores.values()
    shared = [each for each in stores if each.shared and m.states[1:]]
    groups = [Group("Shared", [_value(program, each, m.states[0]) for each in shared])] * bool(shared)
    for own in m.states:
        values = [_value(program, each, own) for each in stores if each not in shared]
        score = Value("score", [("", str(total_score(own)))], [], None)
        groups.append(Group(program.seat_title(m, own), [*values, score]))
    return groups


def _game(workspace: Workspace) -> Playthrough | None:
    return previews[workspace].replayed.game if workspace in previews else None


def _listed(cards: list[Card]) -> str:
    return f"{count_of_cards(len(cards))}: {', '.join(card.label for card in cards)}" if cards else "empty"


def _value(program: Program, store: Store, state: State) -> Value:
    """A pile lists all its cards, from the top."""
    symbol, parts = store.symbol, reading_of(program, store, state).values
    if isinstance(symbol, symbols.Pile):
        piles = (pile.cards for _key, pile in store.held(state))
        parts = [(key, _listed(cards)) for (key, _words), cards in zip(parts, piles, strict=True)]
    marks = [mark for mark in ("private", "hidden") if symbol.marked(mark)]
    if not marks and symbol in program.ruleset.secrets.state:
        marks = ["secret"]
    return Value(symbol.name, parts, marks, symbol.node.name.span)
