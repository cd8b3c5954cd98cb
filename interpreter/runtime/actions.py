"""Actions as values, the chains that join them, and the events around an action that runs."""

from dsl.model import messages, nodes, symbols
from dsl.source import Span
from interpreter.runtime import events
from interpreter.runtime.machine import Machine
from interpreter.runtime.probes import Probes
from interpreter.runtime.values import Action, Function, Value, Words, computed, name_of, shown

_LONGEST_ARGUMENT = 200


def action(
    node: nodes.Expr, rule: symbols.Symbol, function: Function, arguments: tuple[Value, ...]
) -> Action:
    return Action(_bound(function, arguments), _title(node, rule, arguments), arguments, (), node, rule)


def deferred(
    node: nodes.Expr,
    rule: symbols.Symbol,
    function: Function,
    captured: tuple[Value, ...],
    arguments: tuple[Value, ...] | None,
) -> Action:
    """An action on a card, whose `function` works its arguments out each time. Fixed ones can be shown."""
    title = node.span.text if arguments is None else _title(node, rule, arguments)
    return Action(_bound(function, captured), title, arguments or (), (), node, rule)


def _bound(function: Function, arguments: tuple[Value, ...]) -> Function:
    return Function(lambda m: function.run(m, *arguments)) if arguments else function


def _title(node: nodes.Expr, rule: symbols.Symbol, arguments: tuple[Value, ...]) -> Words:
    if not isinstance(rule, symbols.Routine):
        return node.span.text
    title = computed(_labelled, rule, arguments)
    # Its words are worked out now: later, actions inside actions could overflow Python's stack.
    title.length = len(title.original)
    return title


def _labelled(rule: symbols.Routine, arguments: tuple[Value, ...]) -> str:
    """The action's label with its arguments, found without running anything."""
    parts = messages.parts(rule.node.label) if rule.node.label else (rule.label,)
    pairs = zip(rule.parameters, arguments, strict=True)
    words = {each.name: shown(value, each.type)[:_LONGEST_ARGUMENT] for each, value in pairs}
    named = {part.span.text for part in parts if not isinstance(part, str)}
    label = "".join(part if isinstance(part, str) else words.get(part.span.text, "…") for part in parts)
    others = [text for name, text in words.items() if name not in named]
    return f"{label} ({', '.join(others)})" if others else label


def fixed_chain(node: nodes.Chain, function: Function, links: tuple[Action, ...]) -> Action:
    return Action(function, node.operator, (), links, node)


def chain(node: nodes.Chain, probes: Probes, links: tuple[Action, ...]) -> Action:
    """A chain whose links are known only in play."""
    counted = [probes.counting(site, link) for site, link in zip(node.links, links, strict=True)]

    def run(m: Machine) -> bool:
        outcomes = (link.function.run(m) for link in counted)
        if node.operator == "and if so":
            happened: bool = next(outcomes)
            if happened:
                all(outcomes)  # runs the others until one is not available
            return happened
        return any(outcomes if node.operator == "or else" else list(outcomes))

    return Action(Function(run), node.operator, (), links, node)


def point_at_row(m: Machine, action: Action, span: Span) -> None:
    if m.listener and action.printed:
        m.emit(events.Row, span, m.acting, action.printed)


def begin(
    m: Machine, rule: symbols.Routine, arguments: tuple[Value, ...], label: Words | None, help: Words | None
) -> None:
    for argument in arguments:
        m.logged(argument)
    m.emit(events.Try, rule.node.name.span, m.acting, rule, arguments, label or name_of(rule), help)
    m.reason = None


def end(m: Machine, rule: symbols.Routine, done: bool) -> None:
    m.emit(events.Result, rule.node.name.span, m.acting, rule, done, None if done else m.reason)
    m.reason, m.refused = None, m.reason
