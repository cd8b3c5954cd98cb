"""An author's edit loop against an earlier release's, both on that release's Fractal."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any
from unittest import mock

from benchmarks.timing import ROOT, best_of, checked_out, python, seconds, simulate

RELEASE = "e3cc1f4"
ROUNDS = 5
GAMES = 100

_edits = count()


def measure() -> Iterator[tuple[str, str]]:
    with checked_out(RELEASE) as release, tempfile.TemporaryDirectory() as cache:
        fractal = release / "rulesets" / "fractal"
        file = fractal / "actions.automa"  # the largest
        text = file.read_text(encoding="utf-8")

        def command(arguments: list[str], checkout: Path) -> float:
            file.write_text(f"# Edit {next(_edits)}\n{text}", encoding="utf-8")
            if arguments == ["lint"] and checkout == ROOT:  # the release plays no games
                arguments = ["lint", "--games", "0"]
            return seconds(lambda: python("-m", "automa", *arguments, str(fractal), checkout=checkout))

        def games(checkout: Path) -> float:
            flags = "--score-only", "--option=pace=quick"
            return float(simulate(str(fractal), GAMES, *flags, checkout=checkout)["seconds"])

        def compared(timed: Callable[[Path], float]) -> str:
            then, now = best_of(ROUNDS, partial(timed, release), partial(timed, ROOT))
            return f"{then / now:.1f}× as fast ({now * 1000:.0f} ms against {then * 1000:.0f} ms)"

        with mock.patch.dict(os.environ, AUTOMA_CACHE=cache):
            with ExitStack() as stack:
                editors = {each: stack.enter_context(editor(each, file)) for each in (release, ROOT)}
                figure = compared(lambda checkout: seconds(editors[checkout]))
            yield "The editor's first diagnostics after an edit to one rule", figure
            for name in ("lint", "fmt --check", "test"):
                yield f"`{name}` after an edit to one file", compared(partial(command, name.split()))
            yield "`simulate` at `pace=quick`", compared(games)


@contextmanager
def editor(checkout: Path, file: Path) -> Iterator[Callable[[], None]]:
    """Gives a function that misspells a name in the open file, and waits until the server says so."""
    text, document = file.read_text(encoding="utf-8"), {"uri": file.as_uri()}
    command = [sys.executable, "-m", "automa", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=checkout) as server:
        assert server.stdin and server.stdout
        send, messages = partial(_send, server.stdin), _received(server.stdout)

        def edit() -> None:
            version = next(_edits)
            slip = f"misspelt_{version}"
            change = {"text": f"{text}\naction edited:\n  {slip}\n"}
            send(
                "textDocument/didChange",
                textDocument=document | {"version": version},
                contentChanges=[change],
            )
            next(message for message in messages if slip in message)

        try:
            send("initialize", id=1, capabilities={})
            next(messages)
            send("initialized")
            send(
                "textDocument/didOpen",
                textDocument=document | {"languageId": "automa", "version": -1, "text": text},
            )
            edit()
            yield edit
        finally:
            server.kill()


def _send(stream: IO[bytes], method: str, id: int | None = None, **params: Any) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | ({"id": id} if id else {}))
    stream.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
    stream.flush()


def _received(stream: IO[bytes]) -> Iterator[str]:
    while headers := dict(line.decode().split(": ") for line in iter(lambda: stream.readline().strip(), b"")):
        yield stream.read(int(headers["Content-Length"])).decode()
