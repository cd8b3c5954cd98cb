"""Writes the body of a `choice` or a `decision`. `interpreter.runtime.tiebreak` explains the order."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import NamedTuple

from dsl.analysis.effects import effects_of
from dsl.model import nodes, symbols, types
from interpreter.codegen import builtin_calls, questions
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code, Lowered, is_known, known
from interpreter.runtime import domains, events, lists, tiebreak

_DESCENDING = partial(sorted, reverse=True)


def winner_of(v: Emitter, rule: symbols.Routine, node: nodes.Choice) -> None:
    out, candidates = v.out, v.snapshot(node.source)
    condition = (
        node.criteria[0].value
        if [criterion.kind for criterion in node.criteria] == ["where"] and not node.tie
        else None
    )
    parts = filter(None, [condition, node.label, *(criterion.label for criterion in node.criteria)])
    if v.unit.emits_events or not (condition and all(map(v.analysis.is_inert, parts))):
        winner = _winner(v, rule, node, candidates)
        out.return_(out.either(winner, out.item(winner, 0), None))
        return
    first = out.new(None)  # with nothing to rank or to explain, the rest need not be looked at
    with _charged(v, node, candidates) as candidates, out.loop(candidates) as candidate:
        v.bind(node.candidate, candidate)
        v.check_each(node.source, condition)
        with out.when(v.value(condition)):
            out.assign(first, candidate)
            out.break_()
    out.return_(first)


def ranking(v: Emitter, node: nodes.Choice) -> Code:
    """All the allowed candidates, the best first."""
    out, ranked = v.out, v.out.new(v.out.empty_list())
    filters = [each for each in node.criteria if each.kind == "where"]
    filters.sort(key=lambda each: effects_of(v.ruleset, each).asks)
    with _charged(v, node, v.snapshot(node.source)) as candidates, out.loop(candidates) as candidate:
        tests = v.each(filters, lambda each: _rank(v, node, each, candidate))
        is_there = Lowered([], out.negation(out.is_none(candidate)))
        with out.when(out.short_circuit("and", [is_there, *tests])):
            keys = []
            for each in (each for each in node.criteria if each.kind != "where"):
                rank = _rank(v, node, each, candidate)
                keys.append(out.keep(out.negation(rank) if each.kind == "prefer" else rank))
            out.run(out.method(ranked, "append", out.tuple_([out.tuple_(keys), candidate])))
    return out.call(lists.by_keys, v.m, ranked)


def decision(v: Emitter, rule: symbols.Routine, node: nodes.Choice) -> None:
    """Chooses a candidate and acts. If the candidates are `none`, the player is told the labels instead."""
    assert node.then
    out, candidates = v.out, v.out.keep(v.value(node.source))
    with out.on_exit(lambda happened: v.count_outcome(node, happened)):
        with out.when(out.is_none(candidates)):
            _at_the_table(v, rule, node, node.then)
        if is_known(candidates) and known(candidates) is None:
            return
        winner = _winner(v, rule, node, candidates)
        with out.when(out.negation(winner)):
            out.return_(False)
        v.bind(node.candidate, out.new(out.item(winner, 0)))
        out.return_(v.value(nodes.Do(node.then.span, node.then.action)))


def _at_the_table(v: Emitter, rule: symbols.Routine, node: nodes.Choice, then: nodes.Then) -> None:
    out = v.out
    conditions = [criterion.label for criterion in node.criteria if criterion.kind == "where"]
    if texts := [node.ask.question] if node.ask else conditions:
        yes_or_no = out.lift(domains.of_type(types.YES_NO, ()))

        def question(*parts: Code) -> Code:
            return parts[0] if node.ask else out.fold(tiebreak.can_it, out.tuple_(parts))

        with out.when(out.negation(questions.ask(v, rule, node.name, yes_or_no, texts, question))):
            out.return_(False)

    def tell(instruction: Code, *steps: Code) -> None:
        v.emit(events.Tell, then.span, instruction, out.fold(tiebreak.as_steps, node, out.tuple_(steps)))

    preferences = [criterion.label for criterion in node.criteria if criterion.kind != "where"]
    v.if_listener([then.instruction, *preferences, node.tie.question if node.tie else None], tell)
    out.return_(True)


@contextmanager
def _charged(v: Emitter, node: nodes.Choice, candidates: Code) -> Iterator[Code]:
    """Charges in advance for going through the candidates, and gives them."""
    candidates = v.out.keep(candidates)
    with v.passes(node.source) as is_charged:
        if is_charged:
            v.charge_each(candidates, v.analysis.cost(*(criterion.value for criterion in node.criteria)) // 2)
            v.check_steps(node.name.span)
        yield candidates


def _winner(v: Emitter, rule: symbols.Routine, node: nodes.Choice, candidates: Code) -> Code:
    """A list that begins with the winner, or an empty one."""
    with _charged(v, node, candidates) as candidates:
        return _best(v, _compiled(v, rule, node), candidates)


def _best(v: Emitter, choice: tiebreak.Choice, candidates: Code) -> Code:
    out, node, arguments = v.out, choice.node, v.out.tuple_(v.arguments)
    for criterion in choice.filters:
        passing = out.new(out.empty_list())
        with out.loop(candidates) as candidate, out.when(_rank(v, node, criterion.node, candidate)):
            out.run(out.method(passing, "append", candidate))
        candidates = passing
    winner, decided_by = out.new(out.tuple_([])), out.new(None)
    if choice.needs_search:
        found = out.new(out.call(choice.search, v.m, arguments, candidates))
        out.assign(winner, out.item(found, 0))
        out.assign(decided_by, out.item(found, 1))
    else:
        _Ranking(v, choice, winner, decided_by, out.new(out.empty_dict())).write(candidates, 0)
    if v.unit.emits_events or choice.labels_can_fail:
        out.run(out.call(choice.explain, v.m, arguments, winner, decided_by))
    return winner


class _Ranking(NamedTuple):
    """Loops that go through the candidates best first, for a choice whose preferences ask nothing."""

    v: Emitter
    choice: tiebreak.Choice
    winner: Code
    decided_by: Code
    refused: Code  # those that a `where` has already asked about

    def write(self, candidates: Code, level: int) -> None:
        v, out, choice = self.v, self.v.out, self.choice
        if level == len(choice.preferences):
            self.take_first(out.new(candidates))
            return
        criterion, by_rank = choice.preferences[level], out.new(out.empty_dict())
        with out.into([]) as ranking:
            _group(v, choice.node, criterion.node, candidates, by_rank)
            ranks = out.new(out.call(_DESCENDING if criterion.node.kind == "prefer" else sorted, by_rank))
        with out.into([]) as alone:
            out.assign(out.item(by_rank, 0), candidates)
            out.assign(ranks, by_rank)
        out.branch(_are_several(v, candidates), ranking, alone)
        with out.loop(ranks) as rank:
            with out.when(_are_several(v, by_rank)):
                out.assign(self.decided_by, criterion)
            self.write(out.new(out.item(by_rank, rank)), level + 1)
            with out.when(self.winner):
                out.break_()

    def take_first(self, tied: Code) -> None:
        v, out, choice = self.v, self.v.out, self.choice
        with out.when(_are_several(v, tied)):
            found = out.new(out.call(choice.break_tie, v.m, out.tuple_(v.arguments), tied, self.decided_by))
            out.assign(tied, out.item(found, 0))
            out.assign(self.decided_by, out.item(found, 1))
        if not choice.asking_filters:
            out.assign(self.winner, tied)
            return
        with out.loop(tied) as candidate, out.when(out.compare(candidate, "not in", self.refused)):
            tests = v.each(
                choice.asking_filters, lambda criterion: _rank(v, choice.node, criterion.node, candidate)
            )
            with out.when(out.short_circuit("and", tests)):
                out.assign(self.winner, out.tuple_([candidate]))
                out.break_()
            out.assign(out.item(self.refused, candidate), True)


def _are_several(v: Emitter, items: Code) -> Code:
    return v.out.compare(v.out.call(len, items), ">", 1)


def _group(
    v: Emitter, choice: nodes.Choice, criterion: nodes.Criterion, candidates: Code, by_rank: Code
) -> None:
    out = v.out
    with out.loop(candidates) as candidate:
        level = out.method(by_rank, "setdefault", _rank(v, choice, criterion, candidate), out.empty_list())
        out.run(out.method(level, "append", candidate))


def _compiled(v: Emitter, rule: symbols.Routine, node: nodes.Choice) -> tiebreak.Choice:
    criteria, tie = [_compiled_criterion(v, rule, node, criterion) for criterion in node.criteria], node.tie
    candidate = v.unit.ruleset.meanings[node.candidate]
    assert isinstance(candidate, symbols.Local)

    def player_breaks_tie(v: Emitter) -> None:
        v.out.return_(v.value(tie.only_if) if tie and tie.only_if else bool(tie and tie.question))

    def ask_tie(v: Emitter) -> None:
        assert tie
        v.out.return_(questions.ask(v, rule, tie, v.out.parameter(), [tie.question], lambda text: text))

    labels = filter(None, [node.label, *(criterion.label for criterion in node.criteria)])
    is_always_heard = v.unit.emits_events and not v.unit.has_trials
    return tiebreak.Choice(
        rule,
        node,
        candidate.type,
        label=v.expression(node.label, rule.parameters),
        labels_can_fail=not (is_always_heard or all(map(v.unit.analysis.is_inert, labels))),
        filters=[
            criterion for criterion in criteria if criterion.node.kind == "where" and not criterion.asks
        ],
        asking_filters=[
            criterion for criterion in criteria if criterion.node.kind == "where" and criterion.asks
        ],
        preferences=[criterion for criterion in criteria if criterion.node.kind != "where"],
        player_breaks_tie=v.function(node.name.span, rule.parameters, player_breaks_tie),
        ask_tie=v.function(node.name.span, rule.parameters, ask_tie),
    )


def _compiled_criterion(
    v: Emitter, rule: symbols.Routine, choice: nodes.Choice, criterion: nodes.Criterion
) -> tiebreak.Criterion:
    def write(v: Emitter) -> None:
        v.out.return_(_rank(v, choice, criterion, v.out.parameter()))

    rank = v.function(choice.name.span, rule.parameters, write)
    return tiebreak.Criterion(
        criterion,
        effects_of(v.unit.ruleset, criterion).asks,
        rank,
        v.expression(criterion.label, rule.parameters),
    )


def _rank(v: Emitter, choice: nodes.Choice, criterion: nodes.Criterion, candidate: Code) -> Code:
    v.bind(choice.candidate, candidate)
    v.check_each(choice.source, criterion.order or criterion.value)
    if criterion.order:
        return builtin_calls.position(v, criterion.value, criterion.order, missing=inf)
    value = v.value(criterion.value)
    if criterion.kind in ("where", "prefer"):
        return value
    rank = v.rank(value, criterion.value)
    return v.out.arithmetic(0, "-", rank) if criterion.kind == "highest" else rank
