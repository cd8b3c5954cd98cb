"""Finds the winner of a ladder of tie-breaks, asking as little as it can."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from dsl import nodes, types
from interpreter import chance, domains
from interpreter.compile.asking import Ask
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value


@dataclass(eq=False)
class Rung:
    node: nodes.Rung
    code: Code  # a condition's verdict, or else a rank: the lower the better
    label: Code
    asks: bool


@dataclass
class Ladder:
    node: nodes.Ladder
    candidate: int  # its slot in the frame
    type: types.Type
    filters: list[Rung]
    asking_filters: list[Rung]
    preferences: list[Rung]
    ask_tie: Ask | None
    may_ask_tie: Code
    cost: int


class Climb:
    """One run of a ladder.

    Passing over a `prefer` that leaves nobody is the same as ranking by each in turn. So candidates can
    be ranked first, and the conditions that ask put to them from the best down, with the same result.
    """

    __slots__ = ("answers", "decided_by", "f", "ladder", "m")

    def __init__(self, ladder: Ladder, m: Machine, f: Frame) -> None:
        self.ladder, self.m, self.f = ladder, m, f
        self.answers: dict[tuple[Rung, Value], Value] = {}
        self.decided_by: Rung | str | None = None

    def best(self, candidates: list[Value], level: int, unasked: list[Rung]) -> list[Value]:
        """A list of the winner, or of nobody. The winner must still pass the `unasked` conditions."""
        preferences = self.ladder.preferences
        if len(candidates) == 1:
            for condition in unasked:
                if not self.judge(condition, candidates[0]):
                    return []
            return candidates
        if level == len(preferences):
            return self.break_tie(candidates, unasked)
        rung = preferences[level]
        if rung.asks:
            candidates = list(dict.fromkeys(candidates))
            leaders = list(islice(self.passing(self.ranked(candidates, level + 1), unasked), 2))
            if len(leaders) < 2:
                return leaders
            if rung.node.kind == "prefer":
                return self.best_preferred(candidates, level, unasked)
            candidates = list(self.passing(candidates, unasked))
        groups = self.groups(candidates, rung)
        for group in groups:
            if len(groups) > 1:
                self.decided_by = rung
            if winner := self.best(group, level + 1, unasked):
                return winner
        return []

    def best_preferred(self, candidates: list[Value], level: int, unasked: list[Rung]) -> list[Value]:
        """A yes or no that asks works as one more `where`, and is dropped if nobody passes it."""
        rung, before = self.ladder.preferences[level], self.decided_by
        winner = self.best(candidates, level + 1, [*unasked, rung])
        if not winner:
            self.decided_by = before
            return self.best(candidates, level + 1, unasked)
        if sum(self.answers.get((rung, candidate), False) for candidate in candidates) == 1:
            self.decided_by = rung
        return winner

    def groups(self, candidates: list[Value], rung: Rung) -> list[list[Value]]:
        by_rank: dict[Value, list[Value]] = {}
        m, f, slot = self.m, self.f, self.ladder.candidate
        for candidate in candidates:
            f[slot] = candidate
            rank = self.judge(rung, candidate) if rung.asks else rung.code(m, f)
            by_rank.setdefault(rank, []).append(candidate)
        return [by_rank[rank] for rank in sorted(by_rank, reverse=rung.node.kind == "prefer")]

    def ranked(self, candidates: list[Value], level: int) -> Iterator[Value]:
        """Best first, as far as can be told without asking."""
        preferences = self.ladder.preferences
        if len(candidates) == 1 or level == len(preferences) or preferences[level].asks:
            yield from candidates
        else:
            for group in self.groups(candidates, preferences[level]):
                yield from self.ranked(group, level + 1)

    def break_tie(self, candidates: list[Value], unasked: list[Rung]) -> list[Value]:
        ladder = self.ladder
        if ladder.ask_tie and ladder.may_ask_tie(self.m, self.f):
            left = list(dict.fromkeys(self.passing(candidates, unasked)))
            if len(left) <= 1:
                return left
            self.decided_by = "the player"
            return [ladder.ask_tie(self.m, self.f, domains.Choices(left, ladder.type))]
        if ladder.node.tie:
            chance.shuffle(self.m.random, candidates)
        self.decided_by = "chance" if ladder.node.tie else "the order of the candidates"
        return list(islice(self.passing(candidates, unasked), 1))

    def passing(self, candidates: Iterable[Value], conditions: list[Rung]) -> Iterator[Value]:
        return (each for each in candidates if all(self.judge(rung, each) for rung in conditions))

    def judge(self, rung: Rung, candidate: Value) -> Value:
        self.f[self.ladder.candidate] = candidate
        if not rung.asks:
            return rung.code(self.m, self.f)
        if (rung, candidate) not in self.answers:
            self.answers[rung, candidate] = rung.code(self.m, self.f)
        return self.answers[rung, candidate]
