"""Compiles the putting of a question, for `question`s, ties and decisions."""

from collections.abc import Callable

from dsl import nodes, symbols
from interpreter import prompts
from interpreter.compile.statements import StatementCompiler
from interpreter.domains import Choices, Domain
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value

Ask = Callable[[Machine, Frame, Domain], Value]


def asker(
    compiler: StatementCompiler,
    rule: symbols.Routine,
    place: nodes.Node,
    text: Code,
    skippable: bool,
    assume: Code | None,
) -> Ask:
    help, name, span = compiler.optional(rule.node.help), rule.name, place.span

    def ask(m: Machine, f: Frame, domain: Domain) -> Value:
        if skippable and not (m.player or m.listener):
            if assume is None and m.assumptions and type(domain) is Choices and domain.values:
                return domain.pick(m.assumptions)
            return prompts.assumed_answer(m, name, f, span, domain, assume)
        arguments = tuple(f[: len(rule.parameters)])
        return prompts.ask(
            prompts.Question(m, name, arguments, f, span, text(m, f), help(m, f), domain, assume)
        )

    index, counts = compiler.probes.question(place), compiler.probes.counts
    if index is None:
        return ask

    def counted(m: Machine, f: Frame, domain: Domain) -> Value:
        if m.random is not m.assumptions:  # what an `assume` line asks is never put to the player
            counts[index] += 1
        return ask(m, f, domain)

    return counted
