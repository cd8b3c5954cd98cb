"""Writes the checks that the types leave to play: for `none`, for ranges and for the limits on size."""

from math import inf

from dsl import limits
from dsl.model import types
from dsl.model.nodes import Expr
from dsl.source import Span
from interpreter.codegen.analysis import SHORT_LIST, fixed_size, holds_lists, is_flat
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code, is_known, known
from interpreter.runtime import checks, errors, functions
from interpreter.runtime.values import size

_LARGEST_SET = 1000
_SMALL = 2**30 - 1  # Python compares such numbers much faster than it does the limit


def confirmed(v: Emitter, code: Code, expr: Expr, wanted: types.Type) -> Code:
    """Tests quickly in place, and calls `checks.confirm` only for a value that looks wrong."""
    out, inner = v.out, types.present(wanted)
    if is_known(code):
        return out.keep(out.fold(checks.confirm, code, wanted, expr.span))
    if isinstance(inner, types.List) and not is_flat(inner.item):
        return out.call(checks.confirm_list, v.m, code, wanted, expr.span)
    code = out.keep(code)
    doubt = out.is_none(code)
    if isinstance(inner, types.List):
        doubt = out.logic("or", doubt, out.compare(None, "in", v.charge_for(code, expr, 1)))
    if isinstance(inner, types.Number) and inner.within:
        is_short = types.size(inner.within) <= _LARGEST_SET  # a set is quicker to look in than a range
        outside = out.compare(code, "not in", frozenset(inner.within) if is_short else inner.within)
        doubt = outside if is_short else out.logic("or", doubt, outside)
    with out.when(doubt):
        out.run(out.call(checks.confirm, code, wanted, expr.span))
    return code


def may_outgrow(v: Emitter, expr: Expr) -> bool:
    """Whether a list could pass the limit on size through what its items hold."""
    type = types.present(v.ruleset.types[expr])
    return isinstance(type, types.List) and holds_lists(type.item) and not v.analysis.is_small(expr)


def sized(v: Emitter, code: Code, what: str, span: Span) -> Code:
    if is_known(code) and size(known(code)) <= limits.LIST_ITEMS:
        return code
    return v.out.call(checks.sized, v.m, code, what, span)


def new_list(v: Emitter, code: Code, expr: Expr) -> Code:
    if not may_outgrow(v, expr):
        return code
    each = fixed_size(types.item_of(v.ruleset.types[expr]) or types.UNKNOWN)
    if each == inf or is_known(code):
        return sized(v, code, "list", expr.span)
    out, code = v.out, v.out.keep(code)
    with out.when(out.compare(out.call(len, code), ">", int(limits.LIST_ITEMS // (1 + each)))):
        out.run(sized(v, code, "list", expr.span))
    return code


def concatenated(v: Emitter, lists: list[Code], expr: Expr) -> Code:
    out = v.out
    if lists[2:]:
        return new_list(v, out.call(functions.concatenated, v.m, expr.span, *lists), expr)
    whole = out.new(out.arithmetic(lists[0], "+", lists[1]))
    with out.when(out.compare(out.call(len, whole), ">", SHORT_LIST)):
        out.run(out.call(functions.concatenated, v.m, expr.span, whole))
    return new_list(v, whole, expr)


def bounded(v: Emitter, number: Code, span: Span, has_grown: bool = False) -> Code:
    """Holds a number to the limit. If it `has_grown`, it cannot be too low."""
    out, number = v.out, v.out.keep(number)
    is_large = [out.compare(number, ">", _SMALL), *[out.compare(number, "<", -_SMALL)] * (not has_grown)]
    with out.when(out.logic("or", *is_large)):
        too_far = out.compare(out.call(abs, number), ">", limits.NUMBER)
        out.raise_if(too_far, errors.too_large, "number", limits.NUMBER, span)
    return number


def clamped(v: Emitter, value: Code, type: types.Type, direction: str = "") -> Code:
    """A number that would pass either end of its `var` stops there. It may have moved only by "+" or "-"."""
    out, inner = v.out, types.present(type)
    if not (isinstance(inner, types.Number) and inner.within):
        return value
    value, low, high = out.keep(value), inner.within[0], inner.within[-1]
    if is_known(value):
        return value if known(value) is None else out.lift(min(max(known(value), low), high))
    clamped = value if direction == "-" else out.either(out.compare(value, ">", high), high, value)
    clamped = clamped if direction == "+" else out.either(out.compare(value, "<", low), low, clamped)
    return clamped if inner is type else out.either(out.is_none(value), None, clamped)
