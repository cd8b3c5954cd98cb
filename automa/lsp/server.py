"""The notifications and requests that the server takes. pygls answers a failed request with an error."""

import asyncio
import gc
from collections.abc import Callable
from functools import partial, reduce
from importlib.metadata import version
from typing import TypeVar, cast

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from automa.ide import navigation
from automa.ide.analysis import Analysis
from automa.ide.completion import completions
from automa.ide.fixes import quick_fixes
from automa.ide.outline import outline
from automa.ide.rename import Renaming, rename
from automa.lsp.buffers import Buffer, Buffers, path_of
from automa.lsp.conversions import action_of, flattened, item_of, symbol_of
from automa.lsp.lifecycle import LifecycleProtocol
from automa.lsp.roots import roots_of
from automa.lsp.scheduler import LintScheduler
from automa.project import Project
from dsl.diagnostics import AutomaError, RulesError
from dsl.files.bundle import has_title
from dsl.formatting import formatted
from dsl.source import Source, Span
from dsl.text.wording import printable

_T = TypeVar("_T")
_ENDINGS = "automa,csv,tsv,yaml,yml,json,xlsx,xlsm,po,svg,png,jpg,jpeg,webp"
_WATCHED = f"**/*.{{{_ENDINGS},{_ENDINGS.upper()}}}"

# Whole texts, because pygls takes more signs for line ends than editors do, and would misplace an edit.
server = LanguageServer(
    "automa", version("automa-rules"), lsp.TextDocumentSyncKind.Full, protocol_cls=LifecycleProtocol
)
buffers = Buffers()
scheduler = LintScheduler(buffers, server.text_document_publish_diagnostics)


@server.feature(lsp.INITIALIZED)
def initialized(_: lsp.InitializedParams) -> None:
    buffers.codec = server.workspace.position_codec
    if _editor_has("workspace.did_change_watched_files.dynamic_registration"):
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher(_WATCHED)])
        watching = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([watching]))


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def edited(params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    document = server.workspace.get_text_document(uri)
    path, before = path_of(uri), buffers.by_path.get(path_of(uri))
    buffers.by_path[path] = now = Buffer.of(uri, document.version, document.source, document.language_id)
    scheduler.changed(
        path, keeps_roots=before is not None and has_title(before.source) == has_title(now.source)
    )


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    buffers.by_path.pop(path_of(params.text_document.uri), None)
    scheduler.changed(path_of(params.text_document.uri))


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    """Reads the other files again, for editors that do not watch them."""
    scheduler.changed(path_of(params.text_document.uri))


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        scheduler.changed(path_of(change.uri))


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
async def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    if not (buffer := _rules(params.text_document)):
        return []
    analysis = await scheduler.analysis(buffer.source.path, patient=False)
    return list(map(item_of, completions(analysis, buffer.source, buffers.offset(buffer, params.position))))


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    if not (found := await _at_cursor(navigation.hover, params)):
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, found.text), buffers.range(found.span))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
async def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    place = await _at_cursor(navigation.definition, params)
    return buffers.location(place) if place else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
async def references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    find = partial(navigation.references, with_declaration=params.context.include_declaration)
    return list(filter(None, map(buffers.location, await _at_cursor(find, params) or ())))


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    buffer = _rules(params.text_document)
    found = await asyncio.to_thread(outline, buffer.source) if buffer else []
    entries = [symbol_of(entry, buffers) for entry in found]
    if _editor_has("text_document.document_symbol.hierarchical_document_symbol_support"):
        return entries
    return list(flattened(entries, params.text_document.uri))


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def format_file(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    if not (buffer := _rules(params.text_document)):
        return []
    source = buffer.source
    try:
        text = formatted(source)
    except RulesError:
        return []  # the diagnostics say why
    whole = buffers.range(Span(source, 0, len(source.text)))
    return [lsp.TextEdit(whole, text.replace("\n", buffer.line_end))] if text != source.text else []


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
async def code_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    only = params.context.only
    if only and lsp.CodeActionKind.QuickFix not in only and lsp.CodeActionKind.Empty not in only:
        return []
    path = path_of(params.text_document.uri)
    analysis = await scheduler.analysis(path, whole=True)
    if not (buffer := buffers.by_path.get(path)):
        return []
    start, end = (buffers.offset(buffer, each) for each in (params.range.start, params.range.end))
    return [action_of(*each, buffers) for each in quick_fixes(analysis, Span(buffer.source, start, end))]


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
async def rename_symbol(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    path, opened = path_of(params.text_document.uri), dict(buffers.by_path)

    def renamed() -> Renaming | None:
        if not (root := roots_of(opened).get(path)):
            return None
        offset = buffers.offset(opened[path], params.position)
        return rename(Project(root.files(opened)), path, offset, params.new_name)

    try:
        renaming = await asyncio.to_thread(renamed)
    except AutomaError as error:
        raise JsonRpcException(printable(str(error)), lsp.LSPErrorCodes.RequestFailed) from None
    if opened != buffers.by_path:
        raise JsonRpcException("The text has changed meanwhile.", lsp.LSPErrorCodes.ContentModified)
    edits: dict[str, list[lsp.TextEdit]] = {}
    for span in renaming.spans if renaming else ():
        edit = lsp.TextEdit(buffers.range(span), params.new_name)
        edits.setdefault(buffers.uri(span.source.path), []).append(edit)
    return lsp.WorkspaceEdit(edits) if edits else None


def serve() -> int:
    """Over standard input and output. Returns the exit status."""
    gc.freeze()  # the imports, so that collecting after each lint is quick
    server.start_io()
    return cast(LifecycleProtocol, server.protocol).exit_status


async def _at_cursor(
    ask: Callable[[Analysis, Source, int], _T],
    params: lsp.HoverParams | lsp.DefinitionParams | lsp.ReferenceParams,
) -> _T | None:
    if not (buffer := buffers.by_path.get(path_of(params.text_document.uri))):
        return None
    analysis = await scheduler.analysis(buffer.source.path)
    return ask(analysis, buffer.source, buffers.offset(buffer, params.position))


def _rules(document: lsp.TextDocumentIdentifier) -> Buffer | None:
    buffer = buffers.by_path.get(path_of(document.uri))
    return buffer if buffer and buffer.is_rules else None


def _editor_has(capability: str) -> bool:
    able: object = server.client_capabilities
    return bool(reduce(lambda part, name: getattr(part, name, None), capability.split("."), able))
