"""Compiles whole rules, with what modules add to them."""

from dsl import limits, nodes, symbols
from interpreter import domains
from interpreter.compile import ladders
from interpreter.compile.asking import asker
from interpreter.compile.base import cost
from interpreter.compile.linkage import Link, Linkage
from interpreter.compile.statements import StatementCompiler
from interpreter.errors import out_of_steps, play_error, too_deep
from interpreter.machine import Code, Frame, Machine
from interpreter.prompts import Reportable
from interpreter.triggers import Trigger
from interpreter.values import Value


def compile_all(linkage: Linkage) -> None:
    ruleset = linkage.ruleset
    for rule in ruleset.all(symbols.Routine):
        linkage.links[rule].run = _routine(linkage, rule)
        if rule.kind == "event":
            linkage.events.append(_reportable(linkage, rule))
    for trigger in ruleset.triggers:
        compiler = StatementCompiler(linkage)
        both = nodes.Logic(trigger.node.span, "and", tuple(trigger.conditions))
        condition = compiler.value(both if len(both.operands) > 1 else trigger.node.condition)
        body = _counted(
            compiler.block(trigger.node.body), compiler, trigger.node.condition, cost(trigger.node)
        )
        body = linkage.probes.entered(trigger, body)
        linkage.triggers.all.append(
            Trigger(trigger.node, linkage.slot(trigger), compiler.framed(condition), body)
        )
    assert ruleset.game
    compiler = StatementCompiler(linkage)
    game = _counted(compiler.block(ruleset.game.body), compiler, ruleset.game, 0)
    linkage.links[ruleset.game].run = lambda m, f: game(m, f) is None


def standalone(linkage: Linkage, expr: nodes.Expr | None, parameters: tuple[symbols.Local, ...] = ()) -> Code:
    """An expression outside any body. Its code takes the arguments, not a whole frame."""
    compiler = StatementCompiler(linkage, parameters)
    code = compiler.optional(expr)
    return _counted(code, compiler, expr, 0) if expr else code


def _reportable(linkage: Linkage, rule: symbols.Routine) -> Reportable:
    return Reportable(
        rule,
        tuple(domains.of_type(parameter.type, linkage.cards) for parameter in rule.parameters),
        linkage.links[rule].run,
        standalone(linkage, rule.condition) if rule.condition else None,
        standalone(linkage, rule.node.assume, rule.parameters) if rule.node.assume else None,
    )


def _routine(linkage: Linkage, rule: symbols.Routine) -> Code:
    compiler = StatementCompiler(linkage, rule.parameters)
    run = _counted(_own_body(compiler, rule), compiler, rule.node.name, cost(rule.node))
    for hook in rule.hooks:
        if hook.node.kind == "replace":
            run = _replaced(linkage, rule, hook, run)
    if not rule.is_action:
        return run
    if rule.kind == "tree":
        run = _walked_once(run, linkage.slot(rule))
    if any(hook.node.kind != "replace" for hook in rule.hooks):
        run = _hooked(linkage, rule, run)
    return _announced(linkage, rule, linkage.probes.action(rule, run))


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


def _counted(body: Code, compiler: StatementCompiler, place: nodes.Node, steps: int) -> Code:
    """Gives the body its frame, and holds it to the limits on steps and depth."""
    padding, span = compiler.padding, place.span

    def run(m: Machine, arguments: Frame) -> Value:
        m.steps -= steps
        m.depth += 1
        if m.steps < 0 or m.depth > limits.DEPTH:
            raise out_of_steps(span) if m.steps < 0 else too_deep(span)
        try:
            result = body(m, arguments + padding)
        except RecursionError:
            raise too_deep(span) from None
        m.depth -= 1
        return result

    return run


def _hook(
    linkage: Linkage, rule: symbols.Routine, hook: symbols.Hook, usual: Code | None
) -> tuple[Code, Code]:
    """Whether the hook's module is on, and its body."""
    compiler = StatementCompiler(linkage, rule.parameters)
    if usual:
        compiler.usual = Link()
        compiler.usual.run = (lambda m, f: usual(m, f) is not False) if rule.is_action else usual
    body = hook.node.body
    code = compiler.block(body) if isinstance(body, tuple) else compiler.value(body)
    condition = hook.module.node.condition
    is_on = standalone(linkage, condition) if condition else lambda m, f: True
    return is_on, _counted(linkage.probes.entered(hook, code), compiler, hook.node.target, cost(hook.node))


def _replaced(linkage: Linkage, rule: symbols.Routine, hook: symbols.Hook, usual: Code) -> Code:
    is_on, replacement = _hook(linkage, rule, hook, usual)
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


def _hooked(linkage: Linkage, rule: symbols.Routine, action: Code) -> Code:
    before, after = (
        [_hook(linkage, rule, hook, None) for hook in rule.hooks if hook.node.kind == kind]
        for kind in ("before", "after")
    )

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
