"""Checks what `lint`, `test` and `simulate` hold a game to, and a player's game never stops for."""

from collections.abc import Iterable
from itertools import groupby, product

from dsl.diagnostics import Diagnostic, RulesError, fault
from dsl.model import nodes
from interpreter.program import Program
from interpreter.runtime.machine import SEAT, Machine


class ScreenFault(RulesError):
    """In play, it stands in place of its line."""

    screen: nodes.Screen


def check_claims(program: Program, m: Machine) -> None:
    """Each `always`, for each automa. A trial's state need not keep to them."""
    if m.undo_log is not None:
        return
    dealer, m.dealer = m.dealer, None  # a claim asks for no printed card
    for module, claims in groupby(program.ruleset.claims, lambda claim: claim.module):
        condition = module and module.node.condition
        states = [state for state in m.states if not condition or program.evaluate(condition, m, state)]
        for node, state in product((claim.node for claim in claims), states):
            if not program.evaluate(node.condition, m, state):
                whose = f" for automa {state[SEAT]}" if m.states[1:] else ""
                reason = f": {program.evaluate(node.reason, m, state)}" if node.reason else ""
                raise fault("broken-claim", f"this does not hold{whose}{reason}", node.condition.span)
    m.dealer = dealer


def check_screens(program: Program, m: Machine, screens: Iterable[nodes.Screen], is_over: bool) -> None:
    """Works out what a player could see of them now."""
    secret = () if is_over else program.ruleset.secret_on_screens
    for screen in screens:
        for state in m.states:
            box = program.screens.box(screen, m, state, secret)
            for entry in box.walk() if box else ():
                if isinstance(entry, Diagnostic):
                    error = ScreenFault(entry)
                    error.screen = screen
                    raise error
