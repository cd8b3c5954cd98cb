"""The tutorial works when followed to the letter, and the recipes are clean under the linter.

The tutorial's fences say what its reader does:

    automa file              replaces the rule file
    automa add               adds to its end
    automa find, then change replaces one passage; `po find` and `po change` do so in the translation
    csv NAME                 replaces that file
    console tutorial         runs each `$` line, types each `>` line, and sees the rest (`...` skips lines)
    console tutorial fails   the same, for commands that report a fault
"""

import re
import shlex
from pathlib import Path

import pytest

from tests.export.conftest import host  # noqa: F401
from tests.export.test_command import remote, wheels  # noqa: F401
from tests.support import ROOT, automa, write_rules
from tests.web.conftest import shared  # noqa: F401

FILES = {"automa": "rules.automa", "po": "translations/fr.po"}


def fences(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```([^\n]*)\n(.*?)^```", text, re.M | re.S)


def filled_lines(text):
    return [line.rstrip() for line in text.splitlines() if line.strip()]


def check_commands(session, status):
    for command, shown in re.findall(r"^\$ automa (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
        typed = "".join(line.strip() + "\n" for line in re.findall(r"^>(.*)", shown, re.M))
        result = automa(*shlex.split(command), input=typed)
        seen = "\n".join(filled_lines(result.out + result.err)) + "\n"
        lines = [r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in filled_lines(shown)]
        assert result.status == status, f"automa {command}\n{seen}"
        assert re.fullmatch("".join(lines), seen), f"automa {command}\n{seen}"


def test_the_tutorial_can_be_followed(remote):  # noqa: F811
    for page in "tutorial.md", "more-rules.md":
        follow(page)
    assert automa("test", "crow").status == 0
    assert Path("site/index.html").exists() and "Sly one" in Path("crow.html").read_text(encoding="utf-8")


def follow(page):
    found = ""
    for kind, body in fences(page):
        language, step = kind.split()[:2]
        if language == "console":
            check_commands(body, status=1 if kind.endswith("fails") else 0)
            continue
        path = Path("crow", FILES.get(language, step))
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        if step == "find":
            assert text.count(body) == 1, body
            found = body
        else:
            edited = {"add": f"{text}\n{body}", "change": text.replace(found, body)}
            path.write_text(edited.get(step, body), encoding="utf-8")


RECIPES = [body for kind, body in fences("recipes.md") if kind == "automa"]


@pytest.mark.parametrize("recipe", RECIPES, ids=range(1, len(RECIPES) + 1))
def test_a_recipe_is_clean_and_has_a_test(recipe, tmp_path):
    result = automa("lint", write_rules(tmp_path, recipe), "--strict")
    assert result.status == 0, result.out + result.err
    assert "\ntest " in recipe


def test_the_dice_recipe_works_with_a_real_die(tmp_path):
    (question,) = [body for kind, body in fences("recipes.md") if kind == "text"]
    dice = next(recipe for recipe in RECIPES if "define die" in recipe)
    test = 'test "sixes":\n  answer die = 6\n  do game\n  expect score == 6 and asked(die) == 6\n'
    result = automa("test", write_rules(tmp_path, re.sub(r"define die.*\n", question, dice) + test))
    assert result.status == 0, result.out + result.err
