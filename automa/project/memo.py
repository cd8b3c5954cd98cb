"""Remembers what was worked out from each file alone, for as long as its text stays the same."""

import io
import marshal
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from automa.game import cache
from dsl.source import Source

_T = TypeVar("_T")
_Key = tuple[str, str]  # the task, and the file's name


class Memo:
    def __init__(self) -> None:
        self._known: dict[_Key, tuple[Source, Any]] = {}
        self._stored: dict[_Key, tuple[str, bytes]] = {}  # by an earlier process: a digest, and a pickle

    def get(self, task: str, source: Source, work_out: Callable[[Source], _T]) -> _T:
        """The result may point into no file but `source`. Nothing is remembered of a task that raises."""
        key = task, source.name
        if key not in self._known or self._known[key][0] is not source:
            digest, content = self._stored.get(key, ("", b""))
            is_stored = content and digest == _digest(source)
            self._known[key] = source, _Unpickler(content, source).load() if is_stored else work_out(source)
        result: _T = self._known[key][1]
        return result

    @contextmanager
    def stored_as(self, name: str) -> Iterator[None]:
        """All files share one entry of the user's cache, since each write waits for the disk."""
        content = cache.read_entry(name, ".files")
        self._stored = marshal.loads(content) if content else {}
        try:
            yield
        finally:
            new = {}
            for key, (source, result) in self._known.items():
                if self._stored.get(key, ("",))[0] != _digest(source):
                    with suppress(RecursionError):
                        new[key] = _digest(source), _pickled(result)
            if new:
                cache.write_entry(name, ".files", marshal.dumps(self._stored | new))
            self._stored = {}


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
