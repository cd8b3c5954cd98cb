"""Writes an expression of a wanted type."""

import re

from tests.generated import forms
from tests.generated.scope import ITEMS, SMALL, TYPES, Effect

# The words that give a form its effect, the strongest first.
_EFFECTS = (
    (Effect.CHANGES, re.compile(r"\b(do|draw) ")),
    (Effect.CHANCE, re.compile(r"\b(chance|random|shuffled)\(")),
    (Effect.READS, re.compile(r"\b(score|seats?|fleet|deck|discard|hand|pile|road|coins)\b")),
)
_FACE_DOWN = re.compile(r"\b(deck|discard|hand|pile)\b")
_GENERIC = re.compile(r"(list of|optional|some) (.*)")


def expression(scope, type):
    if scope.sometimes(scope.risk) and scope.depth > 0 and (risky := _forms(scope, type, forms.RISKY)):
        return filled(scope.but(depth=scope.depth - 1), scope.pick(*risky))
    if scope.depth <= 0 or scope.sometimes(0.2):
        return _leaf(scope, type)
    inner = scope.but(depth=scope.depth - 1)
    may_try = scope.trials and scope.effect >= (Effect.CHANCE if scope.in_trial else Effect.ASKS)
    if type in TYPES and may_try and scope.sometimes(0.15):
        return trial(inner, type)
    if type in TYPES and scope.sometimes(0.15):
        return scope.pick(_conditional, _conditional, _of_a_seat, _unless_none, _fallback)(inner, type)
    if type.startswith("list of") and scope.sometimes(0.3) and (choices := _rankable(scope, type)):
        return f"ranked({use(inner, scope.pick(*choices))})"
    if type.startswith("list of") and scope.sometimes(0.35):
        return _comprehension(inner, type.removeprefix("list of "))
    if type == "text" and scope.sometimes(0.7):
        return text(inner)
    if type == "action" and scope.sometimes(0.5):
        return _action(inner)
    if scope.sometimes(0.25) and (names := _names(scope, type)):
        return use(inner, scope.pick(*names))
    compounds = _forms(scope, type, forms.COMPOUNDS)
    return filled(inner, scope.pick(*compounds)) if compounds else _leaf(inner, type)


def stored(scope, type):
    """For a place whose type is written, where `none` and `[]` tell enough."""
    if type.startswith(("optional", "list")) and scope.sometimes(0.15):
        return "none" if type.startswith("optional") else "[]"
    return expression(scope, type)


def filled(scope, form):
    """The form with an expression in each hole."""
    form = re.sub(r"\bT\b", scope.pick(*ITEMS), form)
    return re.sub(r"`([^`]+)`", lambda hole: expression(scope, hole[1]), form)


def text(scope):
    """A text in quotes, which a label must be."""
    inner = scope.at_most(Effect.ASKS).but(quotes=scope.quotes + 1, depth=min(scope.depth, 1))
    holes = scope.times(0, 2) if scope.quotes < 2 else ()
    values = [f"{{{expression(inner, scope.pick(*TYPES, 'action'))}}}" for _ in holes]
    return '"' + " ".join([scope.pick("Move", "Take", "Coins", "It’s", "{*Now*}"), *values]) + '"'


def long_text(scope):
    """It ends its line."""
    return f"(\n{text(scope)}\n{text(scope)})" if scope.sometimes(0.15) else text(scope)


def trial(scope, type):
    inner = scope.for_a_trial()
    action = filled(inner, scope.pick(*forms.ERRANDS))
    if type == "yes_no" and not action.startswith("(") and scope.sometimes(0.6):
        return f"(can {action})"
    value = scope.pick(*forms.AFTER_AN_ERRAND) if type == "number" else f"`{type}`"
    return f"({filled(inner, value)} after {action})"


def sorting(scope):
    keys = scope.pick(
        "`number`", "`Good`", "`yes_no`", "(`yes_no`, `number`)", "(`Good`, `number`, `yes_no`)"
    )
    return filled(scope, f"sorted by {keys}")


def label(scope):
    return text(scope.at_most(Effect.READS))


