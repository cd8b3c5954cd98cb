"""`automa graph`."""

import shutil
from xml.etree import ElementTree

import pytest

from automa.flowcharts.builder import chart_of
from automa.flowcharts.chart import Box, Chart
from automa.flowcharts.mermaid import mermaid
from tests.support import ROOT, automa, rules_of, write_rules

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")

RULES = """
enum Mood: calm, cross, wild
var mood: Mood = calm
var coins "its coins" = 0
var sites: optional list of number
question open "Is the market open?": yes_no
question ships "How many ships have you?": number within 0..5
action buy:
  require coins > 0
action earn(amount: number) "Earn {amount} coins":
  coins += amount
decision build "Build" of site from sites:
  where site > 1 "reach a site"
  where site < coins "pay {coins} for it"
  prefer lowest site "The nearest"
  tie random
  then earn(site) "Put a hut there."
tree other "Other":
  do buy
game:
  do main
tree main:
"""


def paths(body):
    """Each way through the chart, as its boxes and arrows."""
    ruleset = rules_of(RULES + "".join(f"  {line}\n" for line in body.split("\n"))).ruleset

    def onward(box):
        words = " / ".join(filter(None, (box.heading, *box.paragraphs)))
        return [f"{words} -{label}> {rest}" for label, to in box.exits for rest in onward(to)] or [words]

    return onward(chart_of(ruleset, ruleset.names["main"]).start.exits[0][1])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "if not open: do buy\nelse: do other",
            ["Is the market open? -yes> Go to: Other", "Is the market open? -no> Buy"],
        ),
        (
            "if can earn(2): do buy\nelse: do other",
            ["Is “Earn 2 coins” possible? -yes> Buy", "Is “Earn 2 coins” possible? -no> Go to: Other"],
        ),
        (
            "do buy or else (other if open else earn(1))",
            [
                "Buy -if it cannot> Is the market open? -yes> Go to: Other",
                "Buy -if it cannot> Is the market open? -no> Earn 1 coins",
            ],
        ),
        (
            'if coins != 2 and open: do buy\nelse: fail "it rests"',
            [
                "Is its coins 2? -yes> Nothing happens: it rests",
                "Is its coins 2? -no> Is the market open? -yes> Buy",
                "Is its coins 2? -no> Is the market open? -no> Nothing happens: it rests",
            ],
        ),
        (
            "if ships <= coins + 1: do buy\nelse: fail",
            [
                "How many ships have you? / Is the answer at most its coins plus 1? -yes> Buy",
                "How many ships have you? / Is the answer at most its coins plus 1? -no> Nothing happens",
            ],
        ),
        (
            "match mood:\n  calm, cross: do earn(2)\n  else: do earn(coins)",
            [
                "What is mood? -calm, cross> Earn 2 coins",
                "What is mood? -anything else> Earn [its coins] coins",
            ],
        ),
        (
            "do build or else buy or else other",
            [
                "Can it reach a site, and pay [its coins] for it? -yes> "
                "Build / Put a hut there. / 1. The nearest / 2. at random",
                "Can it reach a site, and pay [its coins] for it? -no> Buy -if it cannot> Go to: Other",
            ],
        ),
        (
            "do (buy and if so earn(1)) or else other",
            ["Buy -if it can> Earn 1 coins", "Buy -if it cannot> Go to: Other"],
        ),
        ("do buy and also other", ["Buy -then> Go to: Other"]),
        ("let n = ships\ndo earn(n)", ["Note as “n” / How many ships have you? -> Earn [n] coins"]),
    ],
)
def test_paths(body, expected):
    assert paths(body) == expected


ODD = r'<b>"a"</b> &lt; \N `x` #1; ]] %%'


@pytest.fixture
def odd(tmp_path):
    label = ODD.replace("\\", "\\\\").replace('"', '\\"')
    return write_rules(
        tmp_path, f'action a "{label}":\n  done\ntree t "{"word " * 20}":\n  do a\ngame:\n  do t\n'
    )


def test_mermaid_escapes_and_wraps(odd):
    out = automa("graph", odd).out
    assert "#60;b#62;#34;a#34;#60;/b#62; #38;lt#59; #92;N #96;x#96; #35;1#59; ]] #37;#37;" in out
    assert out.count("word</b><br/>") == 2


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Move in direction TB", "Move in #100;irection TB"),
        ("direction\u00a0 LRx", "#100;irection\u00a0 LRx"),
        ("Any direction then", "Any direction then"),
        ('Its style:\n"a"', "Its #115;tyle:<br/>#34;a#34;"),
        ("classDef", "#99;lassDef"),
        ("sofa:fa-b", "sofa#58;#8288;fa-b"),
        ("$$ or $", "#36;#8288;#36; or #36;"),
        ("yes\\no", "yes#92;#8288;no"),
        ("ﬂ°lt¶ß", "ﬂ#8288;°lt¶#8288;ß"),
        ("\uffff", "\ufffd"),
    ],
)
def test_what_mermaid_reads_inside_a_label(text, written):
    chart = Chart("t", Box("action", "", (text,), ((text, Box("end", "")),)))
    assert mermaid([chart]).count(f'"{written}"') == 2


@needs_graphviz
def test_svg_shows_the_text_as_written(odd, tmp_path):
    assert automa("graph", odd, "--output", tmp_path / "t.svg").status == 0
    texts = ElementTree.parse(tmp_path / "t.svg").iterfind(".//{*}text")
    assert ODD in [text.text for text in texts]


def test_svg_without_graphviz_says_what_to_do(odd, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = automa("graph", odd, "--output", tmp_path / "t.svg")
    assert (result.status, "needs Graphviz" in result.err) == (1, True)
    assert not (tmp_path / "t.svg").exists()
    assert automa("graph", odd, "--format", "dot").out.startswith("digraph")


def test_wrong_usage(odd, tmp_path):
    assert "did you mean `trade`?" in automa("graph", "harbour", "trad").err
    before = odd.read_bytes()
    assert automa("graph", odd, "--format", "dot", "--output", odd).status == 2
    assert odd.read_bytes() == before
    assert automa("graph", odd, "--output", tmp_path / "t.png").status == 2
    assert "has no `tree`" in automa("graph", write_rules(tmp_path, 'game:\n  tell "x"\n')).err


def test_fractals_page_is_up_to_date(tmp_path):
    behaviors = ("aggressive", "defensive", "expansive", "victory")
    trees = [f"{behavior}_{action}" for behavior in behaviors for action in ("recruit", "advance")]
    assert automa("graph", "fractal", *trees, "--output", tmp_path / "TREES.md").status == 0
    drawn, kept = (
        (folder / "TREES.md").read_text("utf-8") for folder in (tmp_path, ROOT / "rulesets/fractal")
    )
    assert drawn == kept, "draw it again with the command in rulesets/fractal/README.md"
