"""Runs the Lark parser over tokens, deciding on the way which words are keywords.

A word is a keyword where the line can be read that way, and a name otherwise. So `score += 1` and
`score "Fame" = 2` both work, and a keyword added later breaks no ruleset.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Token, Tree
from lark.exceptions import UnexpectedToken
from lark.parsers.lalr_analysis import Shift

from dsl import limits
from dsl.syntax import lalr
from dsl.syntax.layout import LineToken, mark_after
from grammar import keywords

Stack = tuple[int, ...]  # of the parser's states

_MOST_READINGS = 16
_DEEPEST_STACK = 10 * limits.NESTING  # each token costs a copy of it


@dataclass
class ParseFailure(Exception):
    """The parser cannot take `tokens[position]`. `expected` is empty if the nesting is too deep."""

    tokens: list[LineToken]
    position: int
    expected: set[str]


def parse(start: str, placed: Iterable[LineToken]) -> Tree[Token]:
    tokens = list(placed)
    tokens.append(LineToken(mark_after("$END", tokens[-1].token), tokens[-1].line))
    parser = lalr.parser().parse_interactive(start=start)
    ahead = _Lookahead(parser.parser_state.parse_conf, tokens)
    for position, (token, _) in enumerate(tokens):
        stack = tuple(parser.parser_state.state_stack)
        if len(stack) > _DEEPEST_STACK:
            raise ParseFailure(tokens, position, set())
        if token.type in _free_keyword_types() and ahead.is_name(stack, position):
            token = Token.new_borrow_pos("NAME", token.value, token)
        try:
            tree: Tree[Token] = parser.feed_token(token)
        except UnexpectedToken:
            raise ParseFailure(tokens, position, ahead.expected(stack)) from None
    return tree


def line_reader(start: str, before: Iterable[Token]) -> Callable[[Iterable[Token]], bool]:
    """Says whether some tokens can follow those `before`. It builds no tree, so it is quick to ask."""
    state = lalr.parser().parse_interactive(start=start).parser_state
    ahead = _Lookahead(state.parse_conf, [])

    def read(stacks: list[Stack], tokens: Iterable[Token]) -> list[Stack]:
        for token in tokens:
            if not (stacks := ahead.after(stacks, _kinds(token))):
                break
        return stacks

    so_far = read([tuple(state.state_stack)], before)
    return lambda tokens: bool(read(so_far, tokens))


def _kinds(token: Token) -> list[str]:
    return [token.type, "NAME"] if token.type in _free_keyword_types() else [token.type]


@cache
def _free_keyword_types() -> frozenset[str]:
    free = keywords.ALL - keywords.RESERVED
    return frozenset(kind for kind, word in lalr.spellings().items() if word in free)


@dataclass
class _Lookahead:
    """Simulates the parser on its table of states, because Lark's own parser cannot backtrack."""

    table: Any
    tokens: list[LineToken]

    def is_name(self, stack: Stack, position: int) -> bool:
        """Whether more of the line can be read with this word as a name than as a keyword."""
        word, line = self.tokens[position]
        as_keyword, as_name = self.after([stack], [word.type]), self.after([stack], ["NAME"])
        for following in range(position + 1, len(self.tokens)):
            token, its_line = self.tokens[following]
            if its_line != line or not (as_keyword and as_name):
                break
            kinds = _kinds(token)
            as_keyword, as_name = self.after(as_keyword, kinds), self.after(as_name, kinds)
        return bool(as_name) and not as_keyword

    def expected(self, stack: Stack) -> set[str]:
        return {kind for kind in self.table.states[stack[-1]] if kind.isupper() and self.step(stack, kind)}

    def after(self, stacks: list[Stack], kinds: list[str]) -> list[Stack]:
        reached = (self.step(stack, kind) for stack in stacks for kind in kinds)
        return list(dict.fromkeys(filter(None, reached)))[:_MOST_READINGS]

    def step(self, stack: Stack, kind: str) -> Stack | None:
        states = self.table.states
        while kind in states[stack[-1]]:
            action, target = states[stack[-1]][kind]
            if action is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack = (*stack, states[stack[-1]][target.origin.name][1])
            if kind == "$END" and stack[-1] == self.table.end_state:
                return stack
        return None