def use(scope, name):
    """The name, with its keys or arguments."""
    if name.keys:
        return f"{name.text}[{', '.join(expression(scope, key) for key in name.keys)}]"
    given = list(name.parameters)
    while given and given[-1].has_default and scope.sometimes(0.5):
        given.pop()
    if not given:
        return name.text
    arguments = [(each.text, stored(scope, each.type)) for each in given]
    in_order = len(arguments) if scope.sometimes(0.7) else len(scope.times(0, len(arguments) - 1))
    by_name = [f"{parameter}: {value}" for parameter, value in arguments[in_order:]]
    scope.dice.shuffle(by_name)
    return f"{name.text}({', '.join([value for _, value in arguments[:in_order]] + by_name)})"


def _leaf(scope, type):
    inner = scope.but(depth=scope.depth - 1)
    if type == "action":
        return _action(inner)
    if scope.sometimes(0.65) and (names := _names(scope, type)):
        return use(inner, scope.pick(*names, *names[-2:]))
    return filled(inner, scope.pick(*_forms(scope, type, forms.LEAVES)))


def _names(scope, type):
    """Far down, only those that need nothing more, so that the expression ends."""
    return [
        name
        for name in scope.names
        if (name.type == type or (name.type, type) == (SMALL, "number"))
        and name.effect <= scope.effect
        and (scope.depth >= 0 or not (name.parameters or name.keys))
        and (scope.stored_actions or (name.type, name.kind) != ("action", "var"))
    ]


def _rankable(scope, type):
    item = type.removeprefix("list of ")
    return [name for name in _names(scope, f"optional {item}") if name.kind == "ranked choice"]


def _forms(scope, type, table):
    found = list(table.get(type, ()))
    if generic := _GENERIC.fullmatch(type):
        found += [re.sub(r"\bT\b", generic[2], form) for form in table.get(f"{generic[1]} T", ())]
    if type in ITEMS and table is not forms.LEAVES:
        of_items = forms.RISKY_OF_ITEMS if table is forms.RISKY else forms.OF_ITEMS
        found += [re.sub(r"\bT\b", type, form) for form in of_items]
    if scope.in_trial:
        found = [form for form in found if not _FACE_DOWN.search(form)]
    return [form for form in found if _effect_of(form) <= scope.effect]


def _effect_of(form):
    return next((effect for effect, words in _EFFECTS if words.search(form)), Effect.NONE)


def _action(scope):
    if scope.stored_actions and scope.depth >= 0 and scope.sometimes(0.2):
        return filled(scope, scope.pick("`Order`.effect", "`Order`.rows[1]"))
    if scope.depth > 0 and scope.sometimes(0.1):
        return _conditional(scope.but(depth=0), "action")
    names = _names(scope, "action")
    return use(scope, scope.pick(*names, *names[-3:])) if names else "gain(1)"


def _conditional(scope, type):
    return filled(scope, f"(`{type}` if `yes_no` else `{type}`)")


def _of_a_seat(scope, type):
    if scope.effect < Effect.READS:
        return _leaf(scope, type)
    return f"({expression(scope.at_most(Effect.ASKS), type)} of {expression(scope, 'a seat')})"


def _unless_none(scope, type):
    if type not in ITEMS:
        return _leaf(scope, type)
    value = expression(scope.at_most(Effect.READS), f"optional {type}")
    return f"({value} if {value} != none else {expression(scope, type)})"


def _fallback(scope, type):
    item = type.removeprefix("optional ")
    if item not in ITEMS:
        return _leaf(scope, type)
    return filled(scope, f"(`optional {item}` {scope.maybe(f'or else `optional {item}` ')}or else `{type}`)")


def _comprehension(scope, item):
    clauses = []
    for _ in range(scope.pick(1, 1, 1, 2, 2, 3)):
        each = scope.local(scope.pick(item if item in ITEMS else "number", *ITEMS))
        clauses.append(f"for {each.text} in {expression(scope, f'list of {each.type}')}")
        scope = scope.knowing(each)
        if scope.sometimes(0.5):
            clauses.append(f"if {expression(scope, 'yes_no')}")
    if scope.sometimes(0.2):
        clauses.append(sorting(scope))
    return f"[{expression(scope, item)} {' '.join(clauses)}]"
