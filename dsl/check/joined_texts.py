"""Says how to write what other languages join with `+`."""

from dsl.check.context import Context
from dsl.diagnostics import Fix
from dsl.model import nodes
from dsl.model.types import Type
from dsl.text.wording import shortened


def report(context: Context, sum: nodes.Arithmetic) -> Type:
    from dsl.syntax.habits.parts import in_braces

    text = sum.span.source.text
    meant = in_braces([text[each.span.start : each.span.end] for each in sum.operands])
    hint = f"write one text, with any value between braces: `{shortened(meant, 80)}`"
    fix = Fix("Write one text", sum.span, meant) if "\n" not in meant else None
    return context.error("type-mismatch", "`+` does not join texts", sum, hint, fix)
