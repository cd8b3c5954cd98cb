"""Our values in the protocol's types."""

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from automa.ide.completion import Completion
from automa.ide.outline import Entry
from automa.lsp.buffers import Buffers
from dsl.diagnostics import Diagnostic, Fix
from dsl.text.wording import printable

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}


def diagnostic_of(diagnostic: Diagnostic, buffers: Buffers) -> lsp.Diagnostic:
    replay = diagnostic.replay
    return lsp.Diagnostic(
        buffers.range(diagnostic.span),
        printable("\n".join(filter(None, (diagnostic.message, diagnostic.hint, replay and replay.way)))),
        _SEVERITIES[diagnostic.severity],
        code=diagnostic.code or None,
        source="automa",
    )


def action_of(diagnostic: Diagnostic, fix: Fix, buffers: Buffers) -> lsp.CodeAction:
    edit = lsp.TextEdit(buffers.range(fix.span), fix.text)
    return lsp.CodeAction(
        printable(fix.title),
        lsp.CodeActionKind.QuickFix,
        diagnostics=[diagnostic_of(diagnostic, buffers)],
        is_preferred=True,
        edit=lsp.WorkspaceEdit({buffers.uri(diagnostic.file): [edit]}),
    )


def item_of(completion: Completion) -> lsp.CompletionItem:
    return lsp.CompletionItem(
        completion.word,
        kind=lsp.CompletionItemKind[_name_of(completion.kind)],
        detail=completion.signature or None,
        documentation=completion.explanation or None,
        sort_text=f"{completion.rank}{completion.word}",
    )


def symbol_of(entry: Entry, buffers: Buffers) -> lsp.DocumentSymbol:
    return lsp.DocumentSymbol(
        entry.name,
        lsp.SymbolKind[_name_of(entry.kind)],
        buffers.range(entry.span),
        buffers.range(entry.name_span),
        detail=entry.label,
        children=[symbol_of(child, buffers) for child in entry.children],
    )


def flattened(entries: Iterable[lsp.DocumentSymbol], uri: str) -> Iterator[lsp.SymbolInformation]:
    """For editors that show no nesting."""
    for entry in entries:
        yield lsp.SymbolInformation(location=lsp.Location(uri, entry.range), name=entry.name, kind=entry.kind)
        yield from flattened(entry.children or (), uri)


def _name_of(kind: str) -> str:
    return kind.title().replace(" ", "")
