"""Puts whole rules together: their limits, their events, and what modules add to them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial

from dsl import limits
from dsl.model import nodes, symbols
from dsl.source import Span
from dsl.text.i18n import N_
from interpreter.codegen import choices, questions
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import actions, domains, fixed_values
from interpreter.runtime.ending import GameOver, Rules
from interpreter.runtime.events import Refusal
from interpreter.runtime.machine import Machine
from interpreter.runtime.prompts import Reportable
from interpreter.runtime.triggers import SPENT, Trigger
from interpreter.runtime.values import Function, Value, name_of, phrase

_ALREADY_WALKED = Refusal(None, None, phrase(N_("this tree is already being walked")))
_FREE_PASSES = 500  # of the loops in a rare rule
_MOST_REPLACEMENTS = 10  # tested in one function; it calls another for the rest


def link(v: Emitter) -> None:
    """Gives the unit a function for each rule. None is compiled yet."""
    unit, ruleset = v.unit, v.ruleset
    for rule in ruleset.all(symbols.Routine):
        unit.functions[rule] = v.function(rule.node.name.span, rule.parameters, partial(_called, rule))
        if isinstance(rule.node, nodes.Choice):
            unit.rankings[rule] = v.function(
                rule.node.name.span, rule.parameters, partial(_ranking, rule.node)
            )
    if ruleset.game:
        unit.game = body(v, ruleset.game)
        if unit.ending:
            unit.game = _through(v, unit.ending.play, unit.game, ruleset.game.span)
        if ruleset.claims:
            unit.game = _through(v, _then_claims, unit.game, ruleset.game.span)
    if ruleset.position:
        unit.position = body(v, ruleset.position)
        if unit.ending:
            unit.position = _through(v, unit.ending.position, unit.position, ruleset.position.span)
    if unit.ending and ruleset.ending:
        unit.ending.block = body(v, ruleset.ending)
    unit.events += [_reportable(v, rule) for rule in ruleset.all(symbols.Routine, "event")]
    unit.triggers.all += [_trigger(v, trigger) for trigger in ruleset.triggers]
    if ruleset.triggers:
        unit.triggers.next_due = v.function(ruleset.triggers[0].node.condition.span, (), _next_due)


def _then_claims(m: Machine, game: Rules) -> bool:
    game(m)
    if m.check_claims:
        m.check_claims(m)
    return True


def _through(
    v: Emitter, runner: Rules, rules: Function, span: Span, parameters: Sequence[symbols.Local] = ()
) -> Function:
    """A function that hands the rules to the `runner`, such as a method of `Ending`."""

    def write(v: Emitter) -> None:
        v.out.return_(v.out.call(runner, v.m, v.code_of(rules), *v.arguments))

    return v.function(span, parameters, write)


def _interruption(
    v: Emitter, rules: Function, span: Span, parameters: Sequence[symbols.Local] = ()
) -> Function:
    ending = v.ruleset.ending and v.unit.ending
    return _through(v, ending.interruption, rules, span, parameters) if ending else rules


def body(v: Emitter, node: nodes.Game | nodes.Ending | nodes.Position | nodes.Test) -> Function:
    def write(v: Emitter) -> None:
        v.inside = type(node).__name__.lower()
        is_played = isinstance(node, nodes.Game | nodes.Ending)
        v.free_passes = _FREE_PASSES if is_played and v.unit.call_graph.is_rare(node) else 0
        with _counted(v, node.span, 0) if is_played else nullcontext():
            _statements(v, node.body)

    return v.function(node.span, (), write)


def _reportable(v: Emitter, rule: symbols.Routine) -> Reportable:
    return Reportable(
        rule,
        tuple(domains.of_type(parameter.type, v.unit.cards) for parameter in rule.parameters),
        _interruption(v, v.unit.functions[rule], rule.node.name.span, rule.parameters),
        rule.marked("shared"),
        v.expression(rule.condition) if rule.condition else None,
        v.expression(rule.node.assume, rule.parameters) if rule.node.assume else None,
        defaults(v, rule),
    )


def defaults(v: Emitter, rule: symbols.Routine) -> Callable[[int], Value]:
    """Gives the default of the parameter at a position."""
    return cache(lambda position: v.expression(rule.defaults[position]).run(v.unit.scratch_machine()))


def _trigger(v: Emitter, trigger: symbols.Trigger) -> Trigger:
    node, span = trigger.node, trigger.node.condition.span

    def write(v: Emitter) -> None:
        v.count(trigger)
        with _counted(v, span, v.unit.analysis.cost(node)):
            _statements(v, node.body)

    condition, block = v.expression(_condition(trigger)), _interruption(v, v.function(span, (), write), span)
    return Trigger(node, "shared" in node.marks, v.unit.slots[trigger], condition, block)


def _next_due(v: Emitter) -> None:
    """Writes `Triggers.next_due`."""
    out, due = v.out, v.out.new(None)
    for declared, trigger in zip(v.ruleset.triggers, v.unit.triggers.all, strict=True):
        with v.for_each_seat(trigger.shared):
            held = out.new(v.slot(declared))
            # A later condition that has turned to no is noted now: the body may turn it back to yes.
            matters = out.logic(
                "and", out.compare(held, "is not", SPENT), out.logic("or", held, out.is_none(due))
            )
            with out.when(matters):
                v.charge(1)
                holds = out.keep(v.value(_condition(declared)))
                out.assign(v.slot(declared), holds)
                with out.when(out.logic("and", holds, out.negation(held))):
                    out.assign(due, out.tuple_([out.lift(trigger), v.machine("state")]))
    out.return_(due)


def _condition(trigger: symbols.Trigger) -> nodes.Expr:
    return nodes.Logic(trigger.node.condition.span, "and", tuple(trigger.conditions))


def _statements(v: Emitter, block: nodes.Block) -> None:
    v.out.block += v.block(block)
    v.out.return_(True)


@contextmanager
def _counted(v: Emitter, span: Span, steps: int) -> Iterator[None]:
    """Holds a rule to the limits on steps and on depth."""
    out, depth = v.out, v.machine("depth")
    v.charge(steps)
    out.update(depth, "+", 1)
    is_spent = out.logic("or", out.compare(v.machine("steps"), "<", 0), out.compare(depth, ">", limits.DEPTH))
    out.raise_if(is_spent, Machine.exhausted, v.m, span)
    with out.on_exit(lambda _: out.update(depth, "-", 1)):
        yield


def _called(rule: symbols.Routine, v: Emitter) -> None:
    v.free_passes = _FREE_PASSES if v.unit.call_graph.is_rare(rule) else 0
    whole_rule(rule, v)


def _ranking(choice: nodes.Choice, v: Emitter) -> None:
    with _counted(v, choice.name.span, v.analysis.cost(choice)):
        v.out.return_(choices.ranking(v, choice))


def whole_rule(rule: symbols.Routine, v: Emitter) -> None:
    replacements = [hook for hook in rule.hooks if hook.node.kind == "replace"]
    if slot := v.unit.slots.get((rule, "fixed")):
        fixed = v.out.new(v.out.call(fixed_values.take, v.m, slot, v.out.tuple_(v.arguments)))
        with v.out.when(fixed):
            v.out.return_(v.out.item(fixed, 0))
    if not rule.is_action:
        _replaced(rule, replacements, v)
        return
    if rule.kind == "tree" and v.unit.has_outlines:
        _handed_over(v, rule)
    with _announced(v, rule), _hooked(v, rule), _walked_once(v, rule):
        if rule.hooks:  # the body may assign its parameters, which `after` must not see
            v.out.return_(v.invoke(_version(v, rule, replacements), *v.arguments))
        else:
            _own_body(v, rule)


def _handed_over(v: Emitter, tree: symbols.Routine) -> None:
    """During an outline the tree is noted and not walked, since it gets a list of its own."""
    out, hand_over = v.out, v.machine("hand_over")
    with out.when(out.logic("and", hand_over, out.negation(v.slot(tree)))):
        title = out.keep(v.value(tree.node.label) if tree.node.label else out.lift(name_of(tree)))
        function, arguments = v.unit.functions[tree], out.tuple_(v.arguments)
        happened = out.new(out.method(v.m, "hand_over", tree, function, arguments, title))
        with out.when(out.compare(happened, "is not", None)):
            out.return_(happened)


def _version(v: Emitter, rule: symbols.Routine, replacements: Sequence[symbols.Hook]) -> Function:
    """The rule as these replacements leave it."""
    return v.function(rule.node.name.span, rule.parameters, partial(_replaced, rule, replacements))


def _replaced(rule: symbols.Routine, replacements: Sequence[symbols.Hook], v: Emitter) -> None:
    """The last replacement whose module is on takes the rule's place."""
    earlier = list(replacements)
    for hook in reversed(replacements[-_MOST_REPLACEMENTS:]):
        earlier = earlier[:-1]
        with v.out.when(_is_on(v, hook)):
            v.out.return_(_hook(v, rule, hook, _version(v, rule, earlier)))
    if earlier:
        v.out.return_(v.invoke(_version(v, rule, earlier), *v.arguments))
    else:
        _own_body(v, rule)


