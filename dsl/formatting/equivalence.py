"""Compares a file before and after formatting: its AST and its comments must be the same."""

from dsl.formatting.tables import comment_of
from dsl.model import nodes
from dsl.source import Source, Span
from dsl.syntax.layout import end_of, lex, start_of


def outline(declarations: list[nodes.Declaration]) -> list[object]:
    """The whole AST as a flat list, without its places."""
    found: list[object] = []
    waiting: list[object] = [*declarations]
    while waiting:
        value = waiting.pop()
        if isinstance(value, nodes.Node):
            kind: type = type(value)
            found.append(kind)
            waiting += [getattr(value, name) for name in nodes.field_names(kind)]
        elif isinstance(value, Span):
            continue
        elif isinstance(value, tuple | list):
            found.append(len(value))
            waiting += value
        else:
            found.append(value)
    return found


def comments(source: Source) -> list[tuple[int, str]]:
    """Each comment, after the number of lines of code that start above it or before it on its line."""
    found = []
    code_lines: set[int | None] = set()
    for token in lex(source.text):
        if token.type == "COMMENT":
            found.append((len(code_lines), token.rstrip(" \t")))
        elif token.type not in ("SPACE", "LINE_END"):
            code_lines |= {token.line, token.end_line}
        if token.type == "ROW" and (comment := comment_of(Span(source, start_of(token), end_of(token)))):
            found.append((len(code_lines), comment))
    return found
