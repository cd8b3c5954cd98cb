"""`automa export` with a make-believe Pyodide on a host of our own, and with neither npm nor Node.js."""

import hashlib
import io
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib
from unittest import mock

import pytest

from automa.export import engine, folder, libraries, modules, pyodide, rulesets
from automa.export.site import build
from automa.game.languages import Languages
from automa.project import Project
from automa.web.app.about import about
from dsl.diagnostics import AutomaError
from dsl.files.folders import Memory
from dsl.files.writing import locked
from tests.support import ROOT, automa, write_rules
from tests.web.client import COUNTER, edit
from tests.web.conftest import give_up

ICON = (ROOT / "automa/web/app/static/icon.png").read_bytes()


@pytest.fixture(scope="module")
def wheels(shared):
    """A folder of the real ones."""
    with locked(shared / "lock"), mock.patch.dict(os.environ, AUTOMA_CACHE=str(shared)):
        try:
            libraries.wheels(None, print)
        except AutomaError as error:
            give_up(str(error))
    return shared / "wheels"


@pytest.fixture(autouse=True)
def remote(host, wheels, tmp_path, monkeypatch):
    """The folder on the host that stands for Pyodide's address. The wheels are in the cache already."""
    shutil.copytree(wheels, tmp_path / "cache" / "wheels")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "registry"))
    library = io.BytesIO()
    with zipfile.ZipFile(library, "w") as zipped:
        for name in "json/__init__.py", "unittest/case.py":
            zipped.writestr(name, "")
    files = {name: name.encode() for name in pyodide.SHA256} | {"python_stdlib.zip": library.getvalue()}
    for name, content in files.items():
        (host.folder / name).write_bytes(content)
    monkeypatch.setattr(pyodide, "SHA256", {name: hashlib.sha256(files[name]).hexdigest() for name in files})
    monkeypatch.setattr(pyodide, "ADDRESS", host.url)
    monkeypatch.setenv("AUTOMA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    return host.folder


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    write_rules(tmp_path / "game", COUNTER)
    return tmp_path / "game"


def contents(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def shipped(site, part):
    (path,) = site.glob(f"engine/{part}-*.bin")
    with tarfile.open(fileobj=io.BytesIO(zlib.decompress(path.read_bytes()))) as tar:
        return {entry.name: tar.extractfile(entry).read() for entry in tar}


def program(tmp_path, name, script):
    if sys.platform == "win32":
        pytest.skip("it needs a shell")
    (tmp_path / "bin").mkdir(exist_ok=True)
    (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "bin" / name).chmod(0o755)


def test_an_export_tells_of_a_game_that_stops_and_goes_on(game, tmp_path):
    (game / "more.automa").write_text('event split(n: number within 0..3) "Split":\n  tell "{6 / n}"\n')
    result = automa("export", game, "--output", "site")
    assert result.status == 0 and "divides by zero" in result.err
    assert (tmp_path / "site" / "index.html").exists()


def test_an_export_has_its_title_icon_credits_and_licences_and_only_what_play_needs(game, tmp_path):
    icon = ICON[:16] + struct.pack(">II", 200, 200) + ICON[24:]
    (game / "icon.png").write_bytes(icon)
    (game / "credits").mkdir()
    (game / "README.md").write_text("# Test\n\nAfter a game by <b>Somebody</b>.\n")
    result = automa("export", game, "--output", "site", "--title", "Cats & <dogs>")
    assert result.status == 0 and "#/new/game" in result.out and "Node.js is not installed" in result.out

    site, files = tmp_path / "site", contents(tmp_path / "site")
    manifest = json.loads(files["manifest.json"])
    assert (manifest["name"], manifest["icons"][0]["sizes"], files["icon.png"]) == (
        "Cats & <dogs>",
        "200x200",
        icon,
    )
    page = files["index.html"].decode()
    assert "<title>Cats &amp; &lt;dogs&gt;</title>" in page and "a game by &lt;b&gt;Somebody" in page
    assert set(re.findall(r'(?:src|href)="(.*?)"', page)) <= set(files)

    licences = files["licences.txt"].decode().split("\n\n" + "=" * 32 + "\n")[1:]
    texts = {part.split()[0]: part for part in licences}
    for name in (
        "automa-rules",
        "Pyodide",
        "Python",
        "Emscripten",
        *(each.partition("-")[0] for each in libraries.SHA256),
    ):
        assert re.search("warrant", texts[name], re.IGNORECASE), name

    code = shipped(site, "library") | shipped(site, "engine")
    assert {"json/__init__.py", "lark/lark.py", "dsl/check/__init__.py", "grammar/automa.lark"} <= set(code)
    assert not [name for name in code if re.search("unittest|/cli/|/server/|dsl/lint|/tests/|x86_64", name)]
    assert str(tmp_path).encode() not in b"".join([*files.values(), *shipped(site, "rulesets").values()])


def test_no_shipped_module_imports_one_that_is_left_out(remote, wheels):
    library = modules.library(contents(remote), contents(wheels))
    files = library | modules.engine()
    # Each has a fallback, or is for something other than play.
    may_be_missing = {"dsl.lint", "yaml._yaml", "numpy", "automa.api"}

    def is_there(module):
        path = module.replace(".", "/")
        if module.partition(".")[0] in sys.stdlib_module_names:
            return (
                not f"{path}/".startswith(modules.UNUSED_PATHS)
                or module.removesuffix(".path") in modules.BUILT_IN.split()
            )
        return f"{path}.py" in files or f"{path}/__init__.py" in files or module in may_be_missing

    missing = []
    for name, source in files.items():
        # A library's indented imports are for features and systems that we do not use.
        # Those of a project are for an author's tasks.
        indent = "" if name in library or name.startswith("automa/project/") else " *"
        text = source.decode() if name.endswith(".py") else ""
        imports = re.findall(rf"^{indent}(?:from (\w[\w.]*) import |import ([\w.]+)$)", text, re.M)
        missing += [(name, module) for module in map("".join, imports) if not is_there(module)]
    assert missing == []


def test_a_site_is_made_from_memory_alone(game, tmp_path):
    built = engine.build(None, print)
    rules = Project(Memory(contents(game)), "game").rules()
    found = [rulesets.Exported(rules, about(rules), None, Languages())]
    automa("export", game, "--output", "site")
    shutil.rmtree(game)
    with mock.patch("io.open", None), mock.patch("builtins.open", None):
        files = build(built, found, "Test", None)
    written = contents(tmp_path / "site")
    assert b"It has" in zlib.decompress(next(files[name] for name in files if "/rulesets-" in name))
    assert len(files) == len(written) - 1  # without the marker
    assert all(files[name] == written[name] for name in files if "/library-" in name or "/engine-" in name)


def test_a_second_export_replaces_its_own_files_and_no_others(game, tmp_path, host):
    site = tmp_path / "site"
    automa("export", game, "--output", site)
    for name in "CNAME", "engine/mine.txt":
        (site / name).write_text("mine")
    before = contents(site)
    edit(game / "rules.automa", "It has", "It owns")

    real = folder.replace_file

    def until_the_disk_is_full(path, content):
        if path.name == "worker.js":
            raise OSError(28, "No space left on device", str(path))
        real(path, content)

    with mock.patch.object(folder, "replace_file", until_the_disk_is_full):
        assert "No space left" in automa("export", game, "--output", site).err
    assert before.items() <= contents(site).items()

    assert automa("export", game, "--output", site).status == 0
    after = contents(site)
    assert len(after) == len(before) and after["CNAME"] == after["engine/mine.txt"] == b"mine"
    assert b"It owns" in shipped(site, "rulesets")["catalog/0000.json"]
    assert len(list(site.glob("app-*"))) == 1 and len(host.requests) == len(pyodide.SHA256)


@pytest.mark.parametrize("taken", ["site", "site/index.html", "site/.git"])
def test_a_folder_that_it_did_not_write_is_refused(taken, game, tmp_path):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    result = automa("export", game, "--output", "site")
    assert result.status == 2 and "give --output a new" in result.err
    assert (tmp_path / taken).read_text() == "mine" and len(list(tmp_path.glob("site/*"))) <= 1


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("more.automa", b"var x = nobody\n", "more.automa:1:9"),
        ("more.automa", b'require 1 > 2 else "Never."\n', "cannot start with the default options: Never."),
        ("rules.automa", b'automa "Test"\nlanguage 1\n', "has no `game:`"),
        ("icon.png", b"GIF89a", "square PNG"),
        ("icon.png", ICON[:16] + struct.pack(">II", 512, 300), "square PNG"),
    ],
    ids=["error", "no start", "no game", "no PNG", "oblong"],
)
def test_a_ruleset_with_errors_is_refused_before_anything_is_done(name, content, words, game, tmp_path, host):
    (game / name).write_bytes(content)
    result = automa("export", game, "--output", "site")
    assert result.status == 1 and words in result.err
    assert not (tmp_path / "site").exists() and not host.requests


