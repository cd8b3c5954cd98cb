"""Reads a PO file. An entry that is unfinished or faulty is left out, so its text stays as it was written."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

import polib

from dsl import plurals
from dsl.diagnostics import Diagnostic, fault
from dsl.model import messages
from dsl.source import Source, Span
from dsl.text import i18n
from dsl.text.wording import counted, did_you_mean, printable, quoted

PROGRAM = "Automa itself"  # the context of the program's own words, in a ruleset's file

_LINE = re.compile(r'\s*(#.*|(msg(ctxt|id|id_plural|str(\[\d\])?)\s+)?"([^"\\]|\\.)*")?\s*')
_COMMENT = re.compile(r"^[ \t]*(#(?:~\||[.:,|~]|#*))(.*)", re.MULTILINE)

Key = tuple[bool, str]  # whether it is one of the program's own words, and its key in a catalog


@dataclass
class Translation:
    """`rules` and `program` are like `Catalog.messages`."""

    rule: plurals.Rule | None = None
    rules: dict[str, list[str]] = field(default_factory=dict)
    program: dict[str, list[str]] = field(default_factory=dict)
    places: dict[str, Span] = field(default_factory=dict)  # of each of `rules`
    fuzzy: set[Key] = field(default_factory=set)
    faults: list[Diagnostic] = field(default_factory=list)
    plural_forms: list[tuple[list[str], Span]] = field(default_factory=list)  # as written, blanks and all

    @property
    def plural(self) -> str | None:
        return self.rule.formula if self.rule else None


def parse(source: Source) -> polib.POFile:
    """Raises RulesError."""
    # polib would read a text without its closing quote, and drop the last letter.
    for number, line in enumerate(source.lines, 1):
        if not _LINE.fullmatch(line):
            hint = 'a text stands between quotes on one line, and a quote inside it is written \\"'
            raise fault("bad-translation", "this is not a line of a PO file", _line(source, number), hint)
    try:
        # It also breaks lines at rare signs, and takes a text that could be a path for one.
        text = re.sub("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", " ", source.text)
        return polib.pofile(_COMMENT.sub(_spaced, text) + "\n", wrapwidth=0)
    except (OSError, ValueError) as error:
        place = re.search(r"line (\d+)", str(error))
        hint = "each entry is a `msgid` and then its `msgstr`"
        span = _line(source, int(place[1]) if place else 1)
        raise fault("bad-translation", "this line is out of place", span, hint) from None


def read(source: Source) -> Translation:
    """Raises RulesError if the file is broken as a whole."""
    return _read(source.name, source.path, source.text)


@lru_cache(maxsize=16)
def _read(name: str, path: str, text: str) -> Translation:
    """The editor lints after every edit of a rule, when a translation has seldom changed."""
    source, found = Source(name, path, text), Translation()
    file = parse(source)
    rule = found.rule = _plural_rule(source, file.metadata.get(plurals.HEADER, ""))
    for entry in file:
        texts, (is_program, key) = forms_of(entry), key_of(entry)
        if entry.msgid_plural and not (entry.obsolete or entry.fuzzy):
            found.plural_forms.append((texts, _place(source, entry)))
        if rule and rule.has_millions and len(texts) == 3:  # either plural will do for the other
            texts = [texts[0], texts[1] or texts[2], texts[2] or texts[1]]
        if entry.obsolete or not all(text.strip() for text in texts):
            continue
        kept, span = found.program if is_program else found.rules, _place(source, entry)
        if entry.fuzzy:
            found.fuzzy.add((is_program, key))
        elif wrong := _fault_in(entry, texts, rule, is_program) or _repeated(kept.get(key), texts):
            found.faults.append(Diagnostic("bad-translation", wrong[0], span, wrong[1]))
        else:
            kept[key], found.places[key] = list(map(printable, texts)), span
    return found


def key(id: str, context: str | None, plural_id: str) -> Key:
    is_program = context is not None and context.startswith(PROGRAM)
    if context and is_program:
        context = context.removeprefix(PROGRAM).removeprefix(": ")
    return is_program, i18n.key(id, context, plural_id)


def key_of(entry: polib.POEntry) -> Key:
    return key(entry.msgid, entry.msgctxt, entry.msgid_plural)


def forms_of(entry: polib.POEntry) -> list[str]:
    plural = entry.msgstr_plural
    return [plural[number] for number in sorted(plural)] if plural else [entry.msgstr]


def placeholders(text: str) -> set[str]:
    return {str(piece) for piece in messages.pieces(text) if isinstance(piece, messages.Placeholder)}


def _spaced(comment: re.Match[str]) -> str:
    """polib needs a space after a comment's mark, and loses an entry that only an empty mark follows."""
    mark, words = comment[1], comment[2].removeprefix(" ")
    return f"{mark} {words}" if words.strip() or mark.endswith("#") else ""


