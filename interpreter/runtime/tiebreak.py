"""Finds the winner of a `choice` or a `decision`, asking as little as it can.

Passing over a `prefer` that leaves nobody is the same as ranking by each in turn. So the candidates can be
ranked first, and the conditions that ask can be put to them from the best down, with the same result.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from dsl.model import nodes, symbols, types
from dsl.text.i18n import N_
from interpreter.runtime import chance, domains, events
from interpreter.runtime.events import Tie
from interpreter.runtime.machine import Machine
from interpreter.runtime.templates import Joined
from interpreter.runtime.values import Function, Text, Value, Words, name_of, phrase

Arguments = tuple[Value, ...]

_MOST_LOOPS = 10


@dataclass(eq=False, slots=True)
class Criterion:
    """A `where` or `prefer` line. A rank is a yes or no, or else a number: the lower the better."""

    node: nodes.Criterion
    asks: bool
    rank: Function  # takes the candidate last
    label: Function


Outcome = tuple[
    Sequence[Value], Criterion | Tie | None
]  # a list that begins with the winner, and what decided


@dataclass(slots=True)
class Choice:
    """Each function takes the rule's arguments."""

    rule: symbols.Routine
    node: nodes.Choice
    type: types.Type  # of a candidate
    label: Function
    labels_can_fail: bool  # then a game without a listener must work them out too
    filters: list[Criterion]
    asking_filters: list[Criterion]
    preferences: list[Criterion]
    player_breaks_tie: Function
    ask_tie: Function  # takes the valid answers last

    @property
    def needs_search(self) -> bool:
        """Whether the order of its questions is too involved for plain loops."""
        asks_twice = self.asking_filters and self.node.tie and self.node.tie.question
        return (
            bool(asks_twice)
            or len(self.preferences) > _MOST_LOOPS
            or any(each.asks for each in self.preferences)
        )

    def search(self, m: Machine, arguments: Arguments, candidates: Sequence[Value]) -> Outcome:
        """Finds the winner among candidates that have passed the `filters`."""
        search = _Search(self, m, arguments)
        return search.best(candidates, 0, self.asking_filters) if candidates else (), search.decided_by

    def break_tie(
        self,
        m: Machine,
        arguments: Arguments,
        tied: Sequence[Value],
        so_far: Criterion | Tie | None,
        passing: Callable[[Sequence[Value]], Iterable[Value]] = iter,
    ) -> Outcome:
        """Puts the candidates in order. The player is asked only about those that are `passing`."""
        if self.node.tie is None:
            return tied, Tie.ORDER
        m.steps -= len(tied) // 32 * 32  # up to 31 were paid for with the ranking
        if not self.player_breaks_tie.run(m, *arguments):
            shuffled = list(tied)
            chance.shuffle(m.random, shuffled)
            return shuffled, Tie.CHANCE
        left = domains.choices(list(passing(tied)), self.type)
        if len(left.values) <= 1:
            return left.values, so_far
        return [self.ask_tie.run(m, *arguments, left)], Tie.PLAYER

    def explain(
        self, m: Machine, arguments: Arguments, winner: Sequence[Value], by: Criterion | Tie | None
    ) -> None:
        def told(criterion: Criterion) -> events.Criterion:
            return events.Criterion(criterion.node.span, criterion.label.run(m, *arguments))

        if not (m.listener or (self.labels_can_fail and m.random is not m.assumptions)):
            return
        label = self.label.run(m, *arguments) or name_of(self.rule)
        where = tuple(map(told, self.filters + self.asking_filters))
        decided_by = None if not winner else told(by) if isinstance(by, Criterion) else by
        if m.listener:
            value = m.logged(winner[0]) if winner else None
            m.emit(events.Choose, self.node.name.span, m.acting, self.rule, label, value, where, decided_by)


def can_it(conditions: tuple[Words, ...]) -> Text:
    """The question of a decision that the player carries out."""
    all_of_them = Text(Joined(types.TEXT), (conditions, phrase(N_(", and "))))
    return phrase(N_("Can it {do_this}?"), do_this=all_of_them)


