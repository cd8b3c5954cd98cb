"""Finds the places worth counting, from the rules alone: so every process numbers them alike."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from dsl.analysis.constants import missing_cases, written_key
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Ruleset
from dsl.text.wording import shortened
from interpreter.runtime.probes import Probe

Sites = Iterator[tuple[Hashable, Probe]]


def sites_of(ruleset: Ruleset) -> dict[Hashable, Probe]:
    """In the order of the files. A key is what the compiler names the place by."""
    return dict(sorted(_all(ruleset), key=lambda site: (site[1].span.source.name, site[1].span.start)))


def _all(ruleset: Ruleset) -> Sites:
    for symbol in ruleset.names.values():
        if isinstance(symbol, symbols.Routine):
            yield from _routine(ruleset, symbol)
        elif isinstance(symbol, symbols.Data):
            yield from _data(ruleset, symbol)
        elif isinstance(symbol, symbols.Var | symbols.TypeName):
            yield from _inside(ruleset, symbol.name, symbol.node)
    for trigger in ruleset.triggers:
        words = f"when {shortened(trigger.node.condition.span.text)}"
        yield trigger, Probe("trigger", trigger.node.span, words, f"`{words}`")
        yield from _inside(ruleset, words, trigger.node)
    assert ruleset.game
    yield from _inside(ruleset, "game", ruleset.game)
    if ruleset.ending:
        yield from _inside(ruleset, "ending", ruleset.ending)


def _routine(ruleset: Ruleset, rule: symbols.Routine) -> Sites:
    node, name, span = rule.node, rule.name, rule.node.name.span
    if rule.is_action:
        yield rule, Probe("action", span, name, rule.label)
        yield (rule, "happened"), Probe("happened", span, name, rule.label)
    if isinstance(node, nodes.Question):
        yield (node.name, "asked"), Probe("question", span, name, rule.label)
    if isinstance(node, nodes.Choice):
        if node.tie and node.tie.question:
            yield (node.tie, "asked"), Probe("question", node.tie.span, name, node.tie.question.plain)
        if node.then and any(criterion.kind == "where" for criterion in node.criteria):
            yield (node.name, "asked"), Probe("question", span, name, f"{rule.label}: can it?")
            yield (node, True), Probe("branch", span, name, "the decision is carried out")
            yield (node, False), Probe("branch", span, name, "the decision cannot be carried out")
    yield from _leaves(name, node) if rule.kind == "tree" else ()
    yield from _inside(ruleset, name, node, branches=rule.kind != "tree")
    for hook in rule.hooks:
        words = f"{hook.node.kind} {name}"
        yield hook, Probe("hook", hook.node.span, hook.module.name, f"`{words}`")
        yield from _inside(ruleset, words, hook.node)


def _leaves(owner: str, tree: nodes.Node) -> Sites:
    """They stand for the tree's branches too."""
    for node in nodes.walk(tree):
        if isinstance(node, nodes.Perform | nodes.Fail):
            yield node, Probe("leaf", node.span, owner, _code(node))


def _data(ruleset: Ruleset, data: symbols.Data) -> Sites:
    if isinstance(data.node.content, nodes.Rows):
        yield from _inside(ruleset, data.name, *data.node.content.columns)
    is_played = _is_played(ruleset, data.record)
    labels = data.key.type.labels if isinstance(data.key.type, types.Enum) else {}
    for row in data.rows:
        key = written_key(data.key_of(row))
        owner = data.name if key is None else f"{data.name}[{key}]"
        if data.kind == "cards" and is_played:
            label = f"card {labels.get(str(key), key)}"
            yield (data, key), Probe("card", row.span, data.name, label)
            yield (data, key, "action"), Probe("card action", row.span, data.name, label)
        elif data.kind == "track":
            yield (data, key), Probe("row", row.span, data.name, f"step {key}")
        yield from _inside(ruleset, owner, *filter(None, ruleset.arguments[row]))


def _is_played(ruleset: Ruleset, card: types.Record) -> bool:
    """Cards that are never drawn and hold no action, such as a map's, have no way to come up."""
    if any(types.innermost(field.type) is types.ACTION for field in card.fields.values()):
        return True
    return any(isinstance(expr, nodes.Draw) and type is card for expr, type in ruleset.types.items())


def _inside(ruleset: Ruleset, owner: str, *roots: nodes.Node, branches: bool = True) -> Sites:
    for node in nodes.walk(*roots):
        if isinstance(node, nodes.Chain) and not ruleset.is_fallback(node):
            yield from _links(owner, node)
        elif branches:
            for site, place, label in _branches(ruleset, node):
                yield site, Probe("branch", place.span, owner, label)


def _links(owner: str, chain: nodes.Chain) -> Sites:
    for before, link in pairwise(chain.links):
        if chain.operator == "or else":
            yield link, Probe("fallback", link.span, owner, f"{_code(link)} in place of {_code(before)}")
        elif chain.operator == "and if so":
            yield link, Probe("branch", link.span, owner, f"{_code(link)} after {_code(before)}")


def _branches(ruleset: Ruleset, node: nodes.Node) -> Iterator[tuple[Hashable, nodes.Node, str]]:
    if isinstance(node, nodes.If):
        for branch in node.branches:
            yield (branch.condition, True), branch.condition, f"{_code(branch.condition)} holds"
        last = node.branches[-1].condition
        yield (last, False), node.otherwise[0] if node.otherwise else last, f"{_code(last)} does not hold"
    elif isinstance(node, nodes.Require):
        yield (node, True), node, f"the requirement {_code(node.condition)} is met"
        yield (node, False), node, f"the requirement {_code(node.condition)} is not met"
    elif isinstance(node, nodes.Match):
        subject = _code(node.subject)
        for case in node.cases:
            yield case, case, f"{subject} is {' or '.join(map(_code, case.values))}"
        if node.otherwise or missing_cases(ruleset, node):
            yield (node, "else"), node.otherwise[0] if node.otherwise else node, f"{subject} fits no case"


def _code(node: nodes.Node) -> str:
    return f"`{shortened(node.span.text)}`"
