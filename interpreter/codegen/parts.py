"""Writes a change to an item or a field. Values never change, so each that holds the part is made anew."""

from collections.abc import Sequence

from dsl.model import nodes, types
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import checks, errors, lists
from interpreter.runtime.values import is_simple

Path = list[tuple[nodes.Index | nodes.Attribute, Code]]  # each part with its position, counted from 0


def path(v: Emitter, parts: Sequence[nodes.Index | nodes.Attribute]) -> Path:
    return [(part, v.out.keep(_position(v, part))) for part in parts]


def _position(v: Emitter, part: nodes.Index | nodes.Attribute) -> Code:
    if isinstance(part, nodes.Index):
        return v.out.arithmetic(v.value(part.keys[0]), "-", 1)
    record = types.present(v.ruleset.types[part.owner])
    assert isinstance(record, types.Record)
    return v.out.lift(record.position(part.name.text))


def read(v: Emitter, whole: Code, path: Path) -> list[Code]:
    """The whole, and each part on the way."""
    out = v.out
    found: list[Code] = [out.new(whole)]
    for part, position in path:
        holder = found[-1]
        if v.is_optional(part.owner):
            out.raise_if(out.is_none(holder), errors.is_none, part.owner.span)
        if isinstance(part, nodes.Index):
            exists = out.compare(0, "<=", position, "<", out.call(len, holder))
            out.raise_if(out.negation(exists), checks.no_item, holder, out.arithmetic(position, "+", 1), part)
        else:
            holder = out.attribute(holder, "values")
        found.append(out.new(out.item(holder, position)))
    return found


def replaced(v: Emitter, whole: Code, path: Path, value: Code) -> Code:
    for holder, (part, position) in reversed(list(zip(read(v, whole, path), path, strict=False))):
        replace = lists.with_item if isinstance(part, nodes.Index) else lists.with_field
        value = v.out.new(v.out.call(replace, v.m, holder, position, value))
    target, _ = path[-1]
    may_grow = not is_simple(v.ruleset.types[target])
    return v.out.call(lists.within_limit, v.m, value, target.span) if may_grow else value
