"""Parses each top-level declaration by itself, so that one fault hides no other."""

import re
import unicodedata
from collections.abc import Callable

from lark import Token, Tree

from dsl import limits
from dsl.diagnostics import Diagnostic, RulesError
from dsl.model import nodes
from dsl.source import Source, Span
from dsl.syntax import contextual_keywords, errors, layout, size_limits
from dsl.syntax.declarations import DeclarationBuilder
from dsl.syntax.layout import Line, end_of, start_of
from grammar import keywords

Parsed = tuple[list[nodes.Declaration], list[Diagnostic]]
Parser = Callable[[Source], Parsed]  # `parse_file`, or a cache of it

# Enums and cards also declare their members and ids.
_DECLARES_ONE_NAME = keywords.MEMBERS - {"enum", "cards"} | keywords.TRIGGERS | {"game", "test", "display"}
_SCREENS = {"face", "glance", "page", "panel", "picture"}  # whose lines declare nothing


def parse_file(source: Source) -> Parsed:
    if refusal := size_limits.too_large(source):
        return [nodes.Broken(refusal.span, "", False, frozenset(re.findall(r"\w+", source.text)))], [refusal]
    declarations: list[nodes.Declaration] = []
    diagnostics: list[Diagnostic] = []
    for lines in layout.declarations(source.text):
        if len(diagnostics) > limits.ERRORS:
            declarations.append(_broken(source, lines))
            continue
        try:
            builder = DeclarationBuilder(source, diagnostics)
            declarations.append(builder.build(_parse_declaration(source, lines)))
        except RulesError as error:
            diagnostics += error.diagnostics
            declarations.append(_broken(source, lines))
    return declarations, diagnostics


def _parse_declaration(source: Source, lines: list[Line]) -> Tree[Token]:
    """After a fault, reads on without that line and its block, to find the other faults too."""
    found: list[Diagnostic] = []
    for line in lines:
        faults = (errors.bad_character(source, token) for token in line.tokens)
        if first := next(filter(None, faults), None):
            found.append(first)
    if found:
        raise RulesError(*found[: limits.ERRORS_IN_DECLARATION])
    for _ in range(limits.ERRORS_IN_DECLARATION):
        try:
            tree = contextual_keywords.parse("declaration", layout.with_blocks(source, lines))
        except RulesError as error:
            raise RulesError(*(found or error.diagnostics)) from None
        except contextual_keywords.ParseFailure as failure:
            token, index = failure.tokens[failure.position]
            caused_by_the_gap = token.type in ("_INDENT", "_DEDENT", "ELSE", "$END")
            if not found or not (caused_by_the_gap or failure.expected == {"_INDENT"}):
                found.append(errors.explain(source, failure))
            if index == 0 or found[-1].code == "bad-indent":
                break
            lines = _without_block(lines, index)
        else:
            if not found:
                return tree
            break
    raise RulesError(*found)


def _without_block(lines: list[Line], index: int) -> list[Line]:
    end = index + 1
    while end < len(lines) and len(lines[end].indent) > len(lines[index].indent):
        end += 1
    return lines[:index] + lines[end:]


def _broken(source: Source, lines: list[Line]) -> nodes.Broken:
    by_line = [[word for token in line.tokens for word in _words_in(token)] for line in lines]
    words = [word for line in by_line for word in line if word not in keywords.MARKS] or [""]
    names = words[1:2] if words[0] in _DECLARES_ONE_NAME | _SCREENS else words[:]
    for line, its_words in zip(lines[1:], by_line[1:], strict=True):
        if not line.indent:
            names += its_words
        elif its_words and its_words[0] in _DECLARES_ONE_NAME:
            names += its_words[1:2]
    cells = [cell.strip() for word in names for cell in word.split("|")]
    span = Span(source, start_of(lines[0].tokens[0]), end_of(lines[-1].tokens[-1]))
    return nodes.Broken(span, words[0], words[0] in keywords.ALL, frozenset(cells))


def _words_in(token: Token) -> list[str]:
    """The lexer takes a non-breaking space, a curly quote or an invisible character for part of a name."""
    text = unicodedata.normalize("NFC", token.value)
    if token.type != "NAME" or text.isidentifier():
        return [text]
    visible = (letter for letter in text if unicodedata.category(letter) != "Cf")
    return "".join(letter if f"a{letter}".isidentifier() else " " for letter in visible).split()
