import json
import re

import pytest
from pygments.token import Comment, Error, Keyword, Name, String, Text

from automa.highlighting import WORDS, AutomaLexer
from dsl.syntax import lalr
from editors.vscode.generate_grammar import generated
from grammar import keywords
from tests.support import ROOT

EXTENSION = ROOT / "editors" / "vscode"


def pieces(text, kind):
    return [piece for token, piece in AutomaLexer().get_tokens(text) if token in kind and piece]


def test_the_keywords_are_those_of_the_parser():
    assert {word for word in lalr.spellings().values() if word.isidentifier()} == keywords.ALL


def test_the_lexer_has_every_keyword_and_no_other_word():
    assert set(re.findall(r"\w+", " ".join(WORDS.values()))) == keywords.ALL.union(
        *map(str.split, keywords.CHAINS)
    )


def test_the_extensions_grammar_is_up_to_date():
    contributes = json.loads((EXTENSION / "package.json").read_text())["contributes"]
    grammar = (EXTENSION / contributes["grammars"][0]["path"]).read_text()
    assert grammar == generated(), "run python editors/vscode/generate_grammar.py"


def test_every_character_of_the_bundled_rulesets_is_recognised():
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "rulesets").rglob("*.automa"))
    tokens = list(AutomaLexer(stripnl=False).get_tokens(text))
    assert text and "".join(piece for _, piece in tokens) == text
    assert [piece for token, piece in tokens if token is Error or token is Text] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("  score += 1", ""),
        ('  score "Fame" = score', "score"),
        ("  type: Kind", ""),
        ("  cards[1].done = tell(2)", ""),
        ('shared hidden var score "Score": list of number within 1..3', "shared hidden var list of within"),
        ("pile cards of Order refills from draw", "pile of refills from"),
        ("once when done:", "once when"),
        ("game:", "game"),
        ("  game = 1", ""),
        ("ending:", "ending"),
        ("  if end: end game", "if end game"),
        ("  end = ending", ""),
        ('  show move from order.from to order.to on road "cart"', "show move from to on"),
        ("  do move or else show(to)", "do or else"),
        ('  if done: tell "x"', "if tell"),
        ("  else: done", "else done"),
        ("  put [on for on in cards] on deck", "put for in on"),
        ("  by = [by for by in sorted(sorted) sorted by by]", "for in sorted by"),
        ("  let card = draw deck onto table", "let draw onto"),
        ("  do a and if so so", "do and if so"),
        ('  prefer highest score "the best"', "prefer highest"),
        ("  | score | wait or else done | yes |", "or else yes"),
        ("  if can build and coins after sell(1) > 2:", "if can and after"),
        ("  x = coins of 2 after (sell)", "of after"),
        ("  after = can(fish) + can[fish] + can (fish) + can after sell", "after"),
        ('  show can "Cans"', "show"),
        ("  after sell:", "after"),
        ("  reset reset", "reset"),
        ("  reset = pick + different", ""),
        ("  pick 1..3 different", "pick different"),
        ("  pick count(xs) different  # two", "pick different"),
        ("  x = different", ""),
        ("private locked var locked = private", "private locked var"),
        ("  for x in xs sorted by (a, b):", "for in sorted by"),
        ("  noël = tell_all + doкоins", ""),
    ],
)
def test_a_word_is_a_keyword_only_where_it_can_be_one(line, expected):
    assert " ".join(pieces(line, Keyword)) == expected


def test_names_in_any_script():
    assert pieces("सिक्के += 金貨 + монеты2", Name) == ["सिक्के", "金貨", "монеты2"]


def test_texts_hold_expressions_that_hold_texts():
    line = r'tell "\{a} # {joined(xs, "{gap}, ")}" # "note"'
    assert pieces(line, Name) == ["joined", "xs", "gap"]
    assert pieces(line, String.Escape) == [r"\{"]
    assert pieces(line, Comment) == ['# "note"']


def test_an_open_text_ends_with_its_line():
    assert pieces('tell "a {f("b\nwait "c"', Keyword) == ["tell", "wait"]
