"""Lints in a worker thread, a stage at a time, and publishes what each stage finds.

The check begins at the keystroke, while the pause that keeps half-typed words from being marked is still
running. An edit drops the stages that have not begun. Games come last, in a thread that nothing waits for.
"""

import asyncio
import gc
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import monotonic

from lsprotocol import types as lsp

from automa.ide.analysis import Analysis, analyses
from automa.ide.edits import followed
from automa.lsp.buffers import Buffers
from automa.lsp.conversions import diagnostic_of
from automa.lsp.roots import Root, roots_of
from automa.project import Project
from automa.project.findings import Stage
from dsl.diagnostics import Diagnostic
from dsl.source import whole_file

_PAUSE = 0.15  # seconds without an edit before anything is published
_LONG_PAUSE = 0.3  # before the whole check of a large ruleset, which a keystroke cannot interrupt
_REQUEST_WAIT = 0.4  # seconds that a request waits for a fresh analysis before it takes the last one


@dataclass
class _Ruleset:
    project: Project
    last: Analysis = field(default_factory=Analysis)
    run: Iterator[Analysis] | None = None  # the stages that are left
    games: Iterator[Analysis] | None = None  # the rest of the run, once only games are left
    is_new: bool = True  # until its first run comes to the games


class LintScheduler:
    def __init__(self, buffers: Buffers, publish: Callable[[lsp.PublishDiagnosticsParams], None]) -> None:
        self._buffers = buffers
        self._publish = publish
        self._roots: dict[str, Root] = {}  # of the open files
        self._are_roots_stale = False
        self._rulesets: dict[Root, _Ruleset] = {}
        self._shown: dict[str, lsp.PublishDiagnosticsParams] = {}
        self._changed: set[str] = set()
        self._changed_at = 0.0
        self._edited, self._checked, self._linted = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._exploring: asyncio.Task[None] | None = None

    def changed(self, path: str, keeps_roots: bool = False) -> None:
        self._changed.add(path)
        self._changed_at = monotonic()
        self._are_roots_stale |= not keeps_roots
        self._edited.set()
        self._checked.clear()
        self._linted.clear()
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._catch_up())

    async def analysis(self, path: str, patient: bool = True, whole: bool = False) -> Analysis:
        """The last one of this file's ruleset, checked or `whole`. Only the first is always waited for."""
        ruleset = self._ruleset(path)
        is_first = not ruleset or (ruleset.is_new and (whole or not ruleset.last.by_stage))
        if self._task and (patient or is_first):
            await _wait(self._linted if whole else self._checked, None if is_first else _REQUEST_WAIT)
        return ruleset.last if (ruleset := self._ruleset(path)) else Analysis()

    def _ruleset(self, path: str) -> _Ruleset | None:
        return self._rulesets.get(self._roots[path]) if path in self._roots else None

    async def _catch_up(self) -> None:
        while self._changed or any(each.run for each in self._rulesets.values()):
            for root in await self._restart() if self._changed else list(self._rulesets):
                await asyncio.to_thread(_advance, self._rulesets[root], root)
            is_checked = not any(Stage.CHECK in each.last.to_come for each in self._rulesets.values())
            if is_checked and not self._changed:
                self._checked.set()
            if await self._is_quiet_for(_PAUSE):  # or else these diagnostics are already stale
                self._show()
            if not is_checked:
                await self._is_quiet_for(_LONG_PAUSE)
        self._linted.set()
        gc.collect()  # the old models, while nobody is typing
        if not self._exploring or self._exploring.done():
            self._exploring = asyncio.create_task(self._explore())

    async def _explore(self) -> None:
        while root := next((root for root, each in self._rulesets.items() if each.games), None):
            await self._linted.wait()
            await self._is_quiet_for(_LONG_PAUSE)
            ruleset = self._rulesets.get(root)
            if not (self._linted.is_set() and ruleset and (games := ruleset.games)):
                continue
            found = await asyncio.to_thread(_next, games, root)
            if ruleset.games is games and found is not ruleset.last:
                ruleset.last, ruleset.games = found, games if found.to_come else None
                if self._linted.is_set():
                    self._show()

    async def _is_quiet_for(self, seconds: float) -> bool:
        await _wait(self._edited, self._changed_at + seconds - monotonic())
        return not self._changed

    async def _restart(self) -> list[Root]:
        """Begins anew with the rulesets that have changed, and gives those."""
        changed, self._changed, buffers = self._changed, set(), dict(self._buffers.by_path)
        self._edited.clear()
        if self._are_roots_stale:
            self._are_roots_stale = False
            self._roots = await asyncio.to_thread(roots_of, buffers)
        known, roots = self._rulesets, dict.fromkeys(self._roots.values())
        self._rulesets = {root: known.get(root) or _Ruleset(Project(root.files(buffers))) for root in roots}
        stale = [root for root in roots if root not in known or any(map(root.may_read, changed))]
        for root in stale:
            ruleset = self._rulesets[root]
            ruleset.project.files = root.files(buffers)
            ruleset.run, ruleset.games = analyses(ruleset.project, ruleset.last, games=None), None
        return stale

    def _show(self) -> None:
        opened = self._buffers.by_path
        # A file that was just opened is not called clean before the last stage.
        faults: dict[str, list[lsp.Diagnostic]] = {
            path: []
            for path, root in self._roots.items()
            if not self._rulesets[root].run or self._buffers.uri(path) in self._shown
        }
        for root, ruleset in self._rulesets.items():
            for diagnostic in [*ruleset.last.diagnostics, *self._unconfirmed(ruleset.last)]:
                path = diagnostic.file
                if path == root.path and not root.lone:  # an editor cannot mark a folder
                    path = next(path for path, its_root in self._roots.items() if its_root == root)
                shown = diagnostic_of(diagnostic, self._buffers)
                if shown not in faults.setdefault(path, []):
                    faults[path].append(shown)
        wanted = {}
        for path, found in faults.items():
            uri = self._buffers.uri(path)
            found.sort(key=lambda each: each.range.start)
            wanted[uri] = lsp.PublishDiagnosticsParams(
                uri, found, opened[path].version if path in opened else None
            )
        for uri in self._shown.keys() - wanted.keys():
            self._publish(lsp.PublishDiagnosticsParams(uri, []))
        for uri, params in wanted.items():
            if params != self._shown.get(uri):
                self._publish(params)
        self._shown = wanted

    def _unconfirmed(self, analysis: Analysis) -> Iterator[Diagnostic]:
        for diagnostic in analysis.unconfirmed:
            buffer = self._buffers.by_path.get(diagnostic.file)
            if span := followed(diagnostic.span, buffer.source) if buffer else diagnostic.span:
                yield replace(diagnostic, span=span)


async def _wait(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


def _advance(ruleset: _Ruleset, root: Root) -> None:
    if not ruleset.run:
        return
    ruleset.last = _next(ruleset.run, root)
    if set(ruleset.last.to_come) <= {Stage.GAMES}:
        ruleset.games = ruleset.run if ruleset.last.to_come else None
        ruleset.run, ruleset.is_new = None, False


def _next(run: Iterator[Analysis], root: Root) -> Analysis:
    try:
        return next(run)
    except Exception as error:
        logging.exception("could not check %s", root.path)
        message = f"Automa itself failed while checking `{root.lone or root.folder.name}`: {error!r}"
        # No code, since codes are for faults in the rules, which `automa explain` can help with.
        return Analysis([Diagnostic("", message, whole_file(root.path), "please report this")])