def test_the_runtime_comes_from_npm_where_there_is_one(remote, tmp_path, host):
    with tarfile.open(tmp_path / "packed", "w:gz") as tar:
        tar.add(remote, "package")
    wanted = f"pack pyodide@{pyodide.VERSION}"
    program(
        tmp_path,
        "npm",
        f'[ "$1 $2" = "{wanted}" ] && /bin/cp {tmp_path}/packed pyodide-{pyodide.VERSION}.tgz',
    )
    assert pyodide.runtime(None, print) == contents(remote) and not host.requests


def test_a_damaged_cache_is_fetched_again_and_a_failing_npm_is_passed_over(remote, tmp_path):
    program(tmp_path, "npm", "exit 1")
    pyodide.runtime(None, print)
    next((tmp_path / "cache").glob("pyodide-*/pyodide.mjs")).write_text("damaged")
    assert pyodide.runtime(None, print) == contents(remote)


def test_a_download_with_another_hash_is_refused_and_not_kept(host, tmp_path):
    host.changes = {"wasm": lambda content: content + b"!"}
    with pytest.raises(AutomaError, match=r"pyodide\.asm\.wasm is damaged, or of another version"):
        pyodide.runtime(None, print)
    assert os.listdir(tmp_path / "cache") == ["wheels"]


