"""Compiles a program again for many silent games with the same options."""

from dsl import nodes, symbols, types
from dsl.effects import effects_of
from dsl.ruleset import Ruleset
from interpreter.compile import routines
from interpreter.compile.folding import FoldingCompiler
from interpreter.compile.linkage import Specialisation
from interpreter.program import Options, Program


def specialise(program: Program, options: Options, score_only: bool = False) -> None:
    """From now on the program plays only games with these options, no player and no listener.

    They go exactly as before, except that a fault inside a text, or in what only decides a text, is not met,
    and that steps and depth are counted a little differently.
    With `score_only`, the score's labels and the `var`s that only texts read are not kept either.
    """
    linkage, ruleset = program.linkage, program.ruleset
    linkage.specialisation = Specialisation(
        fixed={
            option: value
            for option, value in options[0].items()
            if all(seat[option] == value for seat in options)
        },
        remembered={
            rule for rule in ruleset.all(symbols.Routine, "define") if _worth_remembering(ruleset, rule)
        },
        unread=_only_in_texts(ruleset) if score_only else set(),
        needs_score_labels=not score_only or _reads_labels(ruleset),
    )
    for define in linkage.specialisation.remembered:
        linkage.slot(define)
    routines.compile_all(linkage)
    program.prepare(options)


def is_off(program: Program, module: symbols.Module) -> bool:
    """Whether the options of a specialised program switch the module off for good."""
    linkage = program.linkage
    assert linkage.specialisation
    return FoldingCompiler(linkage, linkage.specialisation).is_off(module)


def _all_rules(ruleset: Ruleset) -> list[nodes.Node]:
    """With the rows from data files, which no declaration holds."""
    return [*ruleset.declarations, *(row for data in ruleset.all(symbols.Data) for row in data.rows)]


def _reads_labels(ruleset: Ruleset) -> bool:
    rules = nodes.walk(*_all_rules(ruleset), skip=lambda node: isinstance(node, nodes.Test))
    return any(isinstance(node, nodes.Call) and node.callee.text == "score" for node in rules)


def _only_in_texts(ruleset: Ruleset) -> set[symbols.Symbol]:
    """The `var`s that no rule reads but to tell of them, so that they cannot change the score."""

    def is_unheard(node: nodes.Node) -> bool:
        if isinstance(node, nodes.Test | nodes.Define | nodes.Display):
            return True
        return isinstance(node, nodes.Statement) and _only_tells(node) and effects_of(ruleset, node).skippable

    read: set[symbols.Symbol] = set()
    passed_over: set[nodes.Node] = set()
    for node in nodes.walk(*_all_rules(ruleset), skip=is_unheard):
        if isinstance(node, nodes.Named):
            passed_over.add(node.name)
        elif isinstance(node, nodes.Assign) and (node.operator == "=" or effects_of(ruleset, node).skippable):
            # A `+=` that asks or uses chance is kept, and so needs the old value.
            passed_over.add(node.target.owner if isinstance(node.target, nodes.Index) else node.target)
        elif isinstance(node, nodes.Name) and node not in passed_over:
            read |= effects_of(ruleset, node).reads
    return {var for var in ruleset.all(symbols.Var) if var not in read}


def _only_tells(node: nodes.Node) -> bool:
    if isinstance(node, nodes.If | nodes.Branch | nodes.For):
        return all(_only_tells(part) for part in nodes.children(node) if not isinstance(part, nodes.Expr))
    return isinstance(node, nodes.Tell)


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
