"""Finds every way through an action for an `outline`, by running it with each answer in turn.

The rules themselves are run, so modules and all that the game knows count just as they do in play, and the
game is then put back. A tree is not walked where it is reached: it is noted, and tried out by itself later.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NoReturn

from dsl import limits
from dsl.model import symbols
from dsl.model.ruleset import Ruleset
from dsl.source import Span
from interpreter.runtime import events
from interpreter.runtime.checkpoint import Checkpoint
from interpreter.runtime.domains import Domain
from interpreter.runtime.ending import GameOver
from interpreter.runtime.errors import out_of_steps, play_error, too_large
from interpreter.runtime.machine import Machine, State
from interpreter.runtime.peeking import NoPeeking
from interpreter.runtime.prompts import Asker, Question, Wait
from interpreter.runtime.values import Function, Value, Words

_CARD_EVENTS = events.Draw | events.Put | events.Remove | events.Shuffle
_STEPS_OF_A_RUN = 100


@dataclass(frozen=True)
class Instruction:
    text: Words
    tie_breaks: tuple[Words, ...] = ()


@dataclass(frozen=True)
class Asked:
    text: Words
    is_decision: bool


@dataclass(frozen=True)
class Tree:
    """A tree that was reached, with all that is needed to walk it later."""

    rule: symbols.Routine
    arguments: tuple[Value, ...]
    seat: int | None
    title: Words = field(compare=False)
    function: Function = field(compare=False)
    state: State = field(compare=False)


@dataclass(frozen=True)
class Step:
    """What is told up to a fork, and what follows a yes and a no. For a tree, a yes is that it happens."""

    told: tuple[Instruction, ...]
    fork: Asked | Tree | None = None
    yes: Step | None = None
    no: Step | None = None


class _Fork(Exception):
    """Its argument is what was reached."""


class DryRun:
    """Takes the place of the player and of the listener."""

    def __init__(self, m: Machine, span: Span, ruleset: Ruleset) -> None:
        self._m, self._span, self._ruleset = m, span, ruleset
        self._outer = m.player if isinstance(m.player, DryRun) else None
        self._dealer = NoPeeking(ruleset, self._peek) if ruleset.edition > 1 else m.dealer
        self.forks = 0
        self.trees: dict[Tree, None] = {}  # those reached so far
        self._answers: list[bool] = []  # still to be given, the next one last
        self._told: list[Instruction] = []
        self._entering = False

    def of_action(self, action: Function, arguments: tuple[Value, ...]) -> Step | None:
        return self._explore(action, arguments, None, ())

    def of_tree(self, tree: Tree) -> Step | None:
        return self._explore(tree.function, tree.arguments, tree, ())

    def _explore(
        self, action: Function, arguments: tuple[Value, ...], tree: Tree | None, answers: tuple[bool, ...]
    ) -> Step | None:
        """What follows these answers, or none if nothing does."""
        fork = self._run(action, arguments, tree, answers)
        told = tuple(self._told)
        if fork is None:
            return Step(told) if told else None
        self._count_fork()
        if isinstance(fork, Tree):
            self.trees[fork] = None
        yes, no = (self._explore(action, arguments, tree, (*answers, each)) for each in (True, False))
        return Step(told, fork, yes, no)

    def _count_fork(self) -> None:
        """An outline inside another counts for that one too, on the run that first gets there."""
        self.forks += 1
        if self.forks > limits.OUTLINE_FORKS:
            raise too_large("outline", limits.OUTLINE_FORKS, self._span)
        if self._outer and not self._outer._answers and self._ruleset.edition > 1:
            self._outer._count_fork()

    def _run(
        self, action: Function, arguments: tuple[Value, ...], tree: Tree | None, answers: tuple[bool, ...]
    ) -> Asked | Tree | None:
        """Runs up to the first fork that has no answer and gives it, then puts the game back."""
        m, fork = self._m, None
        checkpoint = Checkpoint(m)
        self._answers, self._told, self._entering = list(reversed(answers)), [], tree is not None
        m.player, m.listener, m.hand_over, m.random = self, self._listen, self._hand_over, self._roll
        m.has_read_secret, m.dealer = False, self._dealer
        m.steps -= _STEPS_OF_A_RUN
        if m.steps < 0:
            raise out_of_steps(self._span)
        if tree:
            m.state, m.acting = tree.state, tree.seat
        try:
            action.run(m, *arguments)
        except _Fork as reached:
            (fork,) = reached.args
        except GameOver:
            self._refuse("ends the game")
        finally:
            has_read_secret = m.has_read_secret
            checkpoint.restore()
        if has_read_secret:
            self._refuse("depends on hidden state")
        return fork

    def _next_answer(self) -> bool:
        self._told.clear()
        return self._answers.pop()

    def _hand_over(
        self, rule: symbols.Routine, function: Function, arguments: tuple[Value, ...], title: Words
    ) -> bool | None:
        """Whether the tree is to count as having happened. None lets it be walked."""
        if self._entering:
            self._entering = False
            return None
        if not self._answers:
            raise _Fork(Tree(rule, arguments, self._m.acting, title, function, self._m.state))
        return self._next_answer()

    def answer(self, question: Question) -> Value:
        return self.choose(question.asker, question.domain, question.words)

    def choose(self, asker: Asker, domain: Domain, words: Words) -> bool:
        """Code without events asks here, which saves making a `Question`."""
        if domain.kind != "yes_no":
            self._refuse(f"asks `{asker.name}`, which is not a yes or no")
        if not self._answers:
            raise _Fork(Asked(words, self._ruleset.names[asker.name].kind == "decision"))
        return self._next_answer()

    def wait(self, wait: Wait) -> NoReturn:
        self._refuse(f"waits, at {wait.span.at}")

    def _listen(self, event: events.Event) -> None:
        if isinstance(event, events.Tell):
            self._told.append(Instruction(event.text, event.tie_breaks or ()))
        elif isinstance(event, _CARD_EVENTS):
            self._refuse(f"moves cards, at {event.span.at}")

    def _peek(self, span: Span | None) -> NoReturn:
        self._refuse(f"looks at a face-down card, at {span.at}" if span else "moves cards")

    def _roll(self) -> NoReturn:
        self._refuse("uses chance")

    def _refuse(self, reason: str) -> NoReturn:
        hint = "`do` that part before the `outline`, or after it"
        raise play_error(f"this cannot be told in advance, because it {reason}", self._span, hint)
