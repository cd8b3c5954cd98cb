"""The caches of checked rulesets and of parsed files change nothing but speed."""

import os
import pickle
import shutil
import subprocess
import sys

import pytest

import dsl.check
from automa.game import cache
from dsl.model import serialization
from tests.data.support import one_field, told, write
from tests.support import ROOT, automa, bundle_of, write_rules


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOMA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def checks(monkeypatch):
    """Grows by one with each full check."""
    made, check = [], dsl.check.check
    monkeypatch.setattr(dsl.check, "check", lambda bundle: made.append(bundle) or check(bundle))
    return made


@pytest.fixture
def rules(tmp_path):
    return write(tmp_path, one_field("number", "c.csv"), {"c.csv": "id,value\n1,5\n"})


def entries(folder):
    return set(folder.glob("*.ruleset"))


def python(*arguments, code=ROOT):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=code, capture_output=True, text=True, check=True)


@pytest.mark.parametrize("name", ["caravan", "fractal", "funfair", "harbour"])
def test_a_cached_ruleset_plays_and_saves_the_same(name, tmp_path, checks):
    saves = [tmp_path / "first.json", tmp_path / "second.json"]
    first, second = (automa("run", name, "--auto", "--json", "--seed=1", "--save", save) for save in saves)
    assert first == second and first.status == 0
    assert saves[0].read_bytes() == saves[1].read_bytes()
    assert automa("run", "--resume", saves[0]).status == 0
    assert len(checks) == 1


def test_each_change_of_content_is_seen(rules, tmp_path):
    assert told(rules) == ["5"]
    (tmp_path / "c.csv").write_text("id,value\n1,6\n")
    assert told(rules) == ["6"]
    for value in "78":
        (tmp_path / "mine.csv").write_text(f"id,value\n1,{value}\n")
        assert told(rules, "--cards", f"cs={tmp_path / 'mine.csv'}") == [value]
    assert told(rules) == ["6"]
    rules.write_text(rules.read_text().replace("c.value", "c.value + 3"))
    assert told(rules) == ["9"]
    (tmp_path / "c.csv").unlink()
    assert "there is no file" in automa("info", rules).err


def test_a_change_of_our_own_code_is_seen(rules, tmp_path, folder):
    for package in ("automa", "dsl", "grammar", "interpreter", "rulesets"):
        shutil.copytree(ROOT / package, tmp_path / "code" / package)
    python("-m", "automa", "info", rules, code=tmp_path / "code")
    with (tmp_path / "code/dsl/check/purity.py").open("a") as file:
        file.write("# changed\n")
    python("-m", "automa", "info", rules, code=tmp_path / "code")
    assert len(entries(folder)) == 2


def test_errors_in_play_name_the_file_as_it_was_typed(tmp_path, checks):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
        path = write_rules(tmp_path / name, 'var n = 0\ngame: tell "{1 / n}"')
        result = automa("run", path, "--auto")
        assert f"{path}:4:" in result.out + result.err
    assert len(checks) == 1


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:-9], lambda whole: whole.replace(b"K\x05", b"K\x06")],
    ids=["empty", "cut short", "another number"],
)
def test_a_damaged_entry_is_replaced(rules, folder, checks, damage):
    told(rules)
    [entry] = entries(folder)
    entry.write_bytes(damage(entry.read_bytes()))
    assert told(rules) == told(rules) == ["5"]
    assert len(checks) == 2


def test_a_cache_that_cannot_be_written(rules, folder):
    told(rules)
    [entry] = entries(folder)
    entry.unlink()
    entry.mkdir()
    assert told(rules) == ["5"]
    shutil.rmtree(folder)
    folder.touch()
    assert told(rules) == ["5"]


def test_a_relative_folder_is_not_used(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AUTOMA_CACHE", ".")
    assert told(rules) == ["5"]
    assert not entries(tmp_path)


def test_rules_too_deep_to_store_still_play(tmp_path):
    chain = "".join(f"type T{n}:\n  next: optional T{n + 1}\n" for n in range(400))
    assert told(write_rules(tmp_path, chain + 'type T400:\n  n: number\ngame: tell "a"')) == ["a"]


@pytest.mark.parametrize("bound", ["MOST_ENTRIES", "MOST_BYTES"])
def test_the_least_recently_used_entry_goes(bound, folder, checks, monkeypatch):
    def use(number):
        cache.checked(bundle_of(f"var n = {number}"))
        for entry in entries(folder):
            os.utime(entry, (entry.stat().st_mtime - 10,) * 2)

    use(1)
    size = entries(folder).pop().stat().st_size
    monkeypatch.setattr(cache, bound, 2 if bound == "MOST_ENTRIES" else 2.5 * size)
    for number in (2, 1, 3, 1):
        use(number)
    assert (len(entries(folder)), len(checks)) == (2, 3)


def test_a_hit_loads_no_parser():
    cold, warm = (python("-X", "importtime", "-m", "automa", "run", "funfair", "--auto") for _ in range(2))
    heavy = {"lark", "jsonschema", "dsl.check"}
    assert heavy & set(cold.stderr.split())
    assert not heavy & set(warm.stderr.split())


def test_the_bytes_can_name_only_the_classes_of_a_ruleset():
    with pytest.raises(pickle.UnpicklingError, match="no part of a ruleset"):
        serialization.from_bytes(pickle.dumps(len), bundle_of(""))


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:-9], lambda whole: whole.replace(b"0 of", b"1 of")],
    ids=["empty", "cut short", "another number"],
)
def test_a_damaged_count_of_translated_texts_is_made_again(tmp_path, folder, damage):
    rules = write_rules(tmp_path, 'game: tell "Hello."')
    automa("translate", rules, "fr")
    automa("info", rules)
    [entry] = folder.glob("*.txt")
    entry.write_bytes(damage(entry.read_bytes()))
    assert "fr: 0 of 2 texts translated (0%)\n" in automa("info", rules).out
