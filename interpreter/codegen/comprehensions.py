"""Writes `[item for name in list if condition sorted by key]`."""

from contextlib import ExitStack
from functools import partial

from dsl import limits
from dsl.model import nodes
from dsl.model.nodes import Expr
from interpreter.codegen import guards
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code, known
from interpreter.runtime import errors, lists


def as_tuple(v: Emitter, expr: nodes.Comprehension) -> Code:
    """In a rare rule, a list that depends only on options is made once for all games with those options."""
    out, options = v.out, v.analysis.options_read(expr) if v.free_passes else None
    if options is None:
        return guards.new_list(v, out.call(tuple, gathered(v, expr)), expr)
    by_options, key = out.lift({}), out.keep(out.tuple_([v.slot(each) for each in options]))
    with out.when(out.compare(key, "not in", by_options)):
        out.assign(out.item(by_options, key), out.call(tuple, gathered(v, expr)))
    return out.item(by_options, key)


def gathered(v: Emitter, expr: nodes.Comprehension) -> Code:
    """The items as any sequence, for a caller that only looks at them."""
    out = v.out
    if v.analysis.is_unrolled(expr):
        members = known(v.value(expr.clauses[0].source))
        return out.tuple_(out.in_order(v.each(members, partial(_unrolled, v, expr))))
    found = out.new(out.empty_list())

    def check_length(_: Code) -> None:
        too_long = out.compare(out.call(len, found), ">", limits.LIST_ITEMS)
        out.raise_if(too_long, errors.too_large, "list", limits.LIST_ITEMS, expr.span)

    with v.scope(), ExitStack() as inside:
        for level, clause in enumerate(expr.clauses):
            items = out.keep(v.snapshot(clause.source))
            if inside.enter_context(v.passes(clause.source)):
                v.charge_each(items, v.analysis.cost(*filter(None, (expr.item, expr.sorted_by)), clause) - 3)
            v.check_steps(expr.span)
            if level:
                inside.enter_context(out.on_exit(check_length))
            v.bind(clause.name, inside.enter_context(out.loop(v.each_held(clause.name, items))))
            v.check_each(clause.source, clause.condition or expr.item)
            if clause.condition:
                inside.enter_context(out.when(v.value(clause.condition)))
        if clause.condition:
            v.check_each(clause.source, expr.item)
        if key := expr.sorted_by:
            v.check_each(clause.source, key)
        item = _with_key(v, expr.item, key) if key else v.value(expr.item)
        out.run(out.method(found, "append", item))
    return out.new(out.call(lists.by_keys, v.m, found)) if key else found


def _unrolled(v: Emitter, expr: nodes.Comprehension, item: object) -> Code:
    with v.scope():
        v.bind(expr.clauses[0].name, v.out.lift(item))
        return v.value(expr.item)


def _with_key(v: Emitter, item: Expr, key: Expr) -> Code:
    value, by = v.kept((item, key))
    return v.out.tuple_([v.rank(by, key), value])
