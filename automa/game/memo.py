"""Remembers what was worked out from each file alone, for as long as its text stays the same."""

import io
import marshal
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, TypeVar

from automa.game import cache
from dsl.source import Source

_T = TypeVar("_T")
_KIND = ".files"


class Memo:
    """For one task. Its results may point into no file but their own. One that raises is not remembered."""

    def __init__(self, task: str) -> None:
        self._task = task
        self._known: dict[str, tuple[Source, Any]] = {}  # by the file's name
        self._entry: str | None = None

    def get(self, source: Source, work_out: Callable[[Source], _T]) -> _T:
        if source.name not in self._known or self._known[source.name][0] is not source:
            digest, content = self._stored.get(source.name, ("", b"")) if self._entry else ("", b"")
            is_stored = content and digest == _digest(source)
            self._known[source.name] = (
                source,
                _Unpickler(content, source).load() if is_stored else work_out(source),
            )
        result: _T = self._known[source.name][1]
        return result

    @contextmanager
    def stored_for(self, path: str) -> Iterator[None]:
        """A ruleset's files share one entry of the user's cache, since each write waits for the disk."""
        self._entry = entry = f"{self._task} {path}"
        try:
            yield
        finally:
            new = {}
            for name, (source, result) in self._known.items():
                if self._stored.get(name, ("",))[0] != _digest(source):
                    with suppress(RecursionError):
                        new[name] = _digest(source), _pickled(result)
            if new:
                cache.write_entry(entry, _KIND, marshal.dumps(self._stored | new))
            self._entry = None
            vars(self).pop("_stored", None)

    @cached_property
    def _stored(self) -> dict[str, tuple[str, bytes]]:
        """By an earlier process: the digest of each file's text, and its result as a pickle."""
        content = self._entry and cache.read_entry(self._entry, _KIND)
        return marshal.loads(content) if content else {}


def _digest(source: Source) -> str:
    return cache.digest([source.text.encode(errors="surrogatepass")])


def _the_source() -> Source:
    """Only its name is pickled, so that a result names the file as it is called where it is read back."""
    raise NotImplementedError


def _pickled(result: object) -> bytes:
    content = io.BytesIO()
    pickler = pickle.Pickler(content)
    pickler.dispatch_table = {Source: lambda _: (_the_source, ())}
    pickler.dump(result)
    return content.getvalue()


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, source: Source) -> None:
        super().__init__(io.BytesIO(content))
        self.source = source

    def find_class(self, module: str, name: str) -> Any:
        source = self.source  # `self` in the function would be a cycle, which keeps the whole pickle alive
        return (lambda: source) if name == _the_source.__name__ else super().find_class(module, name)
