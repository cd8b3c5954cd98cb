"""What the rows of the tables are made of."""

import re
from collections.abc import Callable
from typing import NamedTuple

from grammar import keywords

Rewrite = str | Callable[[re.Match[str]], str]


class Habit(NamedTuple):
    pattern: str
    rewrite: Rewrite
    why: str
    is_certain: bool


def sure(pattern: str, rewrite: Rewrite, why: str = "") -> Habit:
    """The line can mean nothing else."""
    return Habit(pattern, rewrite, why, True)


def maybe(pattern: str, rewrite: Rewrite, why: str = "") -> Habit:
    return Habit(pattern, rewrite, why, False)


NAME = r"[^\W\d]\w*"
TEXT = r'"[^"]*"'
BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
PLACE = rf"\b{NAME}(?:\.{NAME}|\[[^\]]*\])*"
VALUE = rf"(?:\b\w++|{TEXT}|{BRACKETS})(?:\.{NAME}|{BRACKETS})*+"
ARGUMENT = rf"(?:[^,;()\[\]]|{BRACKETS})++"
START = r"(?:^|(?<=: ))"  # of a statement
FREE = rf"(?!(?:{'|'.join(sorted(keywords.RESERVED))})\b){NAME}"
PLAIN = rf"(?!(?:{'|'.join(sorted(keywords.ALL))})\b){NAME}"
TYPE = r"(?:(?:number|text|yes_no|list|optional)\b|[A-Z]\w*)"
_MARKS = rf"(?:(?:{'|'.join(sorted(keywords.MARKS))}) )*"
DECLARES = rf"^{_MARKS}(?:{'|'.join(sorted(keywords.MEMBERS | {'module', 'let'}))}) "
TYPE_WORDS = "int|integer|number|float|bool|boolean|string|str"

IN_QUOTES = "a text stands between straight double quotes"
ONE_WORD = "the words of a name are joined with `_`"
COLON = "end the line with `:`"
COMPARE = "to compare two values, use `==`"
RANGE = "a range has two full stops, and includes both ends"
NO_END = "a block needs no end: it is what is indented. To stop the game, write `end game`"


def quoted(words: str) -> str:
    return '"' + words.strip().replace('"', '\\"') + '"'


def operand(text: str) -> str:
    return text if re.fullmatch(VALUE, text) else f"({text})"


def in_braces(parts: list[str]) -> str:
    """One text for texts and values that were to be joined."""
    parts = [re.sub(r"^(?:str|String)\((.*)\)$", r"\1", part) for part in parts]
    return '"' + "".join(part[1:-1] if part.startswith('"') else f"{{{part}}}" for part in parts) + '"'


def one_text(found: re.Match[str]) -> str:
    parts = re.findall(VALUE, found[2])
    if not any(part.startswith('"') for part in parts):
        return found[0]
    return found[1] + in_braces(parts)


def joined(found: re.Match[str]) -> str:
    return found[1] + re.sub(r"\W+", "_", re.sub("['’]", "", found[2]))


def compared(condition: str) -> str:
    """With `==` for each `=`, but for those that may name an argument."""
    return re.sub(r"(\w\([^()]*\))|(?<![-+<>=!])=(?![=<>])", lambda m: m[1] or "==", condition)
