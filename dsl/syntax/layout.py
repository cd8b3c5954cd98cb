"""Tokens, gathered into logical lines and top-level declarations.

Lark's own indenter cannot say where a bad dedent is, and one unclosed bracket would take the rest of
the file with it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lark import Token
from lark.lexer import LexerThread

from dsl.diagnostics import fault
from dsl.source import Source, Span
from dsl.syntax import lalr, long_texts
from dsl.text.wording import counted, listed
from grammar import keywords

OPENING = {"(": ")", "[": "]"}
_CLOSING = frozenset(OPENING.values())
_TRIVIA = frozenset({"SPACE", "COMMENT", "LINE_END"})
# The words at which to recover from an unclosed bracket or a lost indent. The others are too common as names.
_COMMON = {"ending", "face", "glance", "page", "panel", "position"}
_OPENERS = keywords.HEADINGS - _COMMON | keywords.MARKS | keywords.MEMBERS | keywords.TRIGGERS


@dataclass
class Line:
    """One line, or several that brackets hold together."""

    indent: str
    tokens: list[Token]


class LineToken(NamedTuple):
    token: Token
    line: int  # index into the declaration's lines


def lex(text: str) -> Iterator[Token]:
    """Every token, with spaces and comments."""
    yield from LexerThread.from_text(lalr.lexer(), text).lex(None)


def significant(text: str) -> list[Token]:
    return [token for token in lex(text) if token.type not in _TRIVIA]


def start_of(token: Token) -> int:
    return token.start_pos or 0


def end_of(token: Token) -> int:
    return token.end_pos or 0


def declarations(text: str) -> list[list[Line]]:
    """The lines of each top-level declaration."""
    found: list[list[Line]] = []
    tokens = significant(text)
    depth = previous_line = 0
    for position, token in enumerate(tokens):
        if token.line != previous_line and (depth == 0 or _opens_declaration(tokens, position)):
            start = start_of(token)
            line = Line(text[start - (token.column or 1) + 1 : start], [])
            if not found or (not line.indent and not _belongs_above(token, found[-1])):
                found.append([])
            found[-1].append(line)
            depth = 0
        previous_line = token.end_line or 0
        found[-1][-1].tokens.append(token)
        if token.value in OPENING:
            depth += 1
        elif token.value in _CLOSING:
            depth = max(0, depth - 1)
    return found


def _belongs_above(first: Token, above: list[Line]) -> bool:
    """Whether a line at the margin is a part of the declaration above that has lost its indent."""
    if not (first[0].isalpha() or first == "/"):
        return True
    awaits_block = above[0].tokens[-1] == ":" and (len(above) == 1 or not above[1].indent)
    return awaits_block and first not in _OPENERS


def _opens_declaration(tokens: list[Token], position: int) -> bool:
    token = tokens[position]
    following = "".join(tokens[position + 1 : position + 2])
    return (
        token.column == 1
        and token.value in _OPENERS
        and following not in keywords.RESERVED
        and (following.replace("_", "a").isalnum() or following[:1] in '"=' or token + following == "game:")
    )


def with_blocks(source: Source, lines: list[Line]) -> Iterator[LineToken]:
    """The lines' tokens, with the ends of lines and the starts and ends of blocks marked."""
    open_blocks = [""]
    last = lines[0].tokens[0]
    for index, line in enumerate(lines):
        first = line.tokens[0]
        if line.indent != open_blocks[-1] and line.indent.startswith(open_blocks[-1]):
            open_blocks.append(line.indent)
            yield LineToken(Token.new_borrow_pos("_INDENT", "", first), index)
        elif line.indent not in open_blocks:
            mixed = len(set(line.indent + "".join(open_blocks))) > 1
            if index > 1 and lines[index - 2].indent == open_blocks[-2] == line.indent.removesuffix("  "):
                # Two spaces are usual, so the odd one is the block's first line.
                first, open_blocks = lines[index - 1].tokens[0], [*open_blocks[:-1], line.indent]
            raise fault(
                "bad-indent",
                "this line does not line up with its block",
                Span(source, start_of(first), end_of(first)),
                "indent with spaces or with tabs, not both"
                if mixed
                else "start it as the other lines of its block do, with "
                + listed(map(described, open_blocks[1:])),
            )
        while line.indent != open_blocks[-1]:
            open_blocks.pop()
            yield LineToken(mark_after("_DEDENT", last), index - 1)
        for token in long_texts.joined(line.tokens, source.text):
            yield LineToken(token, index)
            if token is first and _starts_record_item(line):
                name = line.tokens[1]
                open_blocks.append(line.indent + " " * (start_of(name) - start_of(first)))
                if index + 1 < len(lines) and lines[index + 1].indent == line.indent + "\t":
                    open_blocks[-1] = line.indent + "\t"
                yield LineToken(Token.new_borrow_pos("_INDENT", "", name), index)
        last = line.tokens[-1]
        yield LineToken(mark_after("_NL", last), index)
    for _ in open_blocks[1:]:
        yield LineToken(mark_after("_DEDENT", last), len(lines) - 1)


def described(indent: str) -> str:
    return counted(len(indent), "tab" if "\t" in indent else "space")


def _starts_record_item(line: Line) -> bool:
    """`- name: value` opens a block of fields, whose other lines stand under `name`."""
    tokens = line.tokens
    return len(tokens) > 2 and tokens[0] == "-" and tokens[1].isidentifier() and tokens[2] == ":"


def mark_after(kind: str, token: Token) -> Token:
    """A token of no width, so that no span takes in a trailing comment."""
    end = end_of(token)
    return Token(kind, "", end, token.end_line, token.end_column, token.end_line, token.end_column, end)