def test_the_libraries_come_from_pip_and_only_with_their_hashes(wheels, tmp_path):
    registry = (tmp_path / "cache" / "wheels").rename(tmp_path / "registry")
    with zipfile.ZipFile(changed := next(registry.glob("polib-*")), "a") as wheel:
        wheel.writestr("more.py", "")
    with pytest.raises(AutomaError, match=r"(?s)cannot fetch the app's libraries.*HASHES"):
        libraries.wheels(None, print)
    assert os.listdir(tmp_path / "cache") == []

    shutil.copy(wheels / changed.name, changed)
    assert libraries.wheels(None, print) == contents(wheels) == contents(tmp_path / "cache" / "wheels")


def test_without_a_registry_it_gives_a_command_that_fetches_the_libraries(remote, game, wheels, tmp_path):
    shutil.rmtree(tmp_path / "cache")
    result = automa("export", game, "--output", "site", "--runtime", remote)
    assert result.status == 1 and not (tmp_path / "site").exists()

    command = re.search("pip download .*", result.err)[0].split()
    subprocess.run([sys.executable, "-m", *command, "--find-links", wheels], cwd=remote, check=True)
    result = automa("export", game, "--output", "site", "--runtime", remote)
    assert result.status == 0 and "Fetching" not in result.out


def test_without_a_network_it_says_what_to_fetch_and_takes_that(remote, game, host, tmp_path):
    host.stop()
    result = automa("export", game, "--output", "site")
    assert result.status == 1 and not (tmp_path / "site").exists()
    assert all(words in result.err for words in (host.url, "--runtime", "pip download", *pyodide.SHA256))

    program(tmp_path, "node", "exit 1")
    result = automa("export", game, "--output", "site", "--runtime", remote)
    assert result.status == 0 and "Node.js could not run Pyodide" in result.out

    (remote / "pyodide.mjs").unlink()
    assert "there is no pyodide.mjs" in automa("export", game, "--output", "site", "--runtime", remote).err
