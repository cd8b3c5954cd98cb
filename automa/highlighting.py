# mypy: allow-untyped-calls
"""A Pygments lexer. editors/vscode/generate_grammar.py writes the same rules for editors.

Most keywords are also free as names, so they are told by where they stand and what follows them.
"""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, default, include
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

from grammar import keywords

# Keywords that no value follows, which are told by their neighbours instead.
_ALONE = {"break", "done", "end game", "fail"}
_PHRASES = {
    "assume the rest",
    "prefer earliest",
    "prefer highest",
    "prefer lowest",
    "tie ask",
    "tie random",
    "show move",
}
_PAIRS = {"list of", "picture from", "refills from", "sorted by"} | keywords.CHAINS - {"or else"}

_ROLES = {
    "constant": keywords.CONSTANTS,
    "reserved": keywords.RESERVED - keywords.CONSTANTS,
    "heading": keywords.HEADINGS - {"module"},
    "mark": keywords.MARKS | {"once"},
    "naming": keywords.MEMBERS | keywords.HOOKS | {"module"},
    "statement": keywords.STATEMENTS - {"break", "done", "end"},
    "alone": _ALONE,
    "prefix": keywords.PREFIXES - {"list", "can"},
    "trying": {"can"},  # only before a name
    "closing": {"different"},
    "pair": _PAIRS,
    "phrase": _PHRASES,
}
# Any other keyword stands between two values.
_ROLES["infix"] = keywords.ALL.difference(
    *_ROLES.values(), *map(str.split, _PHRASES | _ALONE), {"list", "sorted", "by"}
) | {"after", "different"}
WORDS = {role: "|".join(sorted(words)) for role, words in _ROLES.items()}

_LETTER = r"[^\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f]"
_END = rf"(?!{_LETTER})"
_NAME = rf"(?![0-9]){_LETTER}+"
_JOINING = rf"(?:and|else|for|if|in|mod|not[ \t]+in|or|{WORDS['infix']}){_END}"
# Two values never stand side by side, so a word just before a value is a keyword.
_VALUE_FOLLOWS = rf'(?=[ \t]*"|[ \t]+(?:[(\[]|-[^ =]|(?!{_JOINING}){_LETTER}))'


def _word(kind: str) -> str:
    return "(" + WORDS[kind].replace(" ", r"[ \t]+") + ")" + _END


class _Groups:
    """As `bygroups`, but it can tell its kinds."""

    def __init__(self, *kinds: Any) -> None:
        self.kinds, self._tokens = kinds, bygroups(*kinds)

    def __call__(self, lexer: RegexLexer, match: re.Match[str]) -> Any:
        return self._tokens(lexer, match)


class AutomaLexer(RegexLexer):
    name = "Automa"
    aliases: ClassVar[list[str]] = ["automa"]
    filenames: ClassVar[list[str]] = ["*.automa"]

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (_word("heading"), Keyword, "rest"),
            (r"([ \t]*)(\|)", _Groups(Whitespace, Punctuation), "row"),
            (
                rf"([ \t]*){_word('mark')}(?=[ \t]+(?:when|{WORDS['mark']}|{WORDS['naming']}){_END})",
                _Groups(Whitespace, Keyword),
            ),
            (
                rf"([ \t]*){_word('naming')}([ \t]+)(?!{_JOINING})({_NAME})",
                _Groups(Whitespace, Keyword.Declaration, Whitespace, Name.Function),
                "rest",
            ),
            default(("rest", "statement")),
        ],
        "statement": [
            (r"[ \t]+", Whitespace),
            (_word("phrase"), Keyword, "#pop"),
            (_word("statement") + _VALUE_FOLLOWS, Keyword, "#pop"),
            (_word("alone") + r"(?=[ \t]*(?:#|$))", Keyword, "#pop"),
            default("#pop"),
        ],
        "rest": [(r":", Punctuation, "statement"), include("row")],
        "row": [(r"\n", Whitespace, "#pop"), (r"#.*", Comment.Single), include("expression")],
        "expression": [
            (r"[ \t]+", Whitespace),
            (r'"', String, "text"),
            (r"\.\.|[-+=!<>]=|[-+*/<>=]", Operator),
            (rf"(\.)({_NAME})", _Groups(Punctuation, Name.Attribute)),
            (r"[()\[\],.:|]", Punctuation),
            (_word("pair"), Keyword),
            (_word("constant"), Keyword.Constant),
            (_word("reserved"), Keyword),
            (_word("infix") + _VALUE_FOLLOWS, Keyword),
            (_word("prefix") + _VALUE_FOLLOWS, Keyword),
            (_word("trying") + rf"(?=[ \t]+(?!{_JOINING}){_NAME})", Keyword),
            (r"(?<=[0-9)\]] )" + _word("closing"), Keyword),
            (r"[0-9]+", Number.Integer),
            (rf"{_NAME}(?=\()", Name.Function),
            (_NAME, Name),
            (r".", Text),
        ],
        "text": [
            (r'"|$', String, "#pop"),
            (r"\\.?", String.Escape),
            (r"\{\*", String.Interpol, "emphasis"),
            (r"\{", String.Interpol, "braces"),
            (r'[^"\\{\n]+', String),
        ],
        "emphasis": [
            (r'\*\}|(?=")|$', String.Interpol, "#pop"),
            (r'[^"\\{*\n]+|\*', String),
            include("text"),
        ],
        "braces": [(r"\}|$", String.Interpol, "#pop"), include("expression")],
    }


def plain_rules() -> dict[str, list[tuple[str, list[str], list[str]]]]:
    """By state: a pattern, the kind of its match or else of each group, and the states to enter."""

    def rules(state: str) -> Iterator[tuple[str, list[str], list[str]]]:
        for rule in AutomaLexer.tokens[state]:
            if isinstance(rule, include):
                yield from rules(rule)
                continue
            pattern, action, *then = ("", Text, rule.state) if isinstance(rule, default) else rule
            kinds = action.kinds if isinstance(action, _Groups) else [action]
            states = then[0] if then and isinstance(then[0], tuple) else then
            yield pattern, [kind[-1].lower() for kind in kinds], list(states)

    return {state: list(rules(state)) for state in AutomaLexer.tokens}