def header_line(source: Source) -> Span:
    """That of the rule for plurals."""
    return _line(source, source.text.count("\n", 0, max(source.text.find(plurals.HEADER), 0)) + 1)


def _plural_rule(source: Source, header: str) -> plurals.Rule | None:
    if not header or "INTEGER" in header:  # a template's blank
        return None
    if rule := plurals.rule_in(header):
        return rule
    hint = "for English it is `nplurals=2; plural=(n != 1);`"
    raise fault("bad-translation", "this is no valid rule for plurals", header_line(source), hint)


def _fault_in(
    entry: polib.POEntry, texts: list[str], rule: plurals.Rule | None, is_program: bool
) -> tuple[str, str] | None:
    """A message and a hint."""
    forms = rule.forms if rule else None
    if entry.msgid_plural and (not entry.msgstr_plural or len(texts) != (forms or len(texts))):
        return wrong_number_of_forms(len(texts), forms or 2), "see `Plural-Forms`"
    try:
        originals = [placeholders(text) for text in (entry.msgid, entry.msgid_plural or entry.msgid)]
        allowed, needed = set.union(*originals), set.intersection(*originals)
        for form, text in enumerate(texts):
            used = placeholders(text)
            if unknown := sorted(used - allowed):
                known = f"it has {_braced(allowed)}" if allowed else "for a brace, write `{{` or `}}`"
                return f"the original has no {_braced(unknown)}", did_you_mean(unknown[0], allowed) or known
            # A form for one number may spell it out. `checks` sees to it that no other value is left out.
            is_for_one = entry.msgid_plural and rule and len(rule.samples[form]) == 1
            may_leave_out = 1 if is_for_one and needed == allowed else 0
            if len(missing := needed - used) > may_leave_out:
                return left_out(missing)
            if is_program and "" in messages.pieces(text) and "" not in messages.pieces(entry.msgid):
                return "this text of the program's takes no emphasis", "remove `{*` and `*}`"
    except ValueError as error:
        return str(error), "for a brace, write `{{` or `}}`"
    return None


def wrong_number_of_forms(found: int, wanted: int) -> str:
    return f"this has {counted(found, 'form')}, and the language has {counted(wanted, 'form')}"


def left_out(names: set[str]) -> tuple[str, str]:
    return f"this leaves out {_braced(names)}", "a placeholder may move, but not change or go"


def _repeated(earlier: list[str] | None, texts: list[str]) -> tuple[str, str] | None:
    return ("this text has another translation above", "remove one") if earlier not in (None, texts) else None


def _braced(names: set[str] | list[str]) -> str:
    return quoted((f"{{{name}}}" for name in sorted(names)), "and")


def _place(source: Source, entry: polib.POEntry) -> Span:
    """Its `msgstr` line."""
    start = _line(source, entry.linenum or 1).start
    line = re.compile(r"^[ \t]*msgstr.*", re.MULTILINE).search(source.text, start)
    return Span(source, *line.span()) if line else Span(source, start, start)


def _line(source: Source, number: int) -> Span:
    index = min(number, len(source.lines)) - 1
    return Span(source, source.line_starts[index], source.line_starts[index] + len(source.lines[index]))
