"""Finds a value that a text marks as another language would, so that the player would see its name."""

import re
from collections.abc import Iterator

from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic, Fix
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model
from dsl.source import Span

_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_MARKED = re.compile(rf"(?<![\w\]])\[({_NAME})\]|<({_NAME})>|%({_NAME})%|\$({_NAME})")


def without_braces(model: Model) -> Iterator[Diagnostic]:
    for text in facts(model).written.of(nodes.Text):
        for found in _MARKED.finditer(text.span.source.text, text.span.start, text.span.end):
            name, span = found[found.lastindex or 0], Span(text.span.source, *found.span())
            is_words = any(isinstance(part, str) and found[0] in part for part in text.parts)
            if is_words and _is_a_value(model, name.partition(".")[0], span):
                message, meant = f"the player sees `{found[0]}` as it is written", f"{{{name}}}"
                fix = Fix(f"Change to `{meant}`", span, meant)
                yield Diagnostic(
                    "likely-slip", message, span, f"to show the value, write `{meant}`", "warning", fix
                )


def _is_a_value(model: Model, name: str, place: Span) -> bool:
    symbol = model.names.get(name)
    if isinstance(symbol, symbols.Var | symbols.Option) or (symbol and symbol.kind == "define"):
        return True
    around = next((each for each in model.declarations if place.lies_in(each.span)), None)
    meanings = (model.meanings.get(node) for node in (nodes.walk(around) if around else ()))
    return any(isinstance(each, symbols.Local) and each.name == name for each in meanings)
