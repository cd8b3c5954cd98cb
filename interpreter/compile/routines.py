"""Compiles whole rules, with what modules add to them."""

from collections.abc import Callable
from functools import partial

from dsl import limits, nodes, symbols
from interpreter import domains
from interpreter.compile import ladders
from interpreter.compile.asking import asker
from interpreter.compile.linkage import Link, Linkage
from interpreter.compile.shapes import constant, is_constant, value_of
from interpreter.compile.silent import SilentCompiler
from interpreter.compile.statements import StatementCompiler
from interpreter.errors import out_of_steps, play_error, too_deep
from interpreter.machine import Code, Frame, Machine
from interpreter.prompts import Reportable
from interpreter.triggers import Trigger
from interpreter.values import Value


def compile_all(linkage: Linkage) -> None:
    """Each rule is compiled when it is first run: a game uses only some of a large ruleset."""
    ruleset = linkage.ruleset
    for rule in ruleset.all(symbols.Routine):
        _on_first_run(linkage.links[rule], partial(_routine, linkage, rule))
        if rule.kind == "tree":
            linkage.slot(rule)
    _on_first_run(linkage.links[ruleset.game], partial(_game, linkage))
    events = [_reportable(linkage, rule) for rule in ruleset.all(symbols.Routine, "event")]
    linkage.events[:] = [event for event in events if not _is_never(event.offered)]
    triggers = [_trigger(linkage, trigger) for trigger in ruleset.triggers]
    linkage.triggers.all[:] = [trigger for trigger in triggers if not _is_never(trigger.condition)]


def _on_first_run(link: Link, compile: Callable[[], Code]) -> None:
    def run(m: Machine, f: Frame) -> Value:
        link.run = compile()
        return link.run(m, f)

    link.run = run


def _compiler(linkage: Linkage, parameters: tuple[symbols.Local, ...] = ()) -> StatementCompiler:
    if linkage.specialisation:
        return SilentCompiler(linkage, linkage.specialisation, parameters)
    return StatementCompiler(linkage, parameters)


def _is_never(condition: Code | None) -> bool:
    return condition is not None and is_constant(condition) and not value_of(condition)


def _game(linkage: Linkage) -> Code:
    game, compiler = linkage.ruleset.game, _compiler(linkage)
    assert game
    run = _counted(compiler.block(game.body), compiler, game, 0)
    return lambda m, f: run(m, f) is None


def _trigger(linkage: Linkage, trigger: symbols.Trigger) -> Trigger:
    node, conditions = trigger.node, trigger.conditions
    both = nodes.Logic(node.span, "and", tuple(conditions)) if conditions[1:] else node.condition
    tester, compiler = _compiler(linkage), _compiler(linkage)
    condition = tester.value(both)
    body = _counted(compiler.block(node.body), compiler, node.condition, compiler.charge(node))
    condition = tester.framed(condition) if tester.padding else condition
    return Trigger(node, linkage.slot(trigger), condition, linkage.probes.entered(trigger, body))


def standalone(linkage: Linkage, expr: nodes.Expr | None, parameters: tuple[symbols.Local, ...] = ()) -> Code:
    """An expression outside any body. Its code takes the arguments, not a whole frame."""
    compiler = _compiler(linkage, parameters)
    code = compiler.optional(expr)
    if is_constant(code) or not (expr and compiler.padding):
        return code
    return _counted(code, compiler, expr, 0)


def _reportable(linkage: Linkage, rule: symbols.Routine) -> Reportable:
    link = linkage.links[rule]
    return Reportable(
        rule,
        tuple(domains.of_type(parameter.type, linkage.cards) for parameter in rule.parameters),
        lambda m, f: link.run(m, f),
        standalone(linkage, rule.condition) if rule.condition else None,
        standalone(linkage, rule.node.assume, rule.parameters) if rule.node.assume else None,
    )


def _routine(linkage: Linkage, rule: symbols.Routine) -> Code:
    compiler = _compiler(linkage, rule.parameters)
    run = _counted(
        _own_body(compiler, rule), compiler, rule.node.name, compiler.charge(rule.node), rule.is_action
    )
    hooks = [(hook, is_on) for hook in rule.hooks if not _is_never(is_on := _is_on(linkage, hook))]
    for hook, is_on in hooks:
        if hook.node.kind == "replace":
            run = _replaced(is_on, _hook(linkage, rule, hook, run), run)
    if not rule.is_action:
        is_remembered = linkage.specialisation and rule in linkage.specialisation.remembered
        return _remembered(run, linkage.slot(rule), rule) if is_remembered else run
    if rule.kind == "tree":
        run = _walked_once(run, linkage.slot(rule))
    before, after = (
        [(is_on, _hook(linkage, rule, hook, None)) for hook, is_on in hooks if hook.node.kind == kind]
        for kind in ("before", "after")
    )
    run = linkage.probes.action(rule, _hooked(before, run, after) if before or after else run)
    return run if linkage.specialisation else _announced(linkage, rule, run)


def _remembered(work_out: Code, slot: int, define: symbols.Routine) -> Code:
    def run(m: Machine, f: Frame) -> Value:
        value = m.state[slot] = work_out(m, f)
        return value

    def run_with_arguments(m: Machine, f: Frame) -> Value:
        known, key = m.state[slot], tuple(f)
        if known is None:
            known = m.state[slot] = {}
        if key not in known:
            known[key] = work_out(m, f)
        return known[key]

    return run_with_arguments if define.parameters else run


