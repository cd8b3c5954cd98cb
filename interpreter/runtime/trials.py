"""`after` and `can`: an action is run in silence, and then taken back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NoReturn

from dsl.source import Span
from interpreter.runtime import chance
from interpreter.runtime.checkpoint import Checkpoint
from interpreter.runtime.ending import GameOver, Rules
from interpreter.runtime.errors import play_error
from interpreter.runtime.machine import Machine
from interpreter.runtime.piles import Pile
from interpreter.runtime.prompts import Asker, Question, Wait
from interpreter.runtime.values import Card, Value, cards_in

STEPS = 8  # besides the action's own


@dataclass
class StandIn:
    """Takes the place of the player and of the dealer in one trial of the rules."""

    span: Span
    face_down: Collection[object]  # the piles

    def answer(self, question: Question) -> NoReturn:
        self.choose(question.asker)

    def choose(self, asker: Asker, *_: object) -> NoReturn:
        """Code without events asks here."""
        self._refuse(f"ask `{asker.name}`", asker.span)

    def wait(self, wait: Wait) -> NoReturn:
        self._refuse("wait", wait.span)

    def reveal(self, m: Machine, pile: Pile, span: Span) -> NoReturn:
        self._refuse("see a face-down card", span)

    def look(self, m: Machine, value: Value, span: Span, in_any_order: bool) -> Value:
        for card in cards_in(value):
            pile = m.state[card.home].get(card)
            if pile and pile.store.symbol in self.face_down:
                self.reveal(m, pile, span)
        return value

    def shuffled(self, m: Machine, pile: Pile) -> None:
        """It shows no card."""

    def find(self, m: Machine, cards: Sequence[Card]) -> Sequence[Card]:
        return cards

    def hold(self, m: Machine, value: Value) -> Value:
        return value

    def _refuse(self, what: str, span: Span) -> NoReturn:
        hint = "do that before the trial, and pass the result to the action"
        raise play_error(f"a trial cannot {what}, as it would at {span.at}", self.span, hint)


class Trial:
    """Its chance is seeded from its place among the game's trials, and only if it comes to be needed."""

    __slots__ = ("_checkpoint", "_machine", "_place", "_stream")

    def __init__(self, m: Machine, stand_in: StandIn) -> None:
        self._machine = m
        self._stream: chance.Stream | None = None
        if m.random is m.assumptions:  # a replay does not assume, so this must not count
            self._stream = m.assumptions
        else:
            m.trials += 1
        self._place, self._checkpoint = m.trials, Checkpoint(m)
        m.player = m.dealer = stand_in
        m.listener = m.hand_over = None
        m.random, m.settling = self._roll, False
        m.trials <<= 32  # those inside it count apart from all others

    def _roll(self) -> float:
        if self._stream is None:
            self._stream = chance.trial_stream(self._machine.seed, self._place)
        return self._stream()

    def run(self, action: Rules, *arguments: Value) -> bool:
        """Whether the action happens. One that ends the game has."""
        m = self._machine
        outer = m.state, m.acting, m.depth
        try:
            return bool(action(m, *arguments))
        except GameOver:
            m.state, m.acting, m.depth = outer
            return True

    def end(self) -> None:
        m = self._machine
        has_read_secret = m.has_read_secret
        self._checkpoint.restore()
        m.has_read_secret = has_read_secret


def put_back(log: Sequence[tuple[Value, Value, Value]]) -> None:
    """Undoes a log that holds only changes of keyed `var`s."""
    for holder, key, old in reversed(log):
        holder[key] = old
