"""A ruleset's PO files as a save holds them. They are compressed, since a save is written at every move."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial

from dsl import limits
from dsl.diagnostics import RulesError, fault
from dsl.source import Source, whole_file
from dsl.text import i18n
from dsl.translations.files import FOLDER

Files = Mapping[str, Callable[[], Source]]  # by code; a file is read only when its language is wanted
Packed = Mapping[str, str]  # by code

_NOTE = re.compile(r"(?m)^#(?![,~]).*|^#~\|.*")
_OBSOLETE = re.compile(r"(?m)^(#,.*)(?=\n#~)|^#~(?!\|)(.*)")  # with its flags


def without_notes(po_text: str) -> str:
    """Notes for translators are half of a file. Their lines stay, for the sake of errors."""
    return _NOTE.sub("", po_text)


def obsolete_entries(source: Source) -> Source:
    """What `translate` keeps of texts that the rules have lost, as a file of its own."""
    lines = (flags or entry.strip() for flags, entry in _OBSOLETE.findall(source.text))
    return Source(source.name, source.path, "\n".join(lines))


def completed(held: Packed, files: Files) -> Packed:
    """With each further language of `files` that can be read."""
    found = dict(held)
    for code in sorted(files.keys() - held.keys()):
        with suppress(RulesError):
            found[code] = _packed(files[code]().text)
    return found


def unpacked(held: Packed) -> Files:
    return {
        code: cache(partial(_unpacked, code, text))
        for code, text in held.items()
        if code == i18n.code_of(code)
    }


@lru_cache(maxsize=16)
def _packed(po_text: str) -> str:
    return b64encode(zlib.compress(without_notes(po_text).encode())).decode()


def _unpacked(code: str, packed: str) -> Source:
    name, stream = f"{FOLDER}/{code}.po", zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        text = stream.decompress(b64decode(packed), limits.FILE_BYTES).decode()
        if stream.eof:
            return Source(name, name, text)
    raise fault("bad-translation", "the saved game's copy of this file is damaged", whole_file(name))
