"""Matches the words in cells to declared names, whatever their letter case and spacing."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from dsl.data.headings import without_unit
from dsl.diagnostics import fault
from dsl.model import nodes, symbols, types
from dsl.source import Span
from dsl.text.wording import folded, quoted, shortened
from grammar import keywords

_WORD = r"[^\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f]+"
_TEXT_OR_WORDS = re.compile(rf'"(?:[^"\\]|\\.)*+"|{_WORD}(?: +{_WORD}){{0,11}}')
_KEYWORDS = keywords.RESERVED.union(*map(str.split, keywords.CHAINS))
_SYNONYMS = {"true": "yes", "false": "no"}


def matching(text: str, known: Collection[str], span: Span) -> str | None:
    """The one of `known` that `text` spells, in any letter case and with spaces for underscores."""
    if text in known:
        return text
    wanted = folded(unicodedata.normalize("NFKC", text))
    found = [name for name in known if folded(name) == wanted]
    if len(found) > 1:
        raise fault("ambiguous-name", f"`{text}` could be {quoted(found)}", span, "spell it as the rules do")
    return found[0] if found else None


def as_name(text: str) -> str | None:
    name = re.sub(r"[\s-]+", "_", text)
    return name if name.isidentifier() else None


def own_field_name(heading: str) -> str | None:
    """In lower case, without a unit or punctuation: `Cost ($)` is `cost`."""
    words = re.findall(r"\w+", without_unit(heading.lower()))
    return as_name(heading.lower()) or as_name(" ".join(words))


def field_name(cell: nodes.Cell, known: Collection[str]) -> nodes.Name:
    """With nothing `known`, the file names its own fields, and they are read in lower case."""
    if known:
        return nodes.Name(cell.span, matching(cell.text, known, cell.span) or shortened(cell.text))
    if name := own_field_name(cell.text):
        return nodes.Name(cell.span, name)
    hint = "use letters, digits and spaces, starting with a letter"
    raise fault("syntax", f"`{shortened(cell.text)}` cannot be the name of a column", cell.span, hint)


class Vocabulary:
    """The names that a cell may use."""

    def __init__(
        self,
        declared: Mapping[str, symbols.Declared],
        members: Iterable[str],
        unread: Collection[types.Type],
        edition: int,
    ) -> None:
        self.declared = declared
        self.members = members
        self.unread = unread  # types of card whose ids are lost with a faulty file
        self.edition = edition

    @cached_property
    def by_folded(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in dict.fromkeys((*self.declared, *self.members)):
            found.setdefault(folded(name), []).append(name)
        return found

    @cached_property
    def actions(self) -> set[str]:
        routines = (symbol for symbol in self.declared.values() if isinstance(symbol, symbols.Routine))
        return {routine.name for routine in routines if routine.is_action}

    def spelling(self, words: str, following: str = "") -> str | None:
        """`following` is the sign after the words. It tells the enum in `Good.fish` from an action `good`."""
        found = self.by_folded.get(folded(words), [])
        if len(found) > 1:
            found = [name for name in found if self._can_precede(name, following)] or found
        return words if words in found else found[0] if len(found) == 1 else None

    def _can_precede(self, name: str, sign: str) -> bool:
        symbol = self.declared.get(name)
        if not isinstance(symbol, symbols.TypeName):
            return True
        return sign == ("(" if isinstance(symbol.type, types.Record) else ".")

    def respelled(self, text: str) -> str:
        """An expression with its names spelled as declared, padded so that each stays in its place."""
        if whole := self.spelling(text):
            return whole
        return _TEXT_OR_WORDS.sub(self._respelled_run, text)

    def _respelled_run(self, run: re.Match[str]) -> str:
        text, words = run.string, list(re.finditer(r"[^ ]+", run[0]))
        following = text[run.end() : run.end() + 9].lstrip()[:1]
        if run[0].startswith('"') or following == ":":
            return run[0]
        result = words.pop(0)[0] if text[run.start() - 1 : run.start()] == "." else ""
        while words:
            start = words[0].start()
            for count in range(len(words), 0, -1):
                phrase = run[0][start : words[count - 1].end()]
                is_keyword = phrase.lower() in _KEYWORDS and phrase not in self.declared
                name = phrase.lower() if is_keyword else self.spelling(phrase, following)
                if name:
                    break
            result = result.ljust(start) + " " * (len(result) >= start > 0)
            result += name or _SYNONYMS.get(phrase.lower(), phrase)
            del words[:count]
        return result.ljust(len(run[0]))
