"""Runs the small programs in tests/language, which carry what is expected of them.

Each .automa file, or folder named *.ruleset, is one case. A comment on a line says what happens there:

    # error: CODE part of the message    the checker reports this, and nothing that is not marked
    # fails: part of the message         exactly one `test` block fails here

Every other `test` block must pass. A missing header or `game:` is supplied, unless the case says `# as is`.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from dsl.check import analyse
from dsl.files.bundle import files_at, read_bundle
from dsl.model import nodes
from dsl.model.ruleset import Ruleset
from interpreter.program import Program
from interpreter.testing import run_tests

FOLDER = Path(__file__).parent / "language"
CASES = sorted(
    path
    for path in [*FOLDER.rglob("*.automa"), *FOLDER.rglob("*.ruleset")]
    if not any(parent.suffix == ".ruleset" for parent in path.relative_to(FOLDER).parents)
)
SUPPLIED = {"automa": 'automa "Test"', "language": "language 1", "game": 'game:\n  tell "Play."'}


def completed(bundle):
    """What is missing goes at the end, so that line numbers stay true."""
    text = "\n".join(source.text for source in bundle.rules)
    if re.search(r"^# as is\b", text, re.M):
        return bundle
    missing = [lines for word, lines in SUPPLIED.items() if not re.search(rf"^{word}\b", text, re.M)]
    *others, last = bundle.rules
    return replace(bundle, rules=(*others, replace(last, text="\n".join([last.text, *missing]))))


def marks(bundle, word):
    return [
        (source.name, number, part.strip())
        for source in bundle.rules
        for number, line in enumerate(source.lines, 1)
        for part in re.findall(rf"# {word}: (.*?)(?=# {word}: |$)", line)
    ]


def assert_marked(diagnostics, expected, fits):
    """Pairs each mark with one diagnostic on its line."""
    surplus, missing = list(diagnostics), []
    for file, line, mark in expected:
        on_line = [found for found in surplus if (found.span.source.name, found.line) == (file, line)]
        if match := next((found for found in on_line if fits(found, mark)), None):
            surplus.remove(match)
        else:
            missing.append(f"expected at {file}:{line}: {mark}")
    if missing or surplus:
        pytest.fail("\n".join([*missing, *(f"not expected: {found}" for found in surplus)]), pytrace=False)


def says(diagnostic, part):
    return part in f"{diagnostic.message} {diagnostic.hint or ''}"


def has_code_and_says(diagnostic, mark):
    code, _, part = mark.partition(" ")
    return diagnostic.code == code and says(diagnostic, part)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_case(path):
    bundle = completed(read_bundle(files_at(path)))
    model, errors = analyse(bundle)
    assert_marked(errors, marks(bundle, "error"), has_code_and_says)
    if errors:
        assert not marks(bundle, "fails"), "no test runs in a case with errors"
        return
    outcomes = list(run_tests(Program(Ruleset(**vars(model)))))
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    assert_marked(failures, marks(bundle, "fails"), says)
    expects = any(isinstance(node, nodes.Expect) for node in nodes.walk(*model.tests))
    assert expects or failures, "this case asserts nothing"
