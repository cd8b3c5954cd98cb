"""Texts on following lines, alone in round brackets, become one token: it may stand wherever a text may."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from lark import Token


def joined(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    position = 0
    while position < len(tokens):
        token, end = tokens[position], _closing(tokens, position)
        if end:
            last = tokens[end]
            place = token.start_pos, token.line, token.column, last.end_line, last.end_column, last.end_pos
            token = Token("STRING", text[token.start_pos : last.end_pos], *place)
        yield token
        position = (end or position) + 1


def _closing(tokens: Sequence[Token], start: int) -> int | None:
    if tokens[start] != "(":
        return None
    end = start + 1
    while end < len(tokens) and tokens[end].type == "STRING":
        end += 1
    texts, before = tokens[start + 1 : end], tokens[start - 1]
    is_call = start > 0 and before.type == "NAME" and before.end_pos == tokens[start].start_pos
    is_closed = end < len(tokens) and tokens[end] == ")"
    are_on_lines = len(texts) > 1 and all(one.line != other.line for one, other in pairwise(texts))
    return end if is_closed and are_on_lines and not is_call else None
