"""Compiles a program again for many silent games with the same options."""

from dsl import nodes, symbols, types
from dsl.ruleset import Ruleset
from interpreter.compile import routines
from interpreter.compile.silent import SilentCompiler
from interpreter.program import Options, Program


def specialise(program: Program, options: Options, score_labels: bool = True) -> None:
    """From now on the program plays only games with these options, no player and no listener.

    They go exactly as before, except that a fault inside a text, or in what only decides a text, is not met.
    """
    linkage, ruleset = program.linkage, program.ruleset
    linkage.fixed = {
        option: value
        for option, value in options[0].items()
        if all(seat[option] == value for seat in options)
    }
    linkage.needs_score_labels = score_labels or _reads_labels(ruleset)
    for rule in ruleset.all(symbols.Routine, "define"):
        if _worth_remembering(ruleset, rule):
            linkage.remembered.add(rule)
            linkage.slot(rule)
    linkage.compiler = SilentCompiler
    routines.compile_all(linkage)
    program.prepare(options)


def _reads_labels(ruleset: Ruleset) -> bool:
    rules = nodes.walk(*ruleset.declarations, skip=lambda node: isinstance(node, nodes.Test))
    return any(isinstance(node, nodes.Call) and node.callee.text == "score" for node in rules)


def _worth_remembering(ruleset: Ruleset, define: symbols.Routine) -> bool:
    """One that loops over changing state, all of whose changes are followed."""
    effects = ruleset.summaries[define]
    state = [read for read in effects.reads if not isinstance(read, symbols.Option)]
    parts = nodes.walk(define.node, *(hook.node for hook in define.hooks))
    plain = [types.present(parameter.type) for parameter in define.parameters]
    return (
        effects.skippable
        and bool(state)
        and not any(isinstance(read, symbols.Pile) or read.name == "score" for read in state)
        and all(
            type.is_card if isinstance(type, types.Record) else not isinstance(type, types.List)
            for type in plain
        )
        and types.ACTION not in (*plain, types.innermost(define.value_type))
        and any(isinstance(part, nodes.Comprehension) for part in parts)
    )
