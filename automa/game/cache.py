"""Keeps what is slow to work out in the user's cache folder. Any failure here only costs a fresh run.

A checked ruleset is named by a digest of our own code, the rule files and the owner's replacements. Which
data files count is known only after a check, so its entry lists them. Its three parts are that list, a
checksum that also covers their texts, and the ruleset.
"""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import dsl
import grammar
from dsl.files import user_cache
from dsl.files.bundle import Bundle
from dsl.files.writing import replace_file
from dsl.model import nodes, serialization, symbols
from dsl.model.ruleset import Ruleset
from dsl.source import Source, Span

MOST_ENTRIES = 100
MOST_BYTES = 50_000_000
_SUFFIX = ".ruleset"

_DataFile = tuple[int, str, str]  # which rule file names it, its path as written, and the cards or table


def checked(bundle: Bundle) -> Ruleset:
    """Like `dsl.check.check`, it raises RulesError and fills `bundle.data`."""
    entry = _entry(_key(bundle))
    if entry:
        with suppress(Exception):  # a missing or damaged entry, or a data file that the check will report
            if ruleset := _load(entry, bundle):
                return ruleset
    from dsl.check import check

    ruleset = check(bundle)
    if entry:
        with suppress(OSError, RecursionError):
            _store(entry, ruleset, bundle)
            _evict(entry.parent)
    return ruleset


def remembered(bundle: Bundle, sources: Iterable[Source], work_out: Callable[[], str]) -> str:
    """A text that follows from a checked bundle and these further files."""
    name = _key(bundle) + json.dumps([_named(file) for file in (*bundle.data.values(), *sources)])
    if content := read_entry(name, ".txt"):
        return content.decode()
    text = work_out()
    write_entry(name, ".txt", text.encode())
    return text


def read_entry(name: str, kind: str) -> bytes | None:
    """What this version of our code wrote, if it is whole."""
    if entry := _entry(name, kind):
        with suppress(OSError, ValueError):
            checksum, content = entry.read_bytes().split(b"\n", 1)
            if checksum.decode() == digest([entry.name.encode(), content]):
                return content
    return None


def write_entry(name: str, kind: str, content: bytes) -> None:
    if entry := _entry(name, kind):
        with suppress(OSError):
            replace_file(entry, digest([entry.name.encode(), content]).encode() + b"\n" + content)
            _evict(entry.parent)


def _entry(name: str, kind: str = "") -> Path | None:
    folder = user_cache.folder()
    return folder / f"{digest([_code_version(), ascii(name).encode()])}{_SUFFIX}{kind}" if folder else None


def _load(entry: Path, bundle: Bundle) -> Ruleset | None:
    listing, checksum, content = entry.read_bytes().split(b"\n", 2)
    trial = replace(bundle, data=dict(bundle.data))
    if checksum != _checksum(entry, trial, json.loads(listing), content):
        return None
    ruleset = serialization.from_bytes(content, trial)
    bundle.data.update(trial.data)
    with suppress(OSError):
        entry.touch()
    return ruleset


def _store(entry: Path, ruleset: Ruleset, bundle: Bundle) -> None:
    files = [
        (bundle.rules.index(written.span.source), written.plain, data.name)
        for data in ruleset.all(symbols.Data)
        # A table without a type needs its own file even when it is replaced, for the types of its columns.
        if isinstance(written := data.node.content, nodes.Text) and not (data.replaced_by and data.node.of)
    ]
    content = serialization.to_bytes(ruleset, bundle)
    parts = json.dumps(files).encode(), _checksum(entry, bundle, files, content), content
    replace_file(entry, b"\n".join(parts))


def _evict(folder: Path) -> None:
    """The least recently used entries go first, with any draft that a killed process left."""
    entries = [(path, path.stat()) for path in folder.glob(f"*{_SUFFIX}*")]
    size = 0
    for count, (path, status) in enumerate(sorted(entries, key=lambda each: -each[1].st_mtime), 1):
        size += status.st_size
        if count > MOST_ENTRIES or size > MOST_BYTES:
            path.unlink(missing_ok=True)


def _key(bundle: Bundle) -> str:
    replacements = [(name, *_named(file)) for name, file in sorted(bundle.replacements.items())]
    return digest([json.dumps([list(map(_named, bundle.rules)), replacements, bundle.edition]).encode()])


def _checksum(entry: Path, bundle: Bundle, files: Iterable[_DataFile], content: bytes) -> bytes:
    """Reads the data files into the bundle."""
    sources = [
        bundle.data_file(nodes.Text(Span(bundle.rules[index], 0, 0), (written,)), name)
        for index, written, name in files
    ]
    return digest([entry.name.encode(), json.dumps(list(map(_named, sources))).encode(), content]).encode()


@cache
def _code_version() -> bytes:
    """From the code itself, since the version number does not move in a checkout."""
    folders = (Path(package.__file__ or "").parent for package in (dsl, grammar))
    files = [
        path for folder in folders for path in sorted(folder.rglob("*")) if path.suffix in (".py", ".lark")
    ]
    return digest([sys.version.encode(), *map(Path.read_bytes, files)]).encode()


def _named(file: Source) -> tuple[str, str]:
    return file.name, file.text


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
