"""Writes calls of rules, and conditional activation: actions and chains that are run, or kept as values."""

from functools import partial

from dsl.analysis.kinds import LEAVES_RULE, LOOPS, that
from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from interpreter.codegen import guards, routines
from interpreter.codegen.analysis import SHORT_LIST
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import actions, errors
from interpreter.runtime.values import Function

_LARGEST_INLINED = 120  # nodes of one rule


def callee(v: Emitter, expr: Expr) -> Function | None:
    """The rule that this calls."""
    symbol = v.ruleset.callee(expr)
    if isinstance(symbol, symbols.BuiltIn):
        return v.unit.game if symbol.name == "game" else None
    return v.usual if isinstance(symbol, symbols.Usual) else v.unit.functions.get(symbol)


def _names_an_action(v: Emitter, expr: Expr) -> bool:
    symbol = v.ruleset.callee(expr)
    rule = symbol.routine if isinstance(symbol, symbols.Usual) else symbol
    return rule.is_action if isinstance(rule, symbols.Routine) else callee(v, expr) is not None


def value_of(v: Emitter, call: Expr, callee: Function) -> Code:
    """What naming a rule gives: an action to run later, or else the rule's value."""
    rule = v.ruleset.callee(call)
    if _names_an_action(v, call):
        return _action_value(v, call, callee)
    if isinstance(rule, symbols.Routine) and rule.kind == "define":
        if v.unit.is_filled and (fixed := v.unit.fixed_value(rule)):
            return v.out.lift(fixed[0])
        if rule in v.unit.caches:
            return _cached(v, rule, callee, v.given_arguments(call))
    return _called(v, rule, callee, v.given_arguments(call))


def _cached(v: Emitter, define: symbols.Routine, callee: Function, arguments: list[Code]) -> Code:
    """Its slot holds the value, or one for each set of arguments, until something that it reads changes."""
    out, slot, arguments = v.out, v.slot(define), list(map(v.out.keep, arguments))
    pairs = zip(define.parameters, arguments, strict=True)
    lengths = [out.call(len, code) for each, code in pairs if isinstance(each.type, types.List)]
    short = [out.compare(each, "<=", SHORT_LIST) for each in lengths]
    is_quick = out.logic("and", *short) if short else out.lift(True)  # to look up
    if arguments:
        with out.when(out.is_none(slot)):
            out.assign(slot, out.empty_dict())
        key = out.keep(out.tuple_(arguments)) if arguments[1:] else arguments[0]
        found = out.new(out.either(is_quick, out.method(slot, "get", key), None))
        slot = out.item(slot, key)
    else:
        found = out.new(slot)
    is_heard = [v.machine("listener")] if define in v.unit.explained else []
    with out.when(out.logic("or", out.is_none(found), *is_heard)):
        out.assign(found, v.invoke(callee, *arguments))
        with out.when(is_quick):
            out.assign(slot, found)
    return found


def _called(v: Emitter, rule: symbols.Symbol | None, callee: Function, arguments: list[Code]) -> Code:
    """A call costs Python more than most rules do, so a small rule is written out in its place."""
    if not (isinstance(rule, symbols.Routine) and _can_inline(v, rule)):
        return v.invoke(callee, *arguments)
    v.room -= v.analysis.size(rule.node)
    pairs = zip(rule.parameters, arguments, strict=True)
    outer = v.locals, v.arguments, v.on_a_card, v.inside
    v.locals = {
        each: (v.out.new if v.analysis.is_assigned(each) else v.out.keep)(code) for each, code in pairs
    }
    v.arguments, v.on_a_card, v.inside = list(v.locals.values()), False, ""
    code = v.out.inline(partial(routines.whole_rule, rule, v))
    v.locals, v.arguments, v.on_a_card, v.inside = outer
    return code


def _can_inline(v: Emitter, rule: symbols.Routine) -> bool:
    node, is_small = rule.node, v.analysis.size(rule.node) <= min(v.room, _LARGEST_INLINED)
    if v.seen or rule.hooks or not is_small or v.unit.call_graph.checks_limits(rule) or v.out.is_deep:
        return False
    if rule.is_action and v.unit.closes_actions:
        return False
    if v.unit.emits_events:  # with its events, only a define is still small
        return rule.kind == "define"
    loops = nodes.walk(node).of(*LOOPS)
    return not any(nodes.walk(*loops).of(*that(LEAVES_RULE)))


def performed(v: Emitter, expr: Expr) -> Code:
    """Runs the action now, and gives whether it happened."""
    out, function = v.out, callee(v, expr)
    if function and _names_an_action(v, expr):
        return _called(v, v.ruleset.callee(expr), function, v.given_arguments(expr))
    if not isinstance(expr, nodes.Chain):
        action = out.keep(v.value(expr, checked=False))
        out.raise_if(out.is_none(action), errors.is_none, expr.span)
        if v.unit.emits_events:
            out.run(out.call(actions.point_at_row, v.m, action, expr.span))
        return out.method(out.attribute(action, "function"), "run", v.m)
    links = v.each(expr.links, partial(_link, v))
    if expr.operator == "or else":
        return out.short_circuit("or", links)
    if expr.operator == "and also":
        return out.call(any, out.tuple_(out.in_order(links)))
    happened = out.keep(out.short_circuit("and", links[:1]))
    with out.when(happened):
        out.run(out.short_circuit("and", links[1:]))
    return happened


def _link(v: Emitter, expr: Expr) -> Code:
    v.count(expr)
    return performed(v, expr)


def later(v: Emitter, action: Expr) -> Function:
    """A function that performs the action, working out its arguments then. It takes the locals in scope."""
    usual, parameters = v.usual, len(v.arguments)

    def write(inner: Emitter) -> None:
        inner.usual, inner.arguments = usual, inner.arguments[:parameters]
        inner.out.return_(performed(inner, action))

    return v.function(action.span, list(v.locals), write)


def _action_value(v: Emitter, expr: Expr, callee: Function) -> Code:
    out, rule = v.out, v.ruleset.callee(expr)
    given = list(filter(None, v.ruleset.arguments.get(expr, ())))
    if v.on_a_card and given:
        is_fixed = all(_is_literal(v, part) for part in nodes.walk(*given) if isinstance(part, Expr))
        shown = out.tuple_(v.given_arguments(expr)) if is_fixed else None
        return out.fold(
            actions.deferred, expr, rule, later(v, expr), out.tuple_(list(v.locals.values())), shown
        )
    action = out.fold(actions.action, expr, rule, callee, out.tuple_(v.given_arguments(expr)))
    nests = any(types.innermost(v.ruleset.types[argument]) is types.ACTION for argument in given)
    return guards.sized(v, action, "chain of actions", expr.span) if nests else action


def _is_literal(v: Emitter, expr: Expr) -> bool:
    if isinstance(expr, nodes.Name):
        return isinstance(v.ruleset.meanings.get(expr), symbols.Member | symbols.Local)
    return isinstance(
        expr, nodes.Number | nodes.YesNo | nodes.Nothing | nodes.Text | nodes.List | nodes.Negate
    )