def _own_body(v: Emitter, rule: symbols.Routine) -> None:
    node = rule.node
    graph, steps = v.unit.call_graph, v.analysis.cost(node)
    if graph.counts_steps(rule) and not (graph.checks_limits(rule) or v.free_passes):
        v.charge(steps)
    with _counted(v, node.name.span, steps) if graph.checks_limits(rule) else nullcontext():
        if isinstance(node, nodes.Define):
            v.out.return_(v.value(node.value))
        elif isinstance(node, nodes.Question):
            questions.question(v, rule, node)
        elif isinstance(node, nodes.Choice):
            (choices.decision if node.then else choices.winner_of)(v, rule, node)
        else:
            v.inside = rule.kind
            _statements(v, node.body)


def _is_on(v: Emitter, hook: symbols.Hook) -> Code:
    condition = hook.module.node.condition
    return v.value(condition) if condition else v.out.lift(True)


def _hook(caller: Emitter, rule: symbols.Routine, hook: symbols.Hook, usual: Function | None = None) -> Code:
    node, span = hook.node, hook.node.target.span

    def write(v: Emitter) -> None:
        v.usual = usual
        with _counted(v, span, v.analysis.cost(node)):
            v.count(hook)
            if isinstance(node.body, tuple):
                _statements(v, node.body)
            else:
                v.out.return_(v.value(node.body))

    return caller.invoke(caller.function(span, rule.parameters, write), *caller.arguments)


