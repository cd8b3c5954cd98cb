"""Finds the trials that only change `var`s, which can be taken back without a checkpoint."""

from collections.abc import Collection

from dsl.analysis.effects import effects_of
from dsl.analysis.kinds import Does
from dsl.model import nodes, symbols
from interpreter.codegen.analysis import Analysis

_PLAIN = Does.RUN | Does.ASSIGN | Does.LOOP | Does.FAIL | Does.FINISH | Does.BREAK


def changed_by(
    analysis: Analysis, trial: nodes.Trial, watched: Collection[symbols.Symbol]
) -> list[symbols.Var] | None:
    """The `var`s that it may change, or none if it could do more. Triggers read what is `watched`."""
    ruleset = analysis.ruleset
    if not all(isinstance(each, symbols.Var | symbols.Option) for each in watched):
        return None  # then any change fires the triggers that are due
    roots: list[nodes.Node] = [trial.action, *filter(None, [trial.value])]
    rules: set[symbols.Routine] = set()
    changed: list[symbols.Symbol | None] = []
    for root in roots:  # which grow
        its = analysis.facts.of(root)
        if its.does & ~_PLAIN or its.holds_action:
            return None
        changed += [each for each in its.changes if not isinstance(each, symbols.Local)]
        for rule in its.rules:
            if rule in analysis.facts.fixed_by_tests:
                return None
            if rule not in rules:
                rules.add(rule)
                roots += [rule.node, *(hook.node for hook in rule.hooks)]
                roots += filter(None, (hook.module.node.condition for hook in rule.hooks))
    effects, parts = effects_of(ruleset, *roots), nodes.walk(*roots)
    if effects.asks or effects.chance or any(isinstance(each, symbols.Pile) for each in effects.reads):
        return None
    if any(parts.of(nodes.As, nodes.Outline)):
        return None
    for meaning in map(ruleset.meanings.get, parts):
        if isinstance(meaning, symbols.Usual) and meaning.routine not in rules:
            return None
    plain = [each for each in changed if isinstance(each, symbols.Var) and each not in watched]
    return list(dict.fromkeys(plain)) if len(plain) == len(changed) else None
