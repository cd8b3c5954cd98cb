"""Brings a PO file up to date with the texts that are to be translated, and loses none of the work in it."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TypeVar

import polib

from dsl import plurals
from dsl.translations import po
from dsl.translations.extraction import Entry
from dsl.translations.known_languages import plural_rules

_T = TypeVar("_T")
_FORMAT = "python-brace-format"  # with this flag, gettext would refuse `{*stress*}`
_MOST_COMPARISONS = 500_000
_MOST_PLACES, _MOST_NOTES = 8, 16


def merged(old: polib.POFile | None, entries: Sequence[Entry], title: str, code: str | None) -> polib.POFile:
    """Without a `code`, a template. A translation that no text uses any more stays at the end."""
    file = polib.POFile(wrapwidth=0)
    file.header = old.header if old is not None else ""
    file.metadata = _header(old, title, code)
    rule = plurals.rule_in(file.metadata.get(plurals.HEADER, ""))
    earlier = {po.key_of(each): each for each in sorted(filter(_has_work, old or ()), key=_worth)}
    file.extend(_blank(entry, rule) for entry in entries)
    known = {po.key_of(each) for each in old or ()}
    for entry in file:
        if same := earlier.pop(po.key_of(entry), None):
            _keep(entry, same)
    new = [each for each in file if po.key_of(each) not in known]
    unused = list(earlier.values())
    for entry in new if len(new) * len(unused) <= _MOST_COMPARISONS else ():
        if former := _former(entry, unused):
            _keep(entry, former)
            entry.flags = list(dict.fromkeys(["fuzzy", *entry.flags]))
            entry.previous_msgid = former.previous_msgid or former.msgid
            entry.previous_msgid_plural = former.previous_msgid_plural or former.msgid_plural or None
    for entry in unused:
        entry.obsolete, entry.occurrences, entry.comment = True, [], ""
        entry.previous_msgid = entry.previous_msgid_plural = entry.previous_msgctxt = None
        file.append(entry)
    _tell_plurals_apart(file)
    return file


def _tell_plurals_apart(file: polib.POFile) -> None:
    """gettext allows a context and singular only once, obsolete or not. No key holds a plural's context."""
    taken = {(entry.msgctxt, entry.msgid) for entry in file if not entry.msgid_plural}
    for entry in (each for each in file if each.msgid_plural):
        while (entry.msgctxt, entry.msgid) in taken:
            entry.msgctxt = ": ".join(filter(None, [entry.msgctxt, entry.msgid_plural]))
        taken.add((entry.msgctxt, entry.msgid))


def _has_work(entry: polib.POEntry) -> bool:
    return bool(entry.tcomment) or any(po.forms_of(entry))


def _worth(entry: polib.POEntry) -> tuple[bool, bool]:
    return not entry.obsolete, not entry.fuzzy


def _header(old: polib.POFile | None, title: str, code: str | None) -> dict[str, str]:
    header = dict.fromkeys(
        ("PO-Revision-Date", "Last-Translator", "Language-Team"), ""
    )  # editors fill these in
    header |= {"Project-Id-Version": " ".join(title.split()), "MIME-Version": "1.0"}
    header |= old.metadata if old is not None else {}
    header |= {"Content-Type": "text/plain; charset=UTF-8", "Content-Transfer-Encoding": "8bit"}
    if code:
        header["Language"] = header.get("Language") or code.replace("-", "_")
        if not plurals.rule_in(header.get(plurals.HEADER, "")):
            rules, written = (
                plural_rules(code),
                [len(each.msgstr_plural) for each in old or () if _has_work(each)],
            )
            header[plurals.HEADER] = str(rules[-1] if rules[-1].forms in written else rules[0])
    return header


def _blank(entry: Entry, rule: plurals.Rule | None) -> polib.POEntry:
    forms = range(rule.forms if rule else 2) if entry.plural_id else ()
    notes = [" ".join(note.split()) for note in _some(entry.notes, _MOST_NOTES)]
    notes += [f"Form {form} is for {rule.numbers_of(form)}" for form in forms] if rule else []
    return polib.POEntry(
        msgid=entry.id,
        msgid_plural=entry.plural_id,
        msgctxt=entry.context,
        msgstr_plural=dict.fromkeys(forms, ""),
        comment="\n".join(notes),
        occurrences=[(name, str(line or "")) for name, line in _some(entry.places, _MOST_PLACES)],
    )


def _some(items: list[_T], most: int) -> list[_T]:
    return list(dict.fromkeys(items))[:most]


def _keep(entry: polib.POEntry, old: polib.POEntry) -> None:
    if entry.msgid_plural:
        entry.msgstr_plural |= old.msgstr_plural or {0: old.msgstr}
    else:
        entry.msgstr = next(filter(None, po.forms_of(old)), "")
    entry.tcomment = old.tcomment
    entry.flags = [flag for flag in old.flags if flag != _FORMAT]
    entry.previous_msgid, entry.previous_msgid_plural = old.previous_msgid, old.previous_msgid_plural


def _former(entry: polib.POEntry, unused: list[polib.POEntry]) -> polib.POEntry | None:
    """What the text was before it changed: a similar one, or else the only one that had its place."""
    by_text = {each.msgid: each for each in unused}
    if similar := get_close_matches(entry.msgid, by_text, n=1):
        return by_text[similar[0]]
    role = entry.comment.partition("\n")[0]
    alike = [each for each in unused if role and each.comment.partition("\n")[0] == role]
    return alike[0] if len(alike) == 1 else None
