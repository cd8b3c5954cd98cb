"""Diagnostics as an editor shows them, and their quick fixes."""

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from automa.lsp.buffers import Buffers, moved
from dsl.diagnostics import Diagnostic, Fix
from dsl.source import Span
from dsl.text.wording import printable

_NEAR_MATCH = re.compile(r"did you mean `([^`…]+)`\?")
_FILE_NAME = re.compile(r'([^"/\\]+?)(?:(?<=\.xls[xm])#[^"]*)?"$')


def for_editor(diagnostic: Diagnostic, buffers: Buffers) -> lsp.Diagnostic:
    is_error = diagnostic.severity == "error"
    return lsp.Diagnostic(
        buffers.range(diagnostic.span),
        printable("\n".join(filter(None, (diagnostic.message, diagnostic.hint)))),
        lsp.DiagnosticSeverity.Error if is_error else lsp.DiagnosticSeverity.Warning,
        code=diagnostic.code or None,
        source="automa",
    )


def quick_fixes(
    diagnostics: Iterable[Diagnostic], chosen: Span, buffers: Buffers
) -> Iterator[lsp.CodeAction]:
    for diagnostic in diagnostics:
        span = moved(diagnostic.span, chosen.source) if diagnostic.file == chosen.source.path else None
        if not (span and span.start <= chosen.end and chosen.start <= span.end):
            continue
        if fix := _fix(diagnostic, span):
            edit = lsp.TextEdit(buffers.range(fix.span), fix.text)
            yield lsp.CodeAction(
                printable(fix.title),
                lsp.CodeActionKind.QuickFix,
                diagnostics=[for_editor(diagnostic, buffers)],
                is_preferred=True,
                edit=lsp.WorkspaceEdit({buffers.uri(diagnostic.file): [edit]}),
            )


def _fix(diagnostic: Diagnostic, span: Span) -> Fix | None:
    """Its own, or that of its near match. `span` is where the diagnostic now stands."""
    if diagnostic.fix:
        replaced = moved(diagnostic.fix.span, span.source)
        return diagnostic.fix._replace(span=replaced) if replaced else None
    meant = _NEAR_MATCH.search(diagnostic.hint or "")
    misspelt = meant and _misspelt(diagnostic, span, meant[1])
    return Fix(f"Change to `{meant[1]}`", misspelt, meant[1]) if meant and misspelt else None


def _misspelt(diagnostic: Diagnostic, span: Span, meant: str) -> Span | None:
    """The part of the marked text that the suggestion stands for."""
    text = span.source.text[span.start : span.end]
    if diagnostic.code == "unreadable-file":
        is_the_file = diagnostic.message.startswith("there is no file")
        found = _FILE_NAME.search(text) if is_the_file else None
    elif re.fullmatch(r"\w+", text) or not meant.isidentifier():
        return span if text else None
    else:
        named = reversed(re.findall(r"`([^`]+)`", diagnostic.message))
        places = (re.search(rf"(?<!\w)({re.escape(word)})(?!\w)", text) for word in named)
        found = next(filter(None, places), None)
    return Span(span.source, span.start + found.start(1), span.start + found.end(1)) if found else None