@contextmanager
def _announced(v: Emitter, rule: symbols.Routine) -> Iterator[None]:
    """The events and the counters around an action."""
    out = v.out
    # A listener that joins part-way through must not get a result without its try.
    had_listener = out.new(v.machine("listener")) if v.unit.emits_events else out.lift(False)

    def begin(label: Code, help: Code) -> None:
        out.run(out.call(actions.begin, v.m, rule, out.tuple_(v.arguments), label, help))

    def end(happened: Code) -> None:
        with out.when(happened):
            v.count((rule, "happened"))
        with out.when(had_listener):
            out.run(out.call(actions.end, v.m, rule, happened))

    v.if_listener([rule.node.label, rule.node.help], begin)
    v.count(rule)
    with _closed(v, end) if v.unit.closes_actions else nullcontext(), out.on_exit(end):
        yield


def _closed(v: Emitter, end: Callable[[Code], None]) -> AbstractContextManager[None]:
    """An action that is stopped by `end game` has happened."""
    out, acting = v.out, v.out.new(v.machine("acting"))

    def close() -> None:
        out.assign(v.machine("acting"), acting)
        end(out.lift(True))

    return out.on_error(GameOver, close)


@contextmanager
def _hooked(v: Emitter, rule: symbols.Routine) -> Iterator[None]:
    out = v.out

    def run_hooks(kind: str) -> None:
        for hook in rule.hooks:
            if hook.node.kind == kind:
                with out.when(_is_on(v, hook)):
                    out.run(_hook(v, rule, hook))
                    out.assign(v.machine("reason"), None)

    def after(happened: Code) -> None:
        with out.when(happened):
            run_hooks("after")

    run_hooks("before")
    with out.on_exit(after):
        yield


@contextmanager
def _walked_once(v: Emitter, rule: symbols.Routine) -> Iterator[None]:
    """A tree is not available from inside itself."""
    if rule.kind != "tree":
        yield
        return
    out, is_walked = v.out, v.slot(rule)
    with out.when(is_walked):
        out.assign(v.machine("reason"), _ALREADY_WALKED)
        out.return_(False)
    out.assign(is_walked, True)
    with out.on_exit(lambda _: out.assign(is_walked, False)):
        yield
