"""What tests in several folders need."""

import contextlib
import io
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from unittest import mock

from automa.cli import main
from automa.game.rules import Rules
from dsl.files.bundle import Bundle
from dsl.source import Source

ROOT = Path(__file__).parent.parent
HEADER = 'automa "Test"\nlanguage 1\n'


@dataclass
class Result:
    status: int
    out: str
    err: str


def automa(*arguments, input=""):
    """Runs the command line in this process."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["automa", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.StringIO(input)),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
            status = 0
        except SystemExit as exit:
            status = exit.code or 0
    return Result(status, out.getvalue(), err.getvalue())


def bundle_of(text):
    """The rules, under a header that takes up lines 1 and 2."""
    return Bundle((Source("rules.automa", "rules.automa", HEADER + dedent(text).lstrip("\n")),))


def rules_of(text):
    return Rules("rules", bundle_of(text))


def events_of(game):
    """A playthrough's events as JSON."""
    return list(map(game.as_json, game.events))


def write_rules(folder, text):
    path = folder / "rules.automa"
    path.write_text(bundle_of(text).rules[0].text, encoding="utf-8")
    return path


def variations(value, others):
    """The value with one part replaced by one of `others`, dropped or added."""
    yield from others
    if isinstance(value, dict):
        yield {**value, "extra": 1}
        for key in value:
            yield {name: each for name, each in value.items() if name != key}
            yield from ({**value, key: other} for other in variations(value[key], others))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], other, *value[index + 1 :]] for other in variations(item, others))
