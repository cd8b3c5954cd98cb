"""No damaged file ends in a traceback. For a longer run: `FUZZ_ROUNDS=2000 FUZZ_SEED=7 pytest` this file."""

import io
import os
import random
import re
import shutil
import zipfile

import pytest

from automa.game.rules import Rules, load_bundle
from automa.game.session import Session
from automa.presentation import sheets
from dsl import limits
from dsl.diagnostics import AutomaError
from dsl.lint import lint
from interpreter.options import resolve_options
from interpreter.playthrough import assumed
from tests.support import ROOT, rules_of, write_rules
from tests.test_exporting import AWKWARD

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "16"))
SEED = os.environ.get("FUZZ_SEED", "0")

TOKEN = re.compile(rb'"[^"\n]*"|\w+|\s+|.')
ODDITIES = [*'"\\{}[]():,;|#-*&!=\t\n\r\0\u00a0\u200b“²٣', "none", "[]", "0", "-1", "9" * 20, "<<: ", "1e99"]
YAML = """\
first: &usual
  words: "a: b"
  goods: [fish, salt cod]
  at: {x: 1, next: {x: 2}}
  plan:
    - gain(1) or else shout("no")
2:
  <<: *usual
  twin: first
  grid: [[1], [010]]
"""
DATA_RULES = AWKWARD.partition("game:")[0]
DATA_RULES += "game:\n  for thing in things:\n    for step in thing.plan: do step\n"


def mutated(content, chance):
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        kind = chance.choice(("byte", "line", "token", "word", "word", "word"))
        if kind == "byte":
            at = chance.randrange(len(content) + 1)
            content = content[:at] + chance.randbytes(1) + content[at + chance.randrange(3) :]
            continue
        parts = (content.splitlines(keepends=True) if kind == "line" else TOKEN.findall(content)) or [b""]
        words = [at for at, part in enumerate(parts) if kind == "word" and part[-1:].isalnum()]
        at, other = chance.choices(words or range(len(parts)), k=2)
        oddity = chance.choice(ODDITIES).encode()
        # A word for a word mostly still parses, and so reaches the checker and the game.
        others = [] if words else [b"", parts[at] * 2, oddity, parts[at] + oddity]
        parts[at] = chance.choice([parts[other], *others])
        content = b"".join(parts)
    return content


def mutated_workbook(content, chance):
    if chance.random() < 0.2:
        return mutated(content, chance)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = chance.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 20])
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name), chance) if name == victim else old.read(name))
    return packed.getvalue()


def lint_and_play(path, cards=None):
    """Anything but an AutomaError fails the test, and leaves the file that caused it in `tmp_path`."""
    try:
        bundle = load_bundle(path, cards)
        lint(bundle)
        rules = Rules("fuzzed", bundle)
        Session(rules, resolve_options(rules.program, {}), 1).play_on(lambda game, prompt: assumed(prompt))
    except AutomaError as error:
        assert str(error)
        assert all(found.line >= 1 and found.message for found in getattr(error, "diagnostics", ()))


@pytest.fixture
def chance(request, monkeypatch):
    for name, low in {"STEPS": 50_000, "JOURNAL_ENTRIES": 200, "EVENTS": 5000}.items():
        monkeypatch.setattr(limits, name, low)
    return random.Random(f"{SEED} {request.node.name}")


@pytest.mark.parametrize("pattern", ["tests/language/*/*.automa", "rulesets/harbour/*.automa"])
def test_damaged_rule_files(pattern, chance, tmp_path):
    originals = [path.read_bytes() for path in sorted(ROOT.glob(pattern))]
    for _ in range(ROUNDS * (3 if len(originals) > 1 else 1)):
        content = chance.choice(originals)
        header = b"" if b'automa "' in content else b'automa "Test"\nlanguage 1\n'
        # The cases do their work in tests: the first becomes the game.
        content = (
            content if b"\ngame:" in content else re.sub(rb'(?m)^test ".*":$', b"game:", content, count=1)
        )
        (tmp_path / "rules.automa").write_bytes(header + mutated(content, chance))
        lint_and_play(tmp_path / "rules.automa")


@pytest.mark.parametrize(("name", "share"), [("funfair", 10), ("fractal", 100)])
def test_damaged_folders(name, share, chance, tmp_path):
    if share > ROUNDS:
        pytest.skip("only in a longer run")
    shutil.copytree(ROOT / "rulesets" / name, tmp_path / name, ignore=shutil.ignore_patterns("tests", "*.md"))
    files = sorted(path for path in (tmp_path / name).rglob("*") if path.is_file())
    for path in chance.choices(files, k=ROUNDS // share):
        content = path.read_bytes()
        path.write_bytes(mutated(content, chance))
        lint_and_play(tmp_path / name)
        path.write_bytes(content)


@pytest.mark.parametrize("suffix", ["csv", "yaml", "xlsx"])
def test_damaged_data_files(suffix, chance, tmp_path):
    path, ruleset = tmp_path / f"things.{suffix}", rules_of(DATA_RULES).ruleset
    if suffix == "yaml":
        path.write_text(YAML)
    else:
        sheets.write(path, ruleset, ruleset.names["things"])
    assert Rules("sound", load_bundle(write_rules(tmp_path, DATA_RULES), {"things": path})).program
    content, mutate = path.read_bytes(), mutated_workbook if suffix == "xlsx" else mutated
    for round in range(ROUNDS // 2):
        path.write_bytes(mutate(content, chance))
        if round % 3:
            lint_and_play(write_rules(tmp_path, DATA_RULES), {"things": path})
        else:
            lint_and_play(
                write_rules(
                    tmp_path, f'game: score "x" = 0\nenum Good: fish, salt_cod\ntable t from "{path.name}"\n'
                )
            )
