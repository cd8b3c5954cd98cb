"""The tutorial's sequel and the terminal's page work when followed to the letter, and the recipes are clean.

A browser follows the tutorial itself, in `workbench/test_tutorial.py`. The fences say what the reader does:

    automa file              replaces the rule file
    automa add               adds to its end
    automa find, then change replaces one passage; `po find` and `po change` do so in the translation
    csv NAME                 is what that file holds afterwards
    text shown PART          sees each line in that part of the workbench (`…` is any number)
    console shown            runs each `$` line, types each `>` line, and sees the rest (`...` skips lines)
    console online           the same, for commands that fetch something
"""

import re
import shlex
from pathlib import Path

import pytest

from automa.workbench.tasks import flowcharts, linting, testing
from tests.export.conftest import host  # noqa: F401
from tests.export.test_command import remote, wheels  # noqa: F401
from tests.support import ROOT, automa, write_rules
from tests.web.conftest import shared  # noqa: F401
from tests.workbench.bench import workspace_of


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


def test_the_terminals_page_can_be_followed(remote):  # noqa: F811
    for kind, body in fences("terminal.md"):
        if kind.startswith("console"):
            check_commands(body, status=0)
    assert Path("site/index.html").exists()


def edited(text, step, found, body):
    if step == "change":
        assert text.count(found) == 1, found
        return text.replace(found, body)
    return f"{text}\n{body}" if step == "add" else body


def pattern_of(line):
    """A page may have other spaces, and shows no backticks."""
    words = map(re.escape, line.replace("`", "").split())
    return re.compile(r"\s*".join(words).replace("…", r"\d+"))


def seen_in(part, files):
    workspace = workspace_of(files)
    if part == "Problems":
        *_, last = linting.stages(workspace)
        return [last.verdict, *(each.message for each in last.problems)]
    if part == "Charts":
        return [" ".join(box["heading"]) for box in flowcharts.chart(workspace, "")["boxes"]]
    assert part == "Tests"
    *outcomes, _ = testing.run(workspace)
    failed = [each["title"] for each in outcomes if each["failure"]]
    passed = len(outcomes) - len(failed)
    return [f"{len(failed)} failed, {passed} passed" if failed else f"{passed} tests passed", *failed]


def test_more_rules_goes_on_from_the_tutorial():
    files, found = {}, ""
    edits = [(kind, body) for kind, body in fences("tutorial.md") if kind.startswith(("automa", "csv"))]
    for kind, body in edits + fences("more-rules.md"):
        language, step, *part = kind.split()
        if step == "shown":
            seen = [each.replace("`", "") for each in seen_in(*part, files)]
            for line in filled_lines(body):
                assert any(map(pattern_of(line).fullmatch, seen)), (line, seen)
        elif step == "find":
            found = body
        else:
            file = "rules.automa" if language == "automa" else step
            files[file] = edited(files.get(file, ""), step, found, body)
    assert "Sly one" in files["plans.csv"]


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
