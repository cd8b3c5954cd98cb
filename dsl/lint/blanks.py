"""Finds rules that look for `none` in a yes or no, as if a table's blank cell gave that."""

from collections.abc import Iterator

from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic
from dsl.lint.common import warning
from dsl.model import nodes, types
from dsl.model.ruleset import Model
from dsl.text.wording import shortened


def compared_with_none(model: Model) -> Iterator[Diagnostic]:
    for node in facts(model).with_data.of(nodes.Comparison, nodes.Match):
        match node:
            case nodes.Comparison(operator="==" | "!=", left=left, right=right):
                code = "never-holds" if node.operator == "==" else "always-holds"
                yield from _warnings(model, code, left, right)
                yield from _warnings(model, code, right, left)
            case nodes.Match():
                for value in (value for case in node.cases for value in case.values):
                    yield from _warnings(model, "never-holds", node.subject, value)


def _warnings(model: Model, code: str, value: nodes.Expr, other: nodes.Expr) -> Iterator[Diagnostic]:
    if isinstance(other, nodes.Nothing) and model.types.get(value) is types.YES_NO:
        message = f"`{shortened(value.span.text)}` is yes or no, and never `none`"
        hint = "a blank cell in a column of yeses is `no`; to keep it `none`, make it `optional yes_no`"
        yield warning(code, message, other, hint)
