"""Counts how often each part of a ruleset comes up, for coverage and for simulation.

The compiler offers its code to `Probes`. Where there is no probe it gets the same code back,
so a program that does not count pays nothing.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dsl import nodes, symbols
from dsl.source import Span
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Action, Card, Record, Value

Kind = Literal[
    "action",  # tried
    "happened",  # the same action
    "branch",
    "leaf",
    "fallback",
    "hook",
    "trigger",
    "question",
    "card",  # drawn
    "card action",  # one of the same card's was run
    "row",  # a track's marker was put on it
]


@dataclass(frozen=True)
class Probe:
    kind: Kind
    span: Span
    owner: str  # the rule, card or track that it is part of
    label: str


class Probes:
    """`counts[n]` belongs to `all[n]`, and adds up over every game that the program plays."""

    def __init__(self, sites: Mapping[Hashable, Probe]) -> None:
        self.all = list(sites.values())
        self.counts = [0] * len(sites)
        self._ticks: list[tuple[list[int], tuple[int, ...]]] = []
        self._index = {site: index for index, site in enumerate(sites)}

    def totals(self) -> list[int]:
        """`counts`, with what the ticks of a specialised program have gathered."""
        for times, indexes in self._ticks:
            for index in indexes:
                self.counts[index] += times[0]
            times[0] = 0
        return list(self.counts)

    def sure_action(self, rule: symbols.Routine) -> tuple[int, ...]:
        """The probes of an action that always happens."""
        return (self._index[rule], self._index[rule, "happened"]) if rule in self._index else ()

    def ticker(self, indexes: tuple[int, ...]) -> Code:
        times = [0]
        self._ticks.append((times, indexes))

        def tick(m: Machine, f: Frame) -> None:
            times[0] += 1

        return tick

    def reset(self) -> None:
        self.totals()
        self.counts[:] = [0] * len(self.counts)

    def entered(self, site: Hashable, code: Code) -> Code:
        """The code, counting each time it starts."""
        index, counts = self._index.get(site), self.counts
        if index is None:
            return code

        def counted(m: Machine, f: Frame) -> Value:
            counts[index] += 1
            return code(m, f)

        return counted

    def outcomes(self, site: Hashable, code: Code) -> Code:
        """The code, counting its yeses and its noes."""
        yes, no, counts = self._index.get((site, True)), self._index.get((site, False)), self.counts
        if yes is None:
            return code

        def counted(m: Machine, f: Frame) -> Value:
            result = code(m, f)
            if result:
                counts[yes] += 1
            elif no is not None:
                counts[no] += 1
            return result

        return counted

    def action(self, rule: symbols.Routine, code: Code) -> Code:
        tried, counts = self._index.get(rule), self.counts
        if tried is None:
            return code
        happened = self._index[rule, "happened"]

        def counted(m: Machine, f: Frame) -> Value:
            counts[tried] += 1
            result = code(m, f)
            if result is not False:
                counts[happened] += 1
            return result

        return counted

    def links(self, chain: nodes.Chain, codes: Sequence[Code]) -> Sequence[Code]:
        if not self.all:
            return codes
        return [self.entered(link, code) for link, code in zip(chain.links, codes, strict=True)]

    def question(self, place: nodes.Node) -> int | None:
        return self._index.get((place, "asked"))

    def draws(self, code: Code) -> Code:
        index, counts = self._index, self.counts
        if not index:
            return code

        def counted(m: Machine, f: Frame) -> Value:
            card = code(m, f)
            counts[index[card.cards, card.id]] += 1
            return card

        return counted

    def marked(self, track: symbols.Data, step: int) -> int:
        """Counts the row, and gives its step back."""
        if (index := self._index.get((track, step))) is not None:
            self.counts[index] += 1
        return step

    def on_card(self, card: Card, value: Value) -> Value:
        """What is on a card, with each action in it counting for the card."""
        index, counts = self._index.get((card.cards, card.id, "action")), self.counts
        if index is None:
            return value
        if isinstance(value, tuple):
            return tuple(self.on_card(card, item) for item in value)
        if isinstance(value, Record):
            return Record(value.type, self.on_card(card, value.values))
        if not isinstance(value, Action):
            return value
        run = value.run

        def counted(m: Machine, f: Frame) -> Value:
            counts[index] += 1
            return run(m, f)

        return replace(value, run=counted)
