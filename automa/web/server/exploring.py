"""Plays lint's games in a process of its own, so that no tap waits for them and an edit can end them."""

import multiprocessing
import signal
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

from automa.presentation.secrets import redacted_error
from automa.project import Project
from dsl.diagnostics import Diagnostic, RulesError


class Exploration:
    def __init__(self, path: Path) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would hold the server's sockets open
        self._pipe, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_explore, args=(path, sender), daemon=True)
        self._found: list[Diagnostic] = []
        with sender:
            self._process.start()

    def found(self) -> list[Diagnostic]:
        """Nothing until the last game has been played."""
        if not self._pipe.closed and self._pipe.poll():
            with suppress(EOFError):
                self._found = self._pipe.recv()
            self.stop()
        return self._found

    def stop(self) -> None:
        self._process.kill()
        self._pipe.close()


def _explore(path: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends this process as it leaves
    with suppress(RulesError, BrokenPipeError), Project.at(path).cached() as project:
        found = project.lint(games=None)
        secrets = found.model.secrets
        pipe.send(
            [
                replace(each, message=redacted_error(secrets, each).message)
                for each in found.diagnostics
                if each.replay
            ]
        )
