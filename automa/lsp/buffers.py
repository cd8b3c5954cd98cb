"""The texts that an editor has open, and how its positions relate to ours."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris
from pygls.workspace import PositionCodec

from automa.ide.edits import moved
from dsl.files.bundle import SUFFIX
from dsl.source import Source, Span


def path_of(uri: str) -> str:
    """What a `Source` calls this document. One that is no file goes by its URI."""
    path = uris.to_fs_path(uri)
    return os.path.normpath(path) if path else str(Path(uri))


@dataclass(frozen=True)
class Buffer:
    uri: str
    version: int | None
    source: Source  # as the parser wants it: Unix line ends and no BOM
    bom: str
    line_end: str
    is_rules: bool  # or else data

    @classmethod
    def of(cls, uri: str, version: int | None, text: str, language: str | None) -> "Buffer":
        path, body = path_of(uri), text.lstrip("\ufeff")
        source = Source(Path(path).name, path, re.sub(r"\r\n?", "\n", body))
        is_rules = path.lower().endswith(SUFFIX) or language == "automa"
        bom = text[: len(text) - len(body)]
        return cls(uri, version, source, bom, "\r\n" if "\r\n" in text else "\n", is_rules)

    @property
    def is_file(self) -> bool:
        return bool(uris.to_fs_path(self.uri))


@dataclass
class Buffers:
    by_path: dict[str, Buffer] = field(default_factory=dict)
    codec: PositionCodec = field(default_factory=PositionCodec)

    def uri(self, path: str) -> str:
        """Spelled as the editor spelled it, since editors differ in what they percent-encode."""
        return self.by_path[path].uri if path in self.by_path else uris.from_fs_path(path) or path

    def offset(self, buffer: Buffer, position: lsp.Position) -> int:
        source = buffer.source
        if position.line >= len(source.lines):
            return len(source.text)
        units = position.character - self.codec.client_num_units("" if position.line else buffer.bom)
        offset = source.line_starts[position.line]
        for letter in source.lines[position.line]:
            units -= self.codec.client_num_units(letter)
            if units < 0:
                break
            offset += 1
        return offset

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self._position(span.source, span.start), self._position(span.source, span.end))

    def location(self, span: Span) -> lsp.Location | None:
        """Where a span of an earlier text is now, unless it has been typed over."""
        buffer = self.by_path.get(span.source.path)
        now = moved(span, buffer.source) if buffer else span
        return lsp.Location(self.uri(span.source.path), self.range(now)) if now else None

    def _position(self, source: Source, offset: int) -> lsp.Position:
        line, column = source.position(offset)
        bom = self.by_path[source.path].bom if line == 1 and source.path in self.by_path else ""
        return lsp.Position(line - 1, self.codec.client_num_units(bom + source.lines[line - 1][: column - 1]))
