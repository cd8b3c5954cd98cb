"""Settles a game's options, and with them the number of automas."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from dsl import limits
from dsl.analysis.effects import effects_of
from dsl.diagnostics import RulesError, fault
from dsl.model import nodes, symbols
from dsl.text.i18n import _
from dsl.text.wording import folded
from interpreter import positions
from interpreter.claims import check_claims
from interpreter.program import Program
from interpreter.refused_files import RefusedFiles, refusal
from interpreter.runtime import domains
from interpreter.runtime.errors import InputError, play_error
from interpreter.runtime.left_out import LeftOut
from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Json, Value, shown
from interpreter.runtime.wording import all_of, give, is_translated, one_of, suggestion
from interpreter.state_factory import Options
from interpreter.tasks import Task

if TYPE_CHECKING:
    from dsl.data.positions import Position


@dataclass(frozen=True)
class OptionPrompt:
    """An option that was not given. `seat` is none unless each of several automas has its own."""

    option: symbols.Option
    seat: int | None
    domain: domains.Domain
    default: Value

    @property
    def key(self) -> str:
        return f"{self.option.name}.{self.seat}" if self.seat else self.option.name


@dataclass(frozen=True)
class Settings:
    values: Options
    exported: dict[str, Json]  # by `name`, or `name.seat` where several automas each have one
    printed_cards: bool = False  # the player draws the real cards, and says which came up
    asks_faces: bool = True  # also for a printed card that is read without a draw; not in the first saves
    position: Position | None = None
    task: Task | None = None  # run in place of `game:`
    checks_claims: bool = False


Choose = Callable[[OptionPrompt], Value]


def new_machine(program: Program, settings: Settings, seed: int, left_out: LeftOut | None = None) -> Machine:
    m = program.new_machine(settings.values, seed)
    m.left_out = left_out
    if settings.checks_claims and program.ruleset.claims:
        m.check_claims = partial(check_claims, program)
    if settings.position:
        positions.load(program, m, settings.position)
    return m


def resolve_options_from(
    program: Program, position: Position | None, given: Mapping[str, Json], choose: Choose | None = None
) -> Settings:
    """A position brings options of its own, and leaves none to be asked. Those `given` come first."""
    if position is None:
        return resolve_options(program, given, choose)
    own = {
        key: value
        for key, value in position.content.get("options", {}).items()
        if key.partition(".")[0] not in given
    }
    try:
        return replace(resolve_options(program, {**own, **given}), position=position)
    except InputError as error:
        if given or not own:
            raise
        raise fault("bad-position", str(error), position.places["options",]) from None


def resolve_options(program: Program, given: Mapping[str, Json], choose: Choose | None = None) -> Settings:
    """`choose` gives the value of each option that matters and is not in `given`.

    It is offered what a `suggest` line says. Without it, options keep their defaults.
    """
    return _Resolver(program, given, choose).run()


class _Resolver:
    def __init__(self, program: Program, given: Mapping[str, Json], choose: Choose | None) -> None:
        self.program, self.ruleset, self.choose = program, program.ruleset, choose
        self.options = [symbol for symbol in self.ruleset.start_order if isinstance(symbol, symbols.Option)]
        self.given = {self.parse_key(key): raw for key, raw in given.items()}
        self.machine = program.blank_machine(1)
        self.exported: dict[str, Json] = {}
        self.refusals: list[InputError] = []

    def parse_key(self, key: str) -> tuple[symbols.Option, int | None]:
        name, dot, seat = str(key).partition(".")
        by_name = {option.name: option for option in self.options}
        option = by_name.get(name) or next((o for o in self.options if folded(o.name) == folded(name)), None)
        if option is None:
            valid = give(one_of(by_name)) if by_name else _("this ruleset has none")
            message = _("there is no option `{name}`: {hint}").format(name=name, hint=valid)
            hint = suggestion(name, by_name)
            raise InputError(f"{message} ({hint})" if hint else message)
        if dot and option.marked("shared"):
            message = _("`{name}` is the same for every automa: leave out `.{seat}`")
            raise InputError(message.format(name=option.name, seat=seat))
        if dot and not (seat.isdecimal() and len(seat) < 9 and int(seat) > 0):
            message = _("in `{given}`, a seat's number goes after the dot, as in `{name}.2`")
            raise InputError(message.format(given=key, name=option.name))
        return option, int(seat) if dot else None

    def run(self) -> Settings:
        shared = [option for option in self.options if option.marked("shared") and self.ruleset.seats]
        common = {option: self.set(option, None) for option in shared}
        seats = self.count_seats()
        for option, seat in self.given:
            if seat and seat > seats:
                message = _("`{name}.{seat}` is for automa {seat}, but this game has only {seats}")
                raise InputError(message.format(name=option.name, seat=seat, seats=seats))
        m = self.machine = self.program.blank_machine(seats)
        for state in m.states:
            for option, value in common.items():
                state[self.program.option_slots[option]] = value
        values = []
        for seat, m.state in enumerate(m.states, 1):
            values.append(
                common | {option: self.set(option, seat) for option in self.options if option not in common}
            )
        self.check_preconditions()
        if self.refusals:  # only now, since a `require` may give a better reason
            raise self.refusals[0]
        return Settings(values, self.exported)

    def check_preconditions(self) -> None:
        """A fault in an owner's file comes first, so that a refusal of the options cannot hide it."""
        m, first = self.machine, None
        for m.state in m.states:
            for precondition in self.ruleset.preconditions:
                try:
                    if self.evaluate(precondition.condition):
                        continue
                    error = refusal(self.program, m, precondition)
                except RulesError as broken:  # it may rely on one that has failed
                    raise first or broken from None
                if isinstance(error, RefusedFiles):
                    raise error
                first = first or error
        if first:
            raise first

    def evaluate(self, expr: nodes.Expr) -> Value:
        return self.program.evaluate(expr, self.machine)

    def count_seats(self) -> int:
        if self.ruleset.seats is None:
            return 1
        count: int = self.evaluate(self.ruleset.seats.count)
        if not 1 <= count <= limits.SEATS:
            raise play_error(
                f"a game has 1 to {limits.SEATS} automas, not {count}", self.ruleset.seats.count.span
            )
        return count

    def set(self, option: symbols.Option, seat: int | None) -> Value:
        m, slot = self.machine, self.program.option_slots[option]
        domain = domains.of_type(option.value_type, self.program.cards)
        choose = self.choose if self.matters(option) else None
        written = (option.node.suggestion if choose else None) or option.node.value
        default = self.evaluate(written) if written else _first_of(domain)
        prompt = OptionPrompt(option, seat if len(m.states) > 1 else None, domain, default)
        for_all = not option.marked("unique") or seat == 1
        key = next((key for key in [(option, seat), *[(option, None)] * for_all] if key in self.given), None)
        if key:
            value = self.read(option, self.given[key])
            self.check_allowed(self.narrowed(prompt), value)
        else:
            prompt = self.narrowed(prompt)
            prompt = self.without_taken(prompt, m) if option.marked("unique") else prompt
            value = choose(prompt) if choose else prompt.default
        if option.marked("unique") and any(state[slot] == value for state in m.states):
            # Translators: {option} is the label of an option, such as Faction.
            message = _("each automa needs its own {option}, but two have `{value}`")
            taken = shown(value, option.value_type) if is_translated() else value
            raise InputError(message.format(option=_called(option), value=taken))
        m.state[slot] = value
        self.program.forget(m)
        self.exported[prompt.key] = domain.write(value)
        return value

    def matters(self, option: symbols.Option) -> bool:
        return option.condition is None or self.evaluate(option.condition)

    def read(self, option: symbols.Option, raw: Json) -> Value:
        try:
            return domains.of_type(option.value_type, self.program.cards).read(raw)
        except InputError as error:
            raise _refusal(option, str(error)) from None

    def check_allowed(self, prompt: OptionPrompt, value: Value) -> None:
        try:
            prompt.domain.read(prompt.domain.write(value))
        except InputError as error:
            self.refusals.append(_refusal(prompt.option, f"{error}{self.grounds(prompt.option)}"))

    def narrowed(self, prompt: OptionPrompt) -> OptionPrompt:
        """To what its `from` line allows. A default that is not allowed gives way to the first that is."""
        option, default = prompt.option, prompt.default
        if option.node.among is None or not self.matters(option):
            return prompt
        allowed = self.evaluate(option.node.among)
        domain = domains.among(allowed, option.value_type)
        if isinstance(domain, domains.Lists):
            default = default and tuple(item for item in default if item in allowed)
        elif not (allowed or domain.optional):
            raise _refusal(option, _("no value is allowed") + self.grounds(option))
        elif default not in allowed and not (default is None and domain.optional):
            default = allowed[0] if allowed else None
        return replace(prompt, domain=domain, default=default)

    def grounds(self, option: symbols.Option) -> str:
        """The options that its `from` line goes by."""
        reads, state = effects_of(self.ruleset, option.node.among).reads, self.machine.state
        values = [
            f"{_called(other)} {shown(state[self.program.option_slots[other]], other.value_type)}"
            for other in self.options
            if other in reads
        ]
        # Translators: {options} are other options with their values, which rule this one out.
        return " " + _("(with {options})").format(options=all_of(values)) if values else ""

    def without_taken(self, prompt: OptionPrompt, m: Machine) -> OptionPrompt:
        option = prompt.option
        assert isinstance(prompt.domain, domains.Choices)
        taken = [state[self.program.option_slots[option]] for state in m.states]
        taken += [self.read(option, raw) for (other, _seat), raw in self.given.items() if other is option]
        free = [value for value in prompt.domain.values if value not in taken]
        if not free:
            message = _("there are not enough values of `{option}` for every automa to have its own")
            raise InputError(message.format(option=_called(option)))
        default = prompt.default if prompt.default in free else free[0]
        return OptionPrompt(option, prompt.seat, domains.Choices(free, option.value_type), default)


def _refusal(option: symbols.Option, cause: str) -> InputError:
    # Translators: {problem} is a whole clause.
    return InputError(_("for the option `{option}`, {problem}").format(option=_called(option), problem=cause))


def _called(option: symbols.Option) -> str:
    """Its name would mean nothing to a player of another language."""
    return option.label if is_translated() else option.name


def _first_of(domain: domains.Domain) -> Value:
    """The default of an option that names none."""
    if domain.optional:
        return None
    if isinstance(domain, domains.Choices):
        return False if domain.kind == "yes_no" else next(iter(domain.values), None)
    if isinstance(domain, domains.Numbers):
        return domain.within[0] if domain.within else 0
    return () if isinstance(domain, domains.Lists) else ""
