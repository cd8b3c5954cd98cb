"""The two places where a game turns to the player: a question, and a wait."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from dsl import symbols
from dsl.source import Span
from dsl.wording import counted, listed
from interpreter.domains import Domain
from interpreter.errors import InputError, play_error
from interpreter.machine import SEAT, Code, Frame, Machine, State
from interpreter.values import Json, Value


class Player(Protocol):
    def answer(self, question: Question) -> Value: ...

    def wait(self, wait: Wait) -> Interruption | None:
        """What has come up at the table, or none to go on."""


class Interruption(Protocol):
    """A reported event or a correction. The game waits again after it."""

    def run(self, m: Machine) -> None: ...


@dataclass
class Question:
    machine: Machine
    name: str
    arguments: tuple[Value, ...]
    frame: Frame
    span: Span
    text: str
    help: str | None
    domain: Domain
    assume: Code | None

    def assumed(self) -> Value:
        return assumed_answer(self.machine, self.name, self.frame, self.span, self.domain, self.assume)


def assumed_answer(
    m: Machine, name: str, frame: Frame, span: Span, domain: Domain, assume: Code | None
) -> Value:
    try:
        return m.assuming(assume or (lambda m, _: domain.pick(m.random)), frame)
    except InputError as error:
        hint = "give it an `assume` line that keeps to its valid answers"
        raise play_error(f"cannot assume an answer to `{name}`: {error}", span, hint) from None


def ask(question: Question) -> Value:
    m = question.machine
    if m.listener:
        described = {"name": question.name, "text": question.text, **question.domain.fields()}
        m.emit("ask", question.span, m.acting, **described)
    value = m.player.answer(question) if m.player else question.assumed()
    if m.listener:
        m.emit("answer", question.span, m.acting, name=question.name, value=question.domain.write(value))
    return value


@dataclass
class Reportable:
    """An `event` of the ruleset, compiled."""

    rule: symbols.Routine
    domains: tuple[Domain, ...]
    run: Code
    offered: Code | None  # its module's condition
    assume: Code | None

    @cached_property
    def shared(self) -> bool:
        return self.rule.marked("shared")

    def read_arguments(self, raw: Sequence[Json], *, abbreviated: bool = False) -> tuple[Value, ...]:
        names = [parameter.name for parameter in self.rule.parameters]
        if len(raw) != len(names):
            wanted = f": {listed(names, 'and')}" if names else ""
            raise InputError(f"`{self.rule.name}` takes {counted(len(names), 'argument')}{wanted}")
        values = []
        for name, domain, value in zip(names, self.domains, raw, strict=True):
            try:
                values.append(domain.read(value, abbreviated=abbreviated))
            except InputError as error:
                raise InputError(f"for `{name}` of `{self.rule.name}`, {error}") from None
        return tuple(values)


@dataclass
class Report:
    event: Reportable
    state: State
    arguments: tuple[Value, ...]

    @property
    def seat(self) -> int | None:
        return None if self.event.shared else self.state[SEAT]

    def run(self, m: Machine) -> None:
        m.run_as(self.state, self.seat, self.event.run, list(self.arguments))


class Wait:
    def __init__(self, machine: Machine, text: str, span: Span, events: Sequence[Reportable]) -> None:
        self.machine = machine
        self.text = text
        self.span = span
        self._events = events
        self._assumed = assumed_reports(machine, events)

    def offers(self) -> Iterator[tuple[Reportable, State]]:
        """Each event that can be reported now, with the automa that it would be for."""
        return offers(self.machine, self._events)

    def report(self, name: str, arguments: Sequence[Json], seat: int | None) -> Report:
        offers = list(self.offers())
        named = [(event, state) for event, state in offers if event.rule.name == name]
        if not named:
            names = listed(dict.fromkeys(event.rule.name for event, _ in offers))
            valid = f"give {names}" if names else "this game has none"
            raise InputError(f"there is no event `{name}` to report: {valid}")
        seats = [state[SEAT] for _, state in named]
        if (seat is None and len(named) > 1) or (seat not in (None, *seats) and not named[0][0].shared):
            raise InputError(f"say which automa `{name}` is for: give seat {listed(seats)}")
        event, state = named[seats.index(seat) if seat in seats else 0]
        return Report(event, state, event.read_arguments(arguments))

    def assumed(self) -> Report | None:
        """The next event that is assumed to come up. Each gets one try at each wait."""
        return next(self._assumed, None)


def offers(m: Machine, events: Sequence[Reportable]) -> Iterator[tuple[Reportable, State]]:
    for event in events:
        for state in m.states[:1] if event.shared else m.states:
            if event.offered is None or m.run_as(state, m.acting, event.offered, []):
                yield event, state


def assumed_reports(m: Machine, events: Sequence[Reportable]) -> Iterator[Report]:
    for event, state in offers(m, events):
        if report := _assumed_report(m, event, state):
            yield report


def occurrence(event: Reportable) -> Code:
    """The event's one try at a wait where nobody listens."""
    assume, alone = event.assume, [event]

    def occur(m: Machine, f: Frame) -> None:
        for report in assumed_reports(m, alone):
            report.run(m)

    def occur_plainly(m: Machine, f: Frame) -> None:
        if len(m.states) > 1 or assume is None or m.assumptions is None:
            return occur(m, f)
        outer, m.random = m.random, m.assumptions
        occurs = assume(m, [])
        m.random = outer
        return Report(event, m.state, ()).run(m) if occurs else None

    return occur if event.domains or event.offered else occur_plainly


def _assumed_report(m: Machine, event: Reportable, state: State) -> Report | None:
    if event.assume is None:
        return None
    arguments = []
    for domain in event.domains:
        arguments.append(assumed_answer(m, event.rule.name, [], event.rule.node.name.span, domain, None))
    outer, m.state = m.state, state
    occurs = m.assuming(event.assume, arguments.copy())
    m.state = outer
    return Report(event, state, tuple(arguments)) if occurs else None


def wait(waiting: Wait, renew_text: Callable[[], str] | None) -> None:
    """An event may change what the text speaks of."""
    m = waiting.machine
    while True:
        if m.listener:
            m.emit("wait", waiting.span, m.acting, text=waiting.text)
        interruption = m.player.wait(waiting) if m.player else waiting.assumed()
        if interruption is None:
            return
        interruption.run(m)
        if renew_text:
            waiting.text = renew_text()