def _own_body(compiler: StatementCompiler, rule: symbols.Routine) -> Code:
    node = rule.node
    if isinstance(node, nodes.Define):
        return compiler.value(node.value)
    if isinstance(node, nodes.Question):
        return _question(compiler, rule, node)
    if isinstance(node, nodes.Ladder):
        return (ladders.compile_decision if node.then else ladders.compile_choice)(compiler, rule, node)
    compiler.in_tree = rule.kind == "tree"
    return compiler.block(node.body)


def _question(compiler: StatementCompiler, rule: symbols.Routine, node: nodes.Question) -> Code:
    assume = compiler.value(node.assume) if node.assume else None
    text, skippable = compiler.optional(node.label), compiler.skippable(node.label)
    if node.among is None:
        ask = asker(compiler, rule, node.name, text, skippable, assume)
        domain = domains.of_type(rule.value_type, compiler.linkage.cards)
        return lambda m, f: ask(m, f, domain)
    among, span = compiler.value(node.among), node.among.span
    latest = compiler.unnamed_local()

    def assume_a_valid_one(m: Machine, f: Frame) -> Value:
        assert assume
        return f[latest].read(f[latest].write(assume(m, f)))

    ask = asker(compiler, rule, node.name, text, skippable, assume_a_valid_one if assume else None)

    def narrowed(m: Machine, f: Frame) -> Value:
        values = among(m, f)
        m.steps -= len(values)
        domain = f[latest] = domains.among(values, rule.value_type)
        if isinstance(domain, domains.Lists) and not values:
            return ()
        if not isinstance(domain, domains.Choices) or len(domain.values) > 1:
            return ask(m, f, domain)
        if not domain.values:
            raise play_error(f"`{rule.name}` has no valid answer", span, "make it `optional`, or check first")
        return domain.values[0]

    return narrowed


def _counted(
    body: Code, compiler: StatementCompiler, place: nodes.Node, steps: int, is_action: bool = False
) -> Code:
    """Gives the body its frame, and holds it to the limits. An action's code gives whether it happened."""
    padding, span, deepest = compiler.padding, place.span, limits.DEPTH

    def run(m: Machine, arguments: Frame) -> Value:
        m.steps -= steps
        m.depth += 1
        if m.steps < 0 or m.depth > deepest:
            raise out_of_steps(span) if m.steps < 0 else too_deep(span)
        try:
            result = body(m, arguments + padding)
        except RecursionError:
            raise too_deep(span) from None
        m.depth -= 1
        return result is not False if is_action else result

    return run


def _is_on(linkage: Linkage, hook: symbols.Hook) -> Code:
    condition = hook.module.node.condition
    return standalone(linkage, condition) if condition else constant(True)


def _hook(linkage: Linkage, rule: symbols.Routine, hook: symbols.Hook, usual: Code | None) -> Code:
    compiler = _compiler(linkage, rule.parameters)
    if usual:
        compiler.usual = Link()
        compiler.usual.run = usual
    body = hook.node.body
    code = compiler.block(body) if isinstance(body, tuple) else compiler.value(body)
    return _counted(
        linkage.probes.entered(hook, code),
        compiler,
        hook.node.target,
        compiler.charge(hook.node),
        rule.is_action,
    )


def _replaced(is_on: Code, replacement: Code, usual: Code) -> Code:
    if is_constant(is_on):
        return replacement
    return lambda m, f: replacement(m, f) if is_on(m, []) else usual(m, f)


def _walked_once(walk: Code, slot: int) -> Code:
    def run(m: Machine, f: Frame) -> Value:
        state = m.state
        if state[slot]:
            m.reason = {"reason": "this tree is already being walked"}
            return False
        state[slot] = True
        result = walk(m, f)
        state[slot] = False
        return result

    return run


def _hooked(before: list[tuple[Code, Code]], action: Code, after: list[tuple[Code, Code]]) -> Code:
    """Each hook comes with whether its module is on."""

    def run(m: Machine, f: Frame) -> bool:
        for is_on, body in before:
            if is_on(m, []):
                body(m, f)
                m.reason = {}
        if action(m, f) is False:
            return False
        for is_on, body in after:
            if is_on(m, []):
                body(m, f)
        return True

    return run


def _announced(linkage: Linkage, rule: symbols.Routine, action: Code) -> Code:
    label = standalone(linkage, rule.node.label, rule.parameters)
    help = standalone(linkage, rule.node.help, rule.parameters)
    name, span = rule.name, rule.node.name.span

    def run(m: Machine, f: Frame) -> bool:
        if not m.listener:
            return action(m, f) is not False
        described = {"label": label(m, f) or rule.label} | ({"help": help(m, f)} if rule.node.help else {})
        m.emit("try", span, m.acting, name=name, args=[m.logged(value) for value in f], **described)
        m.reason = {}
        done = action(m, f) is not False
        m.emit("result", span, m.acting, name=name, done=done, **({} if done else m.reason))
        m.reason, m.refused = {}, m.reason
        return done

    return run
