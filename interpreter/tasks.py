"""One named action, to be run in place of the whole game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from dsl.model import symbols, types
from dsl.text.i18n import _
from interpreter.codegen.routines import defaults
from interpreter.program import Program
from interpreter.runtime import domains
from interpreter.runtime.errors import InputError
from interpreter.runtime.machine import Machine
from interpreter.runtime.prompts import Reportable
from interpreter.runtime.values import Json
from interpreter.runtime.wording import give, one_of, suggestion


@dataclass(frozen=True)
class Task:
    name: str
    arguments: Sequence[Json] = ()
    seat: int = 1

    def run(self, program: Program, m: Machine) -> None:
        """Raises InputError if the ruleset has no such action, or it takes other arguments."""
        actions = {rule.name: rule for rule in program.ruleset.all(symbols.Routine) if rule.is_action}
        if self.name not in actions:
            hint = suggestion(self.name, actions) or give(one_of(actions) or _("a ruleset that has one"))
            raise InputError(_("there is no action `{name}`: {hint}").format(name=self.name, hint=hint))
        if self.seat not in range(1, len(m.states) + 1):
            message = _("there is no seat {seat}: this game has seats 1 to {last}")
            raise InputError(message.format(seat=self.seat, last=len(m.states)))
        rule = actions[self.name]
        if not all(_can_be_typed(parameter.type) for parameter in rule.parameters):
            message = _("`{name}` takes a record or an action, which cannot be given from outside")
            raise InputError(message.format(name=self.name))
        valid = tuple(domains.of_type(parameter.type, program.cards) for parameter in rule.parameters)
        action = Reportable(
            rule, valid, program.unit.functions[rule], default=defaults(program.visitor, rule)
        )
        ending = program.unit.ending
        run = partial(ending.run, m, Machine.run_as) if ending else m.run_as
        run(m.states[self.seat - 1], self.seat, action.function, *action.read_arguments(self.arguments))


def _can_be_typed(type: types.Type) -> bool:
    inner = types.innermost(type)
    return inner.is_card if isinstance(inner, types.Record) else inner is not types.ACTION
