"""Says in plain words why a line does not parse."""

import unicodedata
from collections.abc import Iterable

from lark import Token

from dsl.diagnostics import Diagnostic
from dsl.source import Source, Span
from dsl.syntax import hints, lalr
from dsl.syntax.contextual_keywords import ParseFailure
from dsl.syntax.layout import OPENING, end_of, start_of
from dsl.text.wording import did_you_mean, listed, shortened, with_article
from grammar import keywords

_ENDS = ("_NL", "$END")
_DESCRIPTIONS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a text in double quotes",
    "ROW": "a table row that starts with `|`",
    "_NL": "the end of the line",
    "$END": "nothing more",
}
_CHARACTER_HINTS = {
    "“”„‟«»‘’‚'`": 'write a text between straight double quotes: "like this"',
    "–—−‐‑": "type a plain minus sign: -",
    "…": "write a range with two full stops: 1..6",
    "%": "write `mod` for a remainder, and `chance(50)` for a percentage",
    "&": 'write `and`; to put a value into a text, use braces: "It has {coins} coins."',
    "^": "there is no sign for a power: write `x * x`",
    "?": "to choose between two values, write `a if condition else b`; a name has no `?`",
    "\\": "a line may break only inside brackets: put ( and ) around the whole expression",
    "!": "write `not`, or `!=` for “is not”",
    ";": "put each statement on a line of its own",
    "{}": "braces belong inside a text; a block is indented under a line that ends in `:`",
}


def mark_bad_characters(tokens: list[Token]) -> None:
    """The lexer takes any character beyond ASCII for a part of a name, and the parser must not."""
    for token in tokens:
        if token.type == "NAME" and not token.isidentifier():
            token.type = "STRAY"


def first_bad_character(source: Source, tokens: Iterable[Token], base: int = 0) -> Diagnostic | None:
    """The fault, if a token holds a character that cannot stand outside a text."""
    token = next((token for token in tokens if token.type == "STRAY"), None)
    if token is None:
        return None
    offset = next(i for i in range(len(token)) if not token[: i + 1].isidentifier())
    character = token[offset]
    start = base + start_of(token) + offset
    span = Span(source, start, start + 1)
    if character == '"':
        return Diagnostic("syntax", "this text is never closed", span, 'end it with a " on the same line')
    name = unicodedata.name(character, "control character").lower()
    hint = next((hint for group, hint in _CHARACTER_HINTS.items() if character in group), None)
    if character in "“”„‟‘’‚":
        name = "curly quote"
    elif character in "\u00a0\u202f":
        name = "non-breaking space"
    if not character.isprintable():
        hint = "type an ordinary space instead" if character.isspace() else "it is invisible: retype the line"
    shown = f"`{character}`, " if character.isprintable() else ""
    message = f"{with_article(name)} ({shown}U+{ord(character):04X}) cannot stand here"
    return Diagnostic("bad-character", message, span, hint or "remove it, or put it inside a text")


def explain(source: Source, failure: ParseFailure, base: int = 0) -> Diagnostic:
    token, line_number = failure.tokens[failure.position]
    line = [placed.token for placed in failure.tokens if placed.line == line_number and placed.token.value]
    if stray := first_bad_character(source, (each for each in line if each.line == token.line), base):
        return stray
    before = [earlier for earlier in line if start_of(earlier) < start_of(token)]
    code, message, hint, place = _diagnose(token, before, line, failure.expected)
    return Diagnostic(code, message, Span(source, base + start_of(place), base + end_of(place)), hint)


