"""The Lark parser and lexer, built once."""

from copy import copy
from functools import cache

from lark import Lark
from lark.lexer import BasicLexer

import grammar
from dsl.files import user_cache


def build(*, cache_file: str | None = None, strict: bool = False) -> Lark:
    return Lark(
        grammar.lark_text(),
        parser="lalr",
        lexer="basic",
        start=["declaration", "expr", "column", "parameter"],
        propagate_positions=True,
        cache=cache_file or False,
        strict=strict,
    )


@cache
def parser() -> Lark:
    folder = user_cache.folder()  # Lark rebuilds a stale or damaged file
    return build(cache_file=str(folder / "parser.cache") if folder else None)


@cache
def lexer() -> BasicLexer:
    """A lexer that also gives what the grammar ignores: layout and the formatter need it."""
    settings = copy(parser().lexer_conf)
    settings.ignore = ()
    settings.skip_validation = True
    return BasicLexer(settings)


@cache
def spellings() -> dict[str, str]:
    """The text of each keyword and sign, by its token type."""
    return {token.name: token.pattern.value for token in parser().terminals if token.pattern.type == "str"}
