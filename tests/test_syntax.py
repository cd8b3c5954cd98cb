"""The grammar, the trees that it gives, and how its errors look."""

from textwrap import dedent

import pytest

from dsl.check import analyse
from dsl.model import nodes
from dsl.source import Source
from dsl.syntax import lalr
from dsl.syntax.parser import parse_file
from grammar import keywords
from interpreter.testing import run_tests
from tests.support import bundle_of, rules_of

GAME = '\ngame: tell "Play."\n'
FREE_WORDS = sorted(keywords.ALL - keywords.RESERVED)

TREES = {
    "precedence": "define x = not a or -b.c[1] * 2 + 3 in 1..n and d",
    "chain": "action go: require do (a and if so b(1)) or else c and d",
    "text": r'define x = "\{a} {"b{c}" if d else e}"',
    "keyword_or_name": 'action score:\n  score += 1\n  score "Fame" = score\n  put put on on',
    "table": "track fleet:\n  | step | size: number = 1 |\n  | 0    |                  |",
    "cards": "cards deck of Card:\n  ambush:\n    steps:\n      - gain: 1\n        cost: 2",
}
ERRORS = {
    "misspelt_action": "action colonize: done\naction turn:\n  do colonise or else colonize",
    "missing_colon": "action turn:\n  if yes\n    done",
    "open_bracket": "define total = sum([1, 2\nvar coins = total",
    "curly_quotes": "action turn:\n\ttell “Go.”",
    "mixed_operators": "action a: done\naction b: do a or else a and also a",
    "inside_a_text": 'var coins = 0\naction turn: tell "It has {coins +} coins."',
    "inside_a_cell": "table goods:\n  | size | price |\n  | 1    | 2     |\n  | 2    | yes   |",
    "two_in_one_block": "action turn:\n  tel 1\n  done\n  require 1 = 1",
}
# Each uses WORD as the name of one kind of thing, in each place where that kind can stand.
USES = {
    "var": """
        var WORD = 1
        choice best of n from 1..2:
          prefer WORD > n
          prefer highest WORD
        test "t":
          given WORD = 2
          WORD += WORD - 1
          if WORD == 3: WORD = -WORD
          expect [WORD, -3 * WORD] == [-3, 9] and "{WORD}" == "-3" and best == 1
        """,
    "keyed var": """
        var WORD[1..2] = 1
        test "t":
          WORD[1] += WORD[2]
          expect WORD[1] == 2
        """,
    "action": """
        var n = 0
        action WORD: n += 1
        module m:
          after WORD: n += 10
        test "t":
          do WORD or else WORD
          expect do WORD and n == 22
        """,
    "define and parameter": """
        define WORD(n: number) = twice(WORD: n)
        define twice(WORD: number) = WORD * 2
        test "t":
          expect WORD(2) == 4 and [WORD for WORD in [1] if WORD > 0] == [1]
          for WORD in [1]: expect WORD == 1
          let WORD = 3
          expect WORD == 3
        """,
    "question": """
        question WORD "?": yes_no
        test "t":
          answer WORD = yes
          expect WORD
        """,
    "member and field": """
        enum E:
          WORD, other
        type T:
          WORD: E = WORD
        cards blocks of T:
          WORD:
            WORD: other
        table rows:
          | WORD | n |
          | E.WORD | 1 |
        test "t":
          match rows[WORD].WORD:
            WORD: expect blocks[WORD].WORD == other
            else: expect no
        """,
    "pile": """
        type T:
          n: number = 0
        cards all of T:
          1:
        pile WORD of T
        pile spare of T refills from WORD
        test "t":
          put all on WORD
          shuffle WORD
          draw WORD onto WORD
          put WORD under WORD
          expect WORD.top.id == 1
          remove WORD
          expect WORD == []
        """,
}


def outline(node, depth=0):
    """One line for each node, with the source that it spans."""
    values = [getattr(node, name) for name in nodes.field_names(type(node))]
    items = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
    plain = [repr(item) for item in items if isinstance(item, str | int)]
    line = "  " * depth + " ".join([type(node).__name__, *plain])
    if not isinstance(node, nodes.Name | nodes.Number):
        line += f"  «{node.span.text}»"
    return "\n".join([line, *(outline(child, depth + 1) for child in nodes.children(node))])


def failures(text):
    return [str(outcome.failure) for outcome in run_tests(rules_of(text + GAME).program) if outcome.failure]


def test_the_grammar_has_no_conflicts():
    assert lalr.build(strict=True).parse("1 + 2", start="expr").data == "sum"


@pytest.mark.parametrize("name", TREES)
def test_tree(name, snapshot):
    (declaration,), errors = parse_file(Source("rules", "rules", TREES[name]))
    assert not errors
    assert outline(declaration) == snapshot


@pytest.mark.parametrize("name", ERRORS)
def test_error(name, snapshot):
    _, errors = analyse(bundle_of(ERRORS[name] + GAME))
    assert "\n\n".join([ERRORS[name], *map(str, errors)]) == snapshot


@pytest.mark.parametrize("kind", USES)
def test_every_keyword_that_is_not_reserved_is_a_name(kind):
    for word in FREE_WORDS:
        assert failures(dedent(USES[kind]).replace("WORD", word)) == []


@pytest.mark.parametrize("word", sorted(keywords.RESERVED))
def test_a_reserved_word_is_refused_as_a_name(word):
    _, errors = analyse(bundle_of(f"var {word} = 1" + GAME))
    assert [error.message for error in errors] == [f"`{word}` is a reserved word, so it cannot be a name"]


def test_a_keyword_may_be_a_name_hundreds_of_times_in_one_declaration():
    lines = "  n += draw\n" * 250 + "  n += " + " + ".join(["draw"] * 250)
    assert failures(f'define draw = 1\nvar n = 0\ntest "t":\n{lines}\n  expect n == 500') == []