def _diagnose(
    token: Token, before: list[Token], line: list[Token], expected: set[str]
) -> tuple[str, str, str, Token]:
    if not expected:
        return "limit", "this is nested too deeply", "move a part into a `define` or an action", token
    known_hint = hints.advice(line, len(before))
    if token.type == "_INDENT":
        hint = known_hint or "line it up with the line above, or end that line with `:` if it opens a block"
        return "bad-indent", "this line is indented, but no block starts above it", hint, token
    if expected == {"_INDENT"}:
        hint = "indent the lines that belong to the one that ends in `:`"
        hint = "indent the `-` further than the name of its field" if token == "-" else hint
        return "bad-indent", "an indented block must follow a line that ends in `:`", hint, token
    bracket = _unclosed(line)
    if bracket is not None and (
        token.type in (*_ENDS, "COLON", "RPAR", "RSQB") or token.line != bracket.line
    ):
        return "syntax", f"this `{bracket}` is never closed", f"add the `{OPENING[bracket]}`", bracket
    if token in OPENING.values() and not _unclosed(before):
        return "syntax", f"this `{token}` closes nothing", "remove it, or add its partner", token
    if not before and "AUTOMA" in expected:
        usual = "start with a word such as `var`, `action` or `game`, or indent the line into its block"
        hint = known_hint or did_you_mean(token, _words(expected)) or usual
        return "syntax", f"`{shortened(token)}` does not start a declaration", hint, token
    if "NAME" in expected and token in keywords.RESERVED and "LPAR" not in expected and before:
        return "syntax", f"`{token}` is a reserved word, so it cannot be a name", "choose another name", token
    if before and {"EQUAL", "DOT"} <= expected and _is_one_name(before) and token not in ("*", "/", "=="):
        first = before[0]
        near = did_you_mean(first, keywords.ALL) if token.type != "_NL" else None
        hint = known_hint or near or f"to run an action, write `do {first}`; to set a value, `{first} = …`"
        return "syntax", f"`{first}` does not start a statement", hint, first
    if token.type == "$END":
        message, known_hint = "the expression ends too soon", None
    elif token.type == "_NL":
        message = "the line ends too soon"
    elif token.type == "_DEDENT":
        message = "the block ends too soon"
    else:
        message = f"`{shortened(token)}` does not fit here"
    return "syntax", message, known_hint or _advice(token, before, expected), token


def _advice(token: Token, before: list[Token], expected: set[str]) -> str:
    if token == "=" and "MORETHAN" in expected:
        return "to compare two values, write `==`"
    if token == "==" and "EQUAL" in expected:
        return "to give a value, write one `=`"
    if expected - {"STRING"} == {"COLON"} and _unclosed(before):
        return "give the parameter a type, as in `amount: number`"
    if token.type == "_NL" and "COLON" in expected and "_NL" not in expected:
        return "end the line with `:`"
    if token.isidentifier() and "$END" in expected and len(before) == 1 and before[0].isidentifier():
        return "a text stands between double quotes, and the words of a name are joined by `_`"
    near = did_you_mean(token, _words(expected)) if token.type == "NAME" else None
    return near or f"expected {_described(expected)}"


def is_vague(fault: Diagnostic) -> bool:
    """Whether its hint knows only what the parser could have taken."""
    starts = ("expected ", "start with a word", "to run an action, write", "did you mean", "choose another")
    return str(fault.hint).startswith(starts)


def _is_one_name(tokens: list[Token]) -> bool:
    return len(tokens) == 1 or (tokens[1] == "(" and tokens[-1] == ")")


def _unclosed(tokens: list[Token]) -> Token | None:
    opened: list[Token] = []
    for token in tokens:
        if token.value in OPENING:
            opened.append(token)
        elif opened and token == OPENING[opened[-1]]:
            opened.pop()
    return opened[-1] if opened else None


def _words(expected: set[str]) -> list[str]:
    return [word for kind, word in lalr.spellings().items() if kind in expected and word.isidentifier()]


def _described(expected: set[str]) -> str:
    if {"LET", "NAME"} <= expected:
        return "a statement, such as `do …`, `tell …` or `if …:`"
    if {"NUMBER", "NAME", "LPAR"} <= expected:
        return "a value, such as a number, a name or a text"
    if {"PLUS", "STAR"} <= expected:
        end = "`:`" if "COLON" in expected else "`,`" if "COMMA" in expected else "the end of the expression"
        return f"an operator between the values, or {end}"
    signs = sorted(f"`{text}`" for kind, text in lalr.spellings().items() if kind in expected)
    described = [words for kind, words in _DESCRIPTIONS.items() if kind in expected]
    return listed(signs + described, most=8) or "the end of the block"
