"""Compiles a `choice` or a `decision`: a ladder of tie-breaks that asks as little as it can."""

from collections.abc import Callable

from dsl import nodes, symbols, types
from dsl.effects import effects_of
from interpreter import domains
from interpreter.compile.asking import asker
from interpreter.compile.base import cost
from interpreter.compile.climbing import Climb, Ladder, Rung
from interpreter.compile.functions import ranks
from interpreter.compile.shapes import constant, first_passing
from interpreter.compile.statements import StatementCompiler
from interpreter.errors import out_of_steps
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value

_LAST = float("inf")


def compile_choice(compiler: StatementCompiler, rule: symbols.Routine, node: nodes.Ladder) -> Code:
    source, choose = compiler.value(node.source), _chooser(compiler, rule, node)
    only_filters = [rung.kind for rung in node.rungs] == ["where"] and not node.tie
    if only_filters and compiler.linkage.specialisation and compiler.skippable(node.rungs[0].value):
        condition = node.rungs[0].value  # nothing to rank and nobody to tell: there is no ladder to climb
        return first_passing(
            source, compiler.local(node.candidate), compiler.value(condition), cost(condition) // 2
        )
    return lambda m, f: winner[0] if (winner := choose(m, f, source(m, f))) else None


def compile_decision(compiler: StatementCompiler, rule: symbols.Routine, node: nodes.Ladder) -> Code:
    """With candidates it chooses one and acts. With `none` for them, the player does, from the labels."""
    assert node.then
    source, choose = compiler.value(node.source), _chooser(compiler, rule, node)
    candidate, act = compiler.local(node.candidate), compiler.performed(node.then.action)
    at_the_table = _at_the_table(compiler, rule, node, node.then)

    def decide(m: Machine, f: Frame) -> Value:
        candidates = source(m, f)
        if candidates is None:
            return at_the_table(m, f)
        winner = choose(m, f, candidates)
        if not winner:
            return False
        f[candidate] = winner[0]
        return act(m, f)

    return compiler.probes.outcomes(node, decide)


def _at_the_table(
    compiler: StatementCompiler, rule: symbols.Routine, node: nodes.Ladder, then: nodes.Then
) -> Code:
    conditions = compiler.values(rung.label for rung in node.rungs if rung.kind == "where" and rung.label)
    labels = [rung.label for rung in node.rungs if rung.kind != "where"]
    labels.append(node.tie.question if node.tie else None)
    tie_breaks = compiler.values(filter(None, labels))
    instruction = compiler.value(then.instruction)
    skippable = compiler.skippable(then.instruction, *labels)
    assume = compiler.value(node.assume) if node.assume else None
    ask = asker(
        compiler, rule, node.name, lambda m, f: f"Can it {', and '.join(conditions(m, f))}?", True, assume
    )
    must_ask = any(rung.kind == "where" for rung in node.rungs)
    yes_or_no = domains.of_type(types.YES_NO, ())
    by_chance = ["at random"] if node.tie and not node.tie.question else []

    def at_the_table(m: Machine, f: Frame) -> bool:
        if must_ask and not ask(m, f, yes_or_no):
            return False
        if m.listener or not skippable:
            order, steps = instruction(m, f), [step for step in tie_breaks(m, f) + by_chance if step]
            text = order + "".join(f"\n{number}. {step}" for number, step in enumerate(steps, 1))
            if m.listener:
                m.emit("tell", then.span, m.acting, text=text, instruction=order, tie_breaks=steps)
        return True

    return at_the_table


def _chooser(
    compiler: StatementCompiler, rule: symbols.Routine, node: nodes.Ladder
) -> Callable[[Machine, Frame, tuple[Value, ...]], list[Value]]:
    ladder = _ladder(compiler, rule, node)
    label, slot = compiler.optional(node.label), ladder.candidate

    def choose(m: Machine, f: Frame, offered: tuple[Value, ...]) -> list[Value]:
        m.steps -= ladder.cost * len(offered)
        if m.steps < 0:
            raise out_of_steps(node.name.span)
        candidates = list(offered)
        for rung in ladder.filters:
            holds = rung.code
            candidates = [f[slot] for f[slot] in candidates if holds(m, f)]
        climb = Climb(ladder, m, f)
        winner = climb.best(candidates, 0, ladder.asking_filters) if candidates else []
        if m.listener:
            by = climb.decided_by if winner else None
            m.emit(
                "choose",
                node.name.span,
                m.acting,
                name=rule.name,
                label=label(m, f) or rule.label,
                value=m.logged(winner[0]) if winner else None,
                where=[_words(rung, m, f) for rung in ladder.filters + ladder.asking_filters],
                decided_by=_words(by, m, f) if isinstance(by, Rung) else by,
            )
        return winner

    return choose


def _words(rung: Rung, m: Machine, f: Frame) -> str:
    return rung.label(m, f) or rung.node.span.text


def _ladder(compiler: StatementCompiler, rule: symbols.Routine, node: nodes.Ladder) -> Ladder:
    ruleset = compiler.ruleset
    rungs = [
        Rung(rung, _rank(compiler, rung), compiler.optional(rung.label), effects_of(ruleset, rung).asks)
        for rung in node.rungs
    ]
    ask_tie = None
    if node.tie and (question := node.tie.question):
        ask_tie = asker(
            compiler, rule, node.tie, compiler.value(question), compiler.skippable(question), None
        )
    candidate = ruleset.meanings[node.candidate]
    assert isinstance(candidate, symbols.Local)
    return Ladder(
        node,
        compiler.local(node.candidate),
        candidate.type,
        [rung for rung in rungs if rung.node.kind == "where" and not rung.asks],
        [rung for rung in rungs if rung.node.kind == "where" and rung.asks],
        [rung for rung in rungs if rung.node.kind != "where"],
        ask_tie,
        compiler.value(node.tie.only_if) if node.tie and node.tie.only_if else constant(True),
        cost(*(rung.value for rung in node.rungs)) // 2,
    )


def _rank(compiler: StatementCompiler, rung: nodes.Rung) -> Code:
    value = compiler.value(rung.value)
    if rung.kind in ("where", "prefer"):
        return value
    if rung.order:
        order = compiler.items(rung.order)

        def position(m: Machine, f: Frame) -> Value:
            item, items = value(m, f), order(m, f)
            m.steps -= len(items) >> 2
            return items.index(item) if item in items else _LAST

        return position
    sign, members = -1 if rung.kind == "highest" else 1, ranks(compiler.ruleset.types[rung.value])
    if members:
        return lambda m, f: sign * members[value(m, f)]
    return lambda m, f: sign * value(m, f)
