"""Runs the Lark parser over tokens, deciding on the way which words are keywords.

A word is a keyword where the line can be read that way, and a name otherwise. So `score += 1` and
`score "Fame" = 2` both work, and a keyword added later breaks no ruleset.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from lark import Token, Tree
from lark.exceptions import UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from dsl.syntax import lalr
from dsl.syntax.layout import Placed, mark_after, start_of

_ONLY_AFTER_A_NAME = frozenset({"=", "+=", "-=", ".", ":", ",", ")", "]", "==", "!="})
_MOST_RETRIES = 200


@dataclass
class Stuck(Exception):
    """The parser cannot take `tokens[position]`."""

    tokens: list[Placed]
    position: int
    expected: set[str]
    doubtful: list[int]  # offsets of the words on that line that were taken as keywords but could be names


def parse(start: str, placed: Iterable[Placed]) -> Tree[Token]:
    tokens = list(placed)
    as_names: set[int] = set()
    tried: set[int] = set()
    furthest: Stuck | None = None
    while True:
        try:
            return _attempt(start, tokens, as_names)
        except Stuck as stuck:
            if furthest is None or stuck.position > furthest.position:
                furthest, settled = stuck, set(as_names)
        untried = [offset for offset in furthest.doubtful if offset not in tried]
        if not untried or len(tried) > _MOST_RETRIES:
            raise furthest
        tried.add(untried[-1])
        as_names = settled | {untried[-1]}


@cache
def _free_keyword_types() -> frozenset[str]:
    free = lalr.keywords() - lalr.RESERVED
    return frozenset(kind for kind, word in lalr.spellings().items() if word in free)


def _attempt(start: str, tokens: list[Placed], as_names: set[int]) -> Tree[Token]:
    parser = lalr.parser().parse_interactive(start=start)
    free = _free_keyword_types()
    doubtful: list[Placed] = []
    for position, (token, line) in enumerate(tokens):
        if token.type in free and "NAME" in (choices := parser.choices()):
            following = tokens[position + 1].token if position + 1 < len(tokens) else None
            if token.type not in choices or start_of(token) in as_names or following in _ONLY_AFTER_A_NAME:
                token = Token.new_borrow_pos("NAME", token.value, token)
            else:
                doubtful.append(Placed(token, line))
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            on_line = [start_of(word) for word, its_line in doubtful if its_line == line]
            raise Stuck(tokens, position, _expected(parser), on_line) from None
    try:
        tree: Tree[Token] = parser.feed_eof()
    except UnexpectedToken:
        end = Placed(mark_after("$END", tokens[-1].token), tokens[-1].line)
        on_line = [start_of(word) for word, its_line in doubtful if its_line == end.line]
        raise Stuck([*tokens, end], len(tokens), _expected(parser), on_line) from None
    return tree


def _expected(parser: InteractiveParser) -> set[str]:
    return {kind for kind in parser.choices() if not kind.islower()}