def as_steps(decision: nodes.Choice, labels: tuple[Words | None, ...]) -> tuple[Words, ...]:
    """The tie-breaks of a decision that the player carries out."""
    # Translators: the last of a numbered list of tie-breaks.
    by_chance = [phrase(N_("at random"))] if decision.tie and not decision.tie.question else []
    return (*filter(None, labels), *by_chance)


class _Search:
    __slots__ = ("answers", "arguments", "choice", "decided_by", "m")

    def __init__(self, choice: Choice, m: Machine, arguments: Arguments) -> None:
        self.choice, self.m, self.arguments = choice, m, arguments
        self.answers: dict[tuple[Criterion, Value], Value] = {}
        self.decided_by: Criterion | Tie | None = None

    def best(self, candidates: Sequence[Value], level: int, unasked: list[Criterion]) -> Sequence[Value]:
        """A list of just the winner, or an empty one. The winner must still pass the `unasked` conditions."""
        preferences, passing = self.choice.preferences, partial(self.passing, unasked)
        if len(candidates) > 1 and level == len(preferences):
            outcome = self.choice.break_tie(self.m, self.arguments, candidates, self.decided_by, passing)
            candidates, self.decided_by = outcome
        if len(candidates) <= 1 or level == len(preferences):
            return list(islice(passing(candidates), 1))
        criterion = preferences[level]
        if criterion.asks:
            candidates = list(dict.fromkeys(candidates))
            leaders = list(islice(passing(self.ranked(candidates, level + 1)), 2))
            if len(leaders) < 2:
                return leaders
            if criterion.node.kind == "prefer":
                return self.best_preferred(candidates, level, unasked)
            candidates = list(passing(candidates))
        groups = self.groups(candidates, criterion)
        for group in groups:
            if len(groups) > 1:
                self.decided_by = criterion
            if winner := self.best(group, level + 1, unasked):
                return winner
        return ()

    def best_preferred(
        self, candidates: Sequence[Value], level: int, unasked: list[Criterion]
    ) -> Sequence[Value]:
        """A yes or no that asks works as one more `where`, and is dropped if nobody passes it."""
        criterion, before = self.choice.preferences[level], self.decided_by
        winner = self.best(candidates, level + 1, [*unasked, criterion])
        if not winner:
            self.decided_by = before
            return self.best(candidates, level + 1, unasked)
        if sum(self.answers.get((criterion, candidate), False) for candidate in candidates) == 1:
            self.decided_by = criterion
        return winner

    def groups(self, candidates: Sequence[Value], criterion: Criterion) -> list[list[Value]]:
        """The candidates in groups of equal rank, best first."""
        by_rank: dict[Value, list[Value]] = {}
        for candidate in candidates:
            by_rank.setdefault(self.rank(criterion, candidate), []).append(candidate)
        return [by_rank[rank] for rank in sorted(by_rank, reverse=criterion.node.kind == "prefer")]

    def ranked(self, candidates: Sequence[Value], level: int) -> Iterator[Value]:
        """Best first, as far as can be told without asking."""
        preferences = self.choice.preferences
        if len(candidates) == 1 or level == len(preferences) or preferences[level].asks:
            yield from candidates
        else:
            for group in self.groups(candidates, preferences[level]):
                yield from self.ranked(group, level + 1)

    def passing(self, conditions: list[Criterion], candidates: Iterable[Value]) -> Iterator[Value]:
        return (each for each in candidates if all(self.rank(criterion, each) for criterion in conditions))

    def rank(self, criterion: Criterion, candidate: Value) -> Value:
        """No line is asked twice for one candidate."""
        if not criterion.asks or (criterion, candidate) not in self.answers:
            self.answers[criterion, candidate] = criterion.rank.run(self.m, *self.arguments, candidate)
        return self.answers[criterion, candidate]
