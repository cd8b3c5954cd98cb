"""When the language server lints, and what it publishes on the way."""

import asyncio

import pytest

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

    def interrupted(project):
        for found in in_stages(project):
            ran.append(found.stage.name)
            if len(ran) == 1:
                loop.call_soon_threadsafe(editor.type, RULES)
            yield found

    monkeypatch.setattr(Project, "lint_in_stages", interrupted)
    editor.type(RULES + "var\n")
    await editor.shown(2, [("unused", 3)])
    assert ran[:3] == ["CHECK", "CHECK", "WARNINGS"]
    assert editor.published == [(2, [("unused", 3)])]
