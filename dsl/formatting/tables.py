"""Pipe tables, with their columns lined up."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from dsl.formatting.spacing import Spacing
from dsl.source import Span
from dsl.syntax import contextual_keywords, layout
from dsl.syntax.tables import cells, is_rule

# Drawn as a part of the sign before them: a joined emoji, a skin tone, and the rest of a Korean syllable.
_ATTACHED = re.compile("\u200d.?|[\U0001f3fb-\U0001f3ff\u1160-\u11ff\ud7b0-\ud7ff]")
_UNSEEN = ("Mn", "Mc", "Me", "Cc", "Cf")


def aligned(rows: list[Span]) -> list[str]:
    """The rows of one table, heading first, without their comments."""
    contents = {
        row: [_cell(_written(cell), "expr" if index else "column") for cell in cells(row)]
        for index, row in enumerate(rows)
        if not is_rule(row)
    }
    widths = [max(map(_width, column)) for column in zip(*contents.values(), strict=True)]
    return [_padded(contents[row], widths) if row in contents else _rule(widths) for row in rows]


def comment_of(row: Span) -> str:
    """A row's token takes in its comment."""
    _, sign, words = row.source.text[cells(row)[-1].end : row.end].partition("#")
    return (sign + words).rstrip(" \t")


def _written(cell: Span) -> str:
    return cell.source.text[cell.start : cell.end]


@lru_cache(maxsize=1024)
def _cell(text: str, start: str) -> str:
    if text.endswith(".."):  # a range without an end
        return _cell(text[:-2].rstrip(), start) + ".."
    tokens = layout.significant(text)
    if len(tokens) < 2:
        return text
    spacing = Spacing(contextual_keywords.parse(start, (layout.LineToken(token, 0) for token in tokens)))
    return str(tokens[0]) + "".join(
        spacing.between(left, right) + (right if right.type == "STRING" else " ".join(right.split()))
        for left, right in pairwise(tokens)
    )


def _width(text: str) -> int:
    """In the columns of a terminal. U+FE0F asks for a sign to be drawn as an emoji, which takes two."""
    return sum(
        2 if selector or unicodedata.east_asian_width(sign) in "WF" else 1
        for sign, selector in re.findall("(.)(\ufe0f?)", _ATTACHED.sub("", text))
        if unicodedata.category(sign) not in _UNSEEN or sign == "\xad"
    )


def _padded(row: list[str], widths: list[int]) -> str:
    padded = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
    return f"| {' | '.join(padded)} |"


def _rule(widths: list[int]) -> str:
    return f"|{'|'.join('-' * (width + 2) for width in widths)}|"
