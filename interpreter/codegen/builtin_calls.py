"""Writes calls of the built-in functions."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import floor
from typing import Any

from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from interpreter.codegen import copies, guards
from interpreter.codegen.analysis import ranks
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.lists import weigher
from interpreter.codegen.writer import Code
from interpreter.runtime import errors, functions, lists, templates

_MOST_COMPARED = 6  # in place, which is quicker than a call of `max`


def lower(v: Emitter, call: nodes.Call) -> Code:
    return _FUNCTIONS[call.callee.text](v, call, *call.arguments)


def _abs(v: Emitter, _: nodes.Call, number: Expr) -> Code:
    return v.out.fold(abs, v.value(number))


def _all(v: Emitter, _: nodes.Call, items: Expr) -> Code:
    return v.out.call(all, v.searched(items))


def _any(v: Emitter, _: nodes.Call, items: Expr) -> Code:
    return v.out.call(any, v.searched(items))


def _chance(v: Emitter, _: nodes.Call, expr: Expr) -> Code:
    share = v.out.keep(v.out.fold(functions.share, v.value(expr), expr.span))
    return v.out.compare(v.out.call(v.machine(v.stream)), "<", share)


def _count(v: Emitter, _: nodes.Call, items: Expr) -> Code:
    return v.out.fold(len, v.items(items))


def _distance(v: Emitter, _: nodes.Call, name: Expr, origin: Expr, target: Expr) -> Code:
    out, (graph, distances) = v.out, _distances(v, name, origin)
    place = out.keep(copies.particular(v, v.value(target), target))
    with out.when(out.compare(place, "not in", distances)):
        out.run(out.call(graph.check, place, target.span))
    return out.method(distances, "get", place)


def _path(v: Emitter, _: nodes.Call, name: Expr, origin: Expr, target: Expr) -> Code:
    graph, distances = _distances(v, name, origin)
    return v.out.call(graph.path, v.m, distances, copies.particular(v, v.value(target), target), target.span)


def _ranked(v: Emitter, _: nodes.Call, choice: Expr) -> Code:
    return v.invoke(v.unit.rankings[v.ruleset.callee(choice)], *v.given_arguments(choice))


def _reach(v: Emitter, _: nodes.Call, name: Expr, origin: Expr, steps: Expr) -> Code:
    graph, distances = _distances(v, name, origin)
    return v.out.call(graph.reach, v.m, distances, v.value(steps))


def _distinct(v: Emitter, _: nodes.Call, items: Expr) -> Code:
    return v.out.call(lists.distinct, v.m, v.items(items), weigher(v, items))


def _divide_up(v: Emitter, call: nodes.Call, *numbers: Expr) -> Code:
    out, (number, divisor) = v.out, v.kept(numbers)
    out.raise_if(out.negation(divisor), errors.divides_by_zero, call.span)
    return out.arithmetic(0, "-", out.arithmetic(out.arithmetic(0, "-", number), "/", divisor))


def _first_or_last(v: Emitter, call: nodes.Call, *arguments: Expr) -> Code:
    out, name = v.out, call.callee.text
    if len(arguments) == 1:
        whole = out.keep(v.items(arguments[0]))
        return out.either(whole, out.item(whole, 0 if name == "first" else -1), None)
    how_many, items = arguments
    count, hint = out.keep(v.value(how_many)), f"`{name}` takes 0 or more"
    out.raise_if(out.compare(count, "<", 0), errors.out_of_range, count, how_many.span, hint)
    whole = v.items(items)
    part = out.slice(whole, None, count) if name == "first" else out.call(functions.last, count, whole)
    found = out.new(out.call(tuple, part))
    v.charge(out.call(len, found))
    return found


def _joined(v: Emitter, call: nodes.Call, items: Expr, separator: Expr) -> Code:
    template = templates.Joined(types.item_of(v.ruleset.types[items]) or types.UNKNOWN)
    return v.out.call(functions.joined, v.m, template, *v.values((items, separator)), call.span)


def _listed(v: Emitter, call: nodes.Call, items: Expr) -> Code:
    item_type = types.item_of(v.ruleset.types[items]) or types.UNKNOWN
    template = templates.Listed(item_type, call.callee.text.removesuffix("_list"))
    return v.text(call, template, [items])


def _plural(v: Emitter, call: nodes.Call, count: Expr, *forms: nodes.Text) -> Code:
    one, other = map(v.template, forms)
    return v.text(call, templates.Plural(count, one, other), [count, *one.braces, *other.braces])


def _extreme(v: Emitter, call: nodes.Call, items: Expr) -> Code:
    extreme, order = max if call.callee.text == "max" else min, ranks(v.ruleset.types[call])
    are_numbers = not (order or v.analysis.guard(items))
    if are_numbers and isinstance(items, nodes.List) and 0 < len(items.items) <= _MOST_COMPARED:
        best, *others = v.kept(items.items)
        for other in others:
            is_better = v.out.compare(other, ">" if extreme is max else "<", best)
            best = v.out.new(v.out.either(is_better, other, best))
        return best
    return v.out.call(partial(extreme, key=order.__getitem__) if order else extreme, _not_empty(v, call))


def _position(v: Emitter, _: nodes.Call, item: Expr, items: Expr) -> Code:
    return position(v, item, items, missing=None)


def _random(v: Emitter, call: nodes.Call, _: Expr) -> Code:
    return pick(v, _not_empty(v, call), v.stream)


def _reversed(v: Emitter, _: nodes.Call, items: Expr) -> Code:
    return v.out.fold(functions.backwards, v.searched(items))


def _rotated(v: Emitter, _: nodes.Call, items: Expr, start: Expr) -> Code:
    out, whole = v.out, v.out.keep(v.searched(items, copy=True))
    rotated = partial(functions.rotated, start.span)
    is_simple = v.analysis.is_small(items)
    return out.call(lru_cache(rotated) if is_simple else rotated, whole, v.value(start))


def _score(v: Emitter, call: nodes.Call, label: Expr) -> Code:
    return v.out.call(functions.score, v.m, v.value(label), call.span)


def _shuffled(v: Emitter, _: nodes.Call, items: Expr) -> Code:
    return v.out.call(lists.shuffled, v.m, v.items(items), v.machine(v.stream))


def _sorted(v: Emitter, call: nodes.Call, items: Expr) -> Code:
    return v.out.call(lists.in_order, v.m, v.items(items), ranks(types.innermost(v.ruleset.types[call])))


def _sum(v: Emitter, call: nodes.Call, items: Expr) -> Code:
    return guards.bounded(v, v.out.call(sum, v.searched(items)), call.span)


def _asked(v: Emitter, _: nodes.Call, subject: Expr) -> Code:
    if isinstance(subject, nodes.Name):
        return v.out.call(v.script("times_asked"), subject.text)
    return v.out.call(v.script("times_asked_about"), v.value(subject))


def _happened(v: Emitter, _: nodes.Call, subject: nodes.Name) -> Code:
    return v.out.item(v.script("happened"), subject.text)


def _not_empty(v: Emitter, call: nodes.Call) -> Code:
    out, items = v.out, v.out.keep(v.searched(call.arguments[0]))
    message = f"`{call.callee.text}` of an empty list"
    out.raise_if(out.negation(items), errors.play_error, message, call.span, "check its `count` first")
    return items


def _distances(v: Emitter, name: Expr, origin: Expr) -> tuple[Any, Code]:
    symbol = v.ruleset.meanings[name]
    assert isinstance(symbol, symbols.Graph)
    graph = v.unit.graphs[symbol]
    start = copies.particular(v, v.value(origin), origin)
    return graph, v.out.new(v.out.call(graph.distances, v.m, start, origin.span))


def position(v: Emitter, item: Expr, items: Expr, missing: object) -> Code:
    sought = v.out.keep(copies.compared(v, v.value(item), item, items))
    return v.out.call(
        functions.position, sought, copies.compared(v, v.searched(items, 4), item, items), missing
    )


def pick(v: Emitter, items: Code, stream: str) -> Code:
    """`chance.pick`, written out to save the call."""
    out = v.out
    return out.item(
        items, out.call(floor, out.arithmetic(out.call(v.machine(stream)), "*", out.fold(len, items)))
    )


_FUNCTIONS: dict[str, Callable[..., Code]] = {
    "abs": _abs,
    "all": _all,
    "and_list": _listed,
    "any": _any,
    "asked": _asked,
    "chance": _chance,
    "count": _count,
    "distance": _distance,
    "distinct": _distinct,
    "divide_up": _divide_up,
    "first": _first_or_last,
    "happened": _happened,
    "joined": _joined,
    "last": _first_or_last,
    "max": _extreme,
    "min": _extreme,
    "or_list": _listed,
    "path": _path,
    "plural": _plural,
    "position": _position,
    "random": _random,
    "ranked": _ranked,
    "reach": _reach,
    "reversed": _reversed,
    "rotated": _rotated,
    "score": _score,
    "shuffled": _shuffled,
    "sorted": _sorted,
    "sum": _sum,
}
