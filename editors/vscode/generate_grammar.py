"""Writes the extension's TextMate grammar. Run it whenever the language's keywords change."""

import json
from pathlib import Path
from typing import Any

from automa.highlighting import WORDS
from grammar.keywords import MARKS

OUTPUT = Path(__file__).parent / "syntaxes" / "automa.tmLanguage.json"

Rule = dict[str, Any]

_CONTROL = "keyword.control"
_JOINING = rf"(?:and|else|for|if|in|mod|not +in|or|{WORDS['infix']})\b"
_VALUE_FOLLOWS = rf'(?=\s*"|\s+(?:[(\[]|-[^ =]|(?!{_JOINING})\w))'
_STATEMENT_START = r"(?:^|(?<=:))\s*"


def _word(kind: str) -> str:
    return rf"\b({WORDS[kind].replace(' ', ' +')})\b"


def _whole(pattern: str, scope: str) -> Rule:
    return {"match": pattern, "name": f"{scope}.automa"}


def _groups(pattern: str, *scopes: str) -> Rule:
    captures = {str(group): {"name": f"{scope}.automa"} for group, scope in enumerate(scopes, 1)}
    return {"match": pattern, "captures": captures}


def _include(*names: str) -> list[Rule]:
    return [{"include": f"#{name}"} for name in names]


def generated() -> str:
    marked = rf"(?=\s+(?:when|{WORDS['mark']}|{WORDS['naming']})\b)"
    naming = rf"(?:^|(?<={'|'.join(sorted(MARKS))}))\s*{_word('naming')}\s+(?!{_JOINING})(\w+)"
    repository = {
        "comment": _whole("#.*", "comment.line.number-sign"),
        "row": {
            "begin": r"^\s*(?=\|)",
            "end": "$",
            "name": "meta.table.automa",
            "patterns": [
                *_include("comment"),
                _whole(r"\|", "punctuation.separator.table"),
                *_include("expression"),
            ],
        },
        "declaration": {
            "patterns": [
                _groups("^" + _word("heading"), _CONTROL),
                _groups(_word("mark") + marked, "storage.modifier"),
                _groups(naming, "storage.type", "entity.name.function"),
            ]
        },
        "statement": {
            "patterns": [
                _groups(_STATEMENT_START + _word("phrase"), _CONTROL),
                _groups(_STATEMENT_START + _word("statement") + _VALUE_FOLLOWS, _CONTROL),
                _groups(_STATEMENT_START + _word("alone") + r"(?=\s*(?:#|$))", _CONTROL),
            ]
        },
        "expression": {
            "patterns": [
                *_include("text"),
                _whole(r"\.\.|[-+=!<>]=|[-+*/<>=]", "keyword.operator"),
                _groups(r"\.((?!\d)\w+)", "variable.other.property"),
                _groups(_word("pair"), _CONTROL),
                _groups(_word("constant"), "constant.language"),
                _groups(_word("reserved"), _CONTROL),
                _groups(_word("infix") + _VALUE_FOLLOWS, _CONTROL),
                _groups(_word("prefix") + _VALUE_FOLLOWS, _CONTROL),
                _groups(_word("trying") + rf"(?=\s+(?!{_JOINING}|\d)\w)", _CONTROL),
                _groups(r"(?<=[0-9)\]] )" + _word("closing"), _CONTROL),
                _whole("[0-9]+", "constant.numeric"),
                _whole(r"\w+(?=\()", "entity.name.function"),
                _whole(r"\w+", "variable.other"),
            ]
        },
        "text": {
            "begin": '"',
            "end": '"|$',
            "name": "string.quoted.double.automa",
            "patterns": [
                _whole(r"\\.", "constant.character.escape"),
                _whole(r"\{\*|\*\}", "punctuation.definition.bold"),
                {
                    "begin": r"\{",
                    "end": r"\}|$",
                    "name": "meta.embedded.line.automa",
                    "captures": {"0": {"name": "punctuation.section.embedded.automa"}},
                    "patterns": _include("expression"),
                },
            ],
        },
    }
    patterns = _include("comment", "row", "declaration", "statement", "expression")
    grammar = {"name": "Automa", "scopeName": "source.automa", "patterns": patterns, "repository": repository}
    return json.dumps(grammar, indent=2) + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(generated(), encoding="utf-8", newline="\n")
