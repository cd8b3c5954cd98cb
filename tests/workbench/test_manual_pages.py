"""The manual as it is built into the site."""

import json
import re

import pytest

from automa.workbench import manual
from dsl.codes import codes
from tests.workbench.bench import workspace_of


@pytest.fixture(scope="module")
def built():
    files = manual.files()
    return json.loads(files["manual.json"]) | {"files": files}


def test_each_page_is_listed_and_each_code_has_one(built):
    listed = [name for names in built["groups"].values() for name in names]
    assert sorted(built["pages"]) == sorted(listed + [f"codes/{code}.md" for code in codes()])
    assert listed[0] == "tutorial.md" and "architecture.md" not in listed


def test_links_and_pictures_lead_somewhere(built):
    html = "".join(page["html"] for page in built["pages"].values())
    links = set(re.findall(r'data-page="([^"#]+)#?([^"]*)"', html))
    assert {("codes/extra-column.md", ""), ("language.md", "files"), ("codes/unused.md", "")} <= links
    for name, anchor in links:
        assert f'data-anchor="{anchor}' in built["pages"][name]["html"]
    assert {each[:6] for each in re.findall(r'<a href="([^"]*)"', html)} == {"#", "https:"}
    assert len(re.findall("<a ", html)) == html.count("</a>")
    assert {"crow.png"} <= set(re.findall(r'data-picture="([^"]+)"', html)) <= set(built["files"])
    assert "&lt;b&gt;Trade" in built["pages"]["flowcharts.md"]["html"]


@pytest.mark.parametrize(
    ("page", "number", "files", "problems"),
    [
        ("data-files.md", 0, ["orders.csv"], []),
        ("language.md", 3, [], []),
        ("codes/unknown-name.md", 0, [], ["unknown-name"]),
        ("codes/header.md", 0, [], ["header"]),
        ("codes/header.md", 1, [], []),
        ("codes/bad-translation.md", 1, ["translations/fr.po"], []),
    ],
)
def test_an_example_is_a_whole_project(built, page, number, files, problems):
    example = built["pages"][page]["examples"][number]
    assert list(example) == ["rules.automa", *files]
    *_, last = workspace_of(example).analyses()
    assert [each.code for each in last.diagnostics if each.severity == "error"] == problems


def test_a_codes_two_examples_keep_their_own_files(built):
    wrong, mended = built["pages"]["codes/bad-translation.md"]["examples"]
    assert "{pièces}" in wrong["translations/fr.po"] and "{pièces}" not in mended["translations/fr.po"]


def test_the_tutorials_pieces_are_no_projects(built):
    assert built["pages"]["tutorial.md"]["examples"] == []
