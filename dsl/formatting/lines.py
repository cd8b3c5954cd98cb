"""Lays a file out line by line: code first, then the comments and blank lines between it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from lark import Token

from dsl.formatting.spacing import Spacing
from dsl.formatting.tables import aligned, comment_of
from dsl.source import Source, Span
from dsl.syntax import contextual_keywords, layout
from dsl.syntax.layout import Line, end_of, start_of

_INDENT = "  "
_PHRASES = frozenset({"OR_ELSE", "AND_ALSO", "AND_IF_SO"})


@dataclass
class _Code:
    """One line of the file that holds code."""

    number: int
    depth: int
    text: str = ""
    comment: str = ""
    margins: tuple[int, ...] = ()  # how far each block around it was indented; none in a continuation
    opens_block: bool = False
    follows_block: bool = False  # it is the first after a top-level declaration with a block
    heads_block: bool = False  # it is the first of such a declaration


def laid_out(source: Source) -> str:
    """The source must parse."""
    code: list[_Code] = []
    had_block = False
    for declaration in layout.declarations(source.text):
        lines = _declaration(source, declaration)
        lines[0].follows_block = had_block
        lines[0].heads_block = had_block = declaration[0].tokens[-1] == ":"
        code += lines
    end = _Code(len(source.lines) + 1, 0, margins=(0,), follows_block=had_block)

    written: list[str] = []
    above = _Code(0, 0)
    margins: tuple[int, ...] = ()
    for line in [*code, end]:
        written += _gap(source.lines[above.number : line.number - 1], above, line, margins)
        written.append(_INDENT * line.depth + line.text + (f"  {line.comment}" if line.comment else ""))
        above, margins = line, line.margins or margins
    text = "\n".join(written).strip("\n")
    return f"{text}\n" if text else ""


def _gap(between: list[str], above: _Code, below: _Code, margins: tuple[int, ...]) -> list[str]:
    """The comments and blank lines between two lines of code."""
    # A comment where blocks end stays with the block that it was written in.
    depth = max(below.depth, len(margins) - 1) if below.margins else below.depth + (below.text[0] in ")]")
    found: list[str] = []
    for line in between:
        if comment := line.strip(" \t"):
            while below.margins and depth > below.depth and _margin(line) < margins[depth]:
                depth -= 1
            found.append(_INDENT * depth + comment)
        elif found[-1] if found else not above.opens_block:
            found.append("")
    at_margin = next((index for index, line in enumerate(found) if line.startswith("#")), len(found))
    stands_apart = below.follows_block or (below.heads_block and "" not in found[at_margin:])
    if stands_apart and (not at_margin or found[at_margin - 1]):
        found.insert(at_margin, "")
    return found


def _margin(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))


def _declaration(source: Source, lines: list[Line]) -> list[_Code]:
    placed = list(layout.with_blocks(source, lines))
    spacing = Spacing(contextual_keywords.parse("declaration", placed))
    rows = _rows(source, lines)
    found: list[_Code] = []
    margins = [0]
    tokens: list[Token] = []
    depth = 0
    for token, _ in placed:
        if token.type == "_INDENT":
            start = start_of(token)
            margins.append(len(source.text[start - (token.column or 1) + 1 : start].expandtabs(4)))
        elif token.type == "_DEDENT":
            margins.pop()
        elif token.type == "_NL":
            row = rows.get(start_of(tokens[0]))
            code = [row] if row else _line(source, tokens, len(margins) - 1, spacing)
            code[0].depth, code[0].margins = depth, tuple(margins)
            code[-1].opens_block = tokens[-1] == ":"
            found += code
            tokens = []
        else:
            if not tokens:
                depth = len(margins) - 1
            tokens.append(token)
    return found


def _rows(source: Source, lines: list[Line]) -> dict[int, _Code]:
    """The rows of every table, by where they start."""
    found = {}
    for is_table, tokens in groupby((line.tokens[0] for line in lines), lambda token: token.type == "ROW"):
        if is_table:
            rows = [Span(source, start_of(token), end_of(token)) for token in tokens]
            for row, text in zip(rows, aligned(rows), strict=True):
                found[row.start] = _Code(row.line, 0, text, comment_of(row))
    return found


def _line(source: Source, tokens: list[Token], depth: int, spacing: Spacing) -> list[_Code]:
    """A line and its continuations, each one step further in than the line that opened its bracket."""
    words = list(_words(tokens))
    found = [_Code(words[0].line or 0, depth)]
    brackets: list[int] = []
    for index, word in enumerate(words):
        closes = word in layout.OPENING.values()
        if word.line != found[-1].number:
            found.append(_Code(word.line or 0, (brackets[-1] if brackets else depth) + (not closes)))
        elif index:
            found[-1].text += spacing.between(words[index - 1], word)
        line = found[-1]
        line.text += word
        if word in layout.OPENING:
            brackets.append(line.depth)
        elif closes:
            brackets.pop()
        if index + 1 == len(words) or words[index + 1].line != word.line:
            line.comment = source.lines[line.number - 1][(word.column or 1) - 1 + len(word) :].strip(" \t")
    return found


def _words(tokens: list[Token]) -> Iterator[Token]:
    """`or else` is one token, though a line may break inside it. So is a long text."""
    for token in tokens:
        if token.type == "STRING" and token[0] == "(":
            for word in layout.significant(token):
                offset = (word.line or 1) - 1
                column = (word.column or 1) + (0 if offset else (token.column or 1) - 1)
                yield Token(
                    word.type, word, start_of(token) + start_of(word), (token.line or 0) + offset, column
                )
            continue
        if token.type not in _PHRASES:
            yield token
            continue
        for offset, part in enumerate(token.split("\n")):
            if words := " ".join(part.split()):
                # Positioned to end where the part does, which is where a comment may start.
                column = (1 if offset else token.column or 1) + len(part) - len(words)
                yield Token(token.type, words, start_of(token), (token.line or 0) + offset, column)
