"""When the language server lints, and what it publishes on the way."""

import asyncio
import threading

import pytest

from automa.exploring.explorer import Explorer
from automa.lsp.buffers import Buffer, Buffers
from automa.lsp.scheduler import LintScheduler
from automa.project import Project

pytestmark = pytest.mark.asyncio
URI = "untitled:rules.automa"
RULES = 'automa "A"\nlanguage 1\nvar idle = 0\ngame: tell "Hi"\n'


class Editor:
    def __init__(self):
        self.buffers, self.published, self.version = Buffers(), [], 0
        self.scheduler = LintScheduler(self.buffers, self.show)

    def show(self, params):
        marks = [(each.code, each.range.start.line + 1) for each in params.diagnostics]
        self.published.append((params.version, marks))

    def type(self, text):
        self.version += 1
        self.buffers.by_path[URI] = Buffer.of(URI, self.version, text, "automa")
        self.scheduler.changed(URI)

    async def shown(self, version, marks):
        async with asyncio.timeout(20):
            while (version, marks) not in self.published:
                await asyncio.sleep(0.01)


async def test_errors_come_first_and_a_warning_stays_until_it_is_mended():
    editor = Editor()
    editor.type(RULES)
    await editor.shown(1, [("unused", 3)])
    editor.type("\n" + RULES.replace('tell "Hi"', "do zzz") + "var spare = 0\n")
    await editor.shown(2, [("unused", 4), ("unknown-name", 5), ("unused", 6)])
    editor.type(RULES.replace("Hi", "{idle}"))
    await editor.shown(3, [])
    assert editor.published[:3] == [
        (1, [("unused", 3)]),
        (2, [("unused", 4), ("unknown-name", 5)]),
        (2, [("unused", 4), ("unknown-name", 5), ("unused", 6)]),
    ]


async def test_an_edit_drops_the_stages_that_are_left(monkeypatch):
    editor, ran, loop, in_stages = Editor(), [], asyncio.get_running_loop(), Project.lint_in_stages

    def interrupted(project, games):
        for found in in_stages(project, games):
            ran.append(found.stage.name)
            if len(ran) == 1:
                loop.call_soon_threadsafe(editor.type, RULES)
            yield found

    monkeypatch.setattr(Project, "lint_in_stages", interrupted)
    editor.type(RULES + "var\n")
    await editor.shown(2, [("unused", 3)])
    assert ran[:3] == ["CHECK", "CHECK", "WARNINGS"]
    assert editor.published == [(2, [("unused", 3)])]


STOPS = """automa "A"
language 1
question ships "How many?": number within 0..3
game:
  tell "It gets {6 / ships}."
"""


async def test_what_games_find_comes_last_and_stays_until_it_is_mended():
    editor = Editor()
    editor.type(STOPS)
    await editor.shown(1, [("play-error", 5)])
    editor.type("\n" + STOPS)
    await editor.shown(2, [("play-error", 6)])
    await editor.scheduler._exploring
    editor.type(STOPS.replace("0..3", "1..3"))
    await editor.shown(3, [])
    assert editor.published == [
        (1, []),
        (1, [("play-error", 5)]),
        (2, [("play-error", 6)]),
        (3, [("play-error", 5)]),
        (3, []),
    ]


async def test_nothing_waits_for_a_long_game_and_an_edit_ends_the_games(monkeypatch):
    editor, began, may_end, batches = Editor(), threading.Event(), threading.Event(), []

    def endless(explorer, games):
        while True:
            batches.append(games)
            began.set()
            may_end.wait(30)
            yield None

    monkeypatch.setattr(Explorer, "run", endless)
    editor.type(STOPS)
    assert await asyncio.to_thread(began.wait, 20)
    assert "ships" in (await editor.scheduler.analysis(URI, whole=True)).names
    editor.type(STOPS + "  do zzz\n")
    await editor.shown(2, [("unknown-name", 6)])
    may_end.set()
    await editor.scheduler._exploring
    assert len(batches) == 1
