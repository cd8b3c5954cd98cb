"""Whole rulesets that pass the checker. Most play to their end, and some meet an error in play."""

from random import Random

from hypothesis import strategies as st

from tests.generated import components, declarations
from tests.generated.declarations import (
    action,
    choice,
    decision,
    define,
    event,
    flowchart,
    option,
    question,
    var,
)
from tests.generated.scope import Scope
from tests.generated.statements import block

_VALUES = (option, var, var, var, define, question, question, choice)
_RULES = (action, action, action, flowchart, decision, choice, define, question)
_COMPONENTS = (
    components.cards_and_piles,
    components.table,
    components.table_with_ranges,
    components.track,
    components.graph,
)
LARGEST = 4
UNTRIED = "untried"  # the ruleset has rules for trials, and tries none


def ruleset(seed, size, risk=None, trials=None, copies=False):
    """The text of a rule file. `size` runs from 1 to `LARGEST`; for `risk`, see `Scope`.

    With `copies`, it may need `components.WARES` beside it, as wares.csv.
    """
    dice = Random(seed)
    risk = dice.choice((0, 0, 0, 0.01, 0.05)) if risk is None else risk
    scope = Scope(dice, risk, components.NAMES, depth=1 if size == 1 else 2)
    parts = [['automa "Generated"', "language 1"], components.BASICS]

    def declare(kinds, count):
        nonlocal scope
        for _ in range(count):
            name, lines = scope.pick(*kinds)(scope)
            if name.kind != "option" and scope.sometimes(0.12):
                lines = declarations.in_a_module(scope, lines)
            scope = scope.knowing(name)
            parts.append(lines)

    if scope.sometimes(0.35):
        parts.append(components.seats(scope))
    if scope.sometimes(0.4) or trials:
        parts.append(components.errands(scope, copies))
        scope = scope.but(trials=trials is not UNTRIED)
    declare(_VALUES, 1 + 2 * size)
    declare(_RULES, size)
    parts += [component(scope.but(depth=1)) for component in _COMPONENTS]
    if scope.sometimes(0.3):
        parts.append(components.voyage(scope))
        scope = scope.but(outlines=True)
    scope = scope.but(stored_actions=True)
    declare(_RULES, 1 + size)
    declare([event], len(scope.times(0, 2)))
    for unnamed in (declarations.module, declarations.trigger):
        parts += [unnamed(scope) for _ in scope.times(0, size)]
    parts.append(declarations.game(scope))
    if scope.sometimes(0.4):
        parts.append(["ending:", *block(scope)])
    parts += [declarations.test(scope) for _ in scope.times(1, 2)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


# One seed makes the whole ruleset: with a draw for each word, Hypothesis would mostly give tiny ones.
rulesets = st.builds(ruleset, st.integers(0, 2**32), st.integers(1, LARGEST))
