"""Parses each top-level declaration by itself, so that one fault hides no other."""

import re
import unicodedata
from collections.abc import Callable
from itertools import takewhile

from lark import Token, Tree

from dsl import limits
from dsl.diagnostics import Diagnostic, RulesError
from dsl.model import nodes
from dsl.source import Source, Span
from dsl.syntax import advice, contextual_keywords, errors, layout, size_limits
from dsl.syntax.declarations import DeclarationBuilder
from dsl.syntax.layout import Line, end_of, start_of
from grammar import keywords

Parsed = tuple[list[nodes.Declaration], list[Diagnostic]]
Parser = Callable[[Source], Parsed]  # `parse_file`, or a cache of it

# Enums and cards also declare their members and ids.
_DECLARES_ONE_NAME = keywords.MEMBERS - {"enum", "cards"} | keywords.TRIGGERS | {"game", "test", "display"}
_SCREENS = {"face", "glance", "page", "panel", "picture"}  # whose lines declare nothing
_CLOSER = re.compile(r"(?i)end_?(if|for|while|action|phase|repeat|match|test|function|sub)?|fi|wend")


def parse_file(source: Source) -> Parsed:
    if refusal := size_limits.too_large(source):
        return [nodes.Broken(refusal.span, "", False, frozenset(re.findall(r"\w+", source.text)))], [refusal]
    declarations: list[nodes.Declaration] = []
    diagnostics: list[Diagnostic] = []
    for lines in layout.declarations(source.text):
        follows_a_fault = bool(declarations) and isinstance(declarations[-1], nodes.Broken)
        if len(diagnostics) > limits.ERRORS or (follows_a_fault and _is_explained(lines[0], diagnostics)):
            declarations.append(_broken(source, lines))
            continue
        try:
            builder = DeclarationBuilder(source, diagnostics)
            declarations.append(builder.build(_parse_declaration(source, lines, len(diagnostics))))
        except RulesError as error:
            diagnostics += error.diagnostics
            declarations.append(_broken(source, lines, error.diagnostics[0]))
    return declarations, diagnostics


def _parse_declaration(source: Source, lines: list[Line], faults_before: int) -> Tree[Token]:
    """After a fault, reads on without that line and its block, to find the other faults too."""
    found: list[Diagnostic] = []
    for line in lines:
        errors.mark_bad_characters(line.tokens)
        # With a look-alike of a space in the indents, the blocks cannot be told apart.
        if not line.tokens[0][0].isprintable() and (
            stray := errors.first_bad_character(source, line.tokens[:1])
        ):
            found.append(advice.on_layout(stray))
    if found:
        raise RulesError(*found[: limits.ERRORS_IN_DECLARATION])
    for _ in range(limits.ERRORS_IN_DECLARATION):
        try:
            tree = contextual_keywords.parse("declaration", layout.with_blocks(source, lines))
        except RulesError as error:
            raise RulesError(*(found or map(advice.on_layout, error.diagnostics))) from None
        except contextual_keywords.ParseFailure as failure:
            token, index = failure.tokens[failure.position]
            caused_by_the_gap = token.type in ("_INDENT", "_DEDENT", "ELSE", "$END")
            if not found or not (caused_by_the_gap or failure.expected == {"_INDENT"}):
                fault = errors.explain(source, failure)
                is_advised = faults_before + len(found) < advice.MOST
                found.append(advice.on_line(fault, failure, lines) if is_advised else fault)
            if index == 0 or found[-1].code == "bad-indent":
                break
            first, *rest = _without_block(lines, index)
            lines = [first, *(line for line in rest if not _is_explained(line, found))]
        else:
            if not found:
                return tree
            break
    raise RulesError(*found)


def _is_explained(line: Line, faults: list[Diagnostic]) -> bool:
    """Whether the line only finishes a fault above it, as the rest of a text or the `}` of a block does."""
    fix, first = faults[-1].fix, line.tokens[0]
    if fix and fix.span.start < start_of(first) < fix.span.end:
        return True
    return first == "}" or (len(line.tokens) < 3 and bool(_CLOSER.fullmatch("".join(line.tokens))))


def _without_block(lines: list[Line], index: int) -> list[Line]:
    end = index + 1
    while end < len(lines) and len(lines[end].indent) > len(lines[index].indent):
        end += 1
    return lines[:index] + lines[end:]


def _broken(source: Source, lines: list[Line], fault: Diagnostic | None = None) -> nodes.Broken:
    by_line = [[word for token in line.tokens for word in _words_in(token)] for line in lines]
    words = [word for line in by_line for word in line if word not in keywords.MARKS] or [""]
    names = words[1:2] if words[0] in _DECLARES_ONE_NAME | _SCREENS else words[:]
    is_understood = words[0] in keywords.ALL
    if fault and fault.span.start <= end_of(lines[0].tokens[-1]):
        # The name may be any word of the heading, or several of them.
        heading = list(takewhile(lambda word: word not in (":", "=", "(", "of"), words[1:20]))
        parts = [word for word in heading if word.isalnum() or word.isidentifier()]
        names += [
            *parts,
            "_".join(parts),
            "".join(parts),
            *re.findall(r"\w+", fault.fix.text if fault.fix else ""),
        ]
        names += [re.sub(r"\W+", "_", word.strip('"').lower()) for word in heading]
        if heading and heading[0].startswith('"'):  # a label alone
            names += re.findall(r"\w+", heading[0].lower())
        is_understood = is_understood and not (fault.fix and fault.fix.text.startswith(("automa", "game")))
    for line, its_words in zip(lines[1:], by_line[1:], strict=True):
        if not line.indent or its_words[:1] in (["enum"], ["cards"]):
            names += its_words
        elif its_words and its_words[0] in _DECLARES_ONE_NAME:
            names += its_words[1:2]
    cells = [cell.strip() for word in names for cell in word.split("|")]
    span = Span(source, start_of(lines[0].tokens[0]), end_of(lines[-1].tokens[-1]))
    return nodes.Broken(span, words[0], is_understood, frozenset(cells))


def _words_in(token: Token) -> list[str]:
    """The lexer takes a non-breaking space, a curly quote or an invisible character for part of a name."""
    text = unicodedata.normalize("NFC", token.value)
    if token.type not in ("NAME", "STRAY") or len(text) == 1 or text.isidentifier():
        return [text]
    visible = (letter for letter in text if unicodedata.category(letter) != "Cf")
    return "".join(letter if f"a{letter}".isidentifier() else " " for letter in visible).split()
