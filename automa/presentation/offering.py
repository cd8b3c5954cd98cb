"""Answers and records in the words that a player is offered. Programs get the plain labels."""

from collections import Counter
from dataclasses import replace

from dsl.model import types
from dsl.text.i18n import _
from interpreter.program import Program
from interpreter.runtime.domains import Choices, Domain, Lists
from interpreter.runtime.forms import Form
from interpreter.runtime.values import Record, Value, shown
from interpreter.runtime.wording import (
    labelled,
)


def worded(program: Program, domain: Domain) -> Domain:
    """Each record is labelled with the title of its type's `face`, if that has one."""
    if isinstance(domain, Lists):
        return replace(domain, item=worded(program, domain.item))
    if not isinstance(domain, Choices) or not any(type(value) is Record for value in domain.values):
        return domain
    titles = [program.screens.title(value) if value else None for value in domain.values]
    times = Counter(titles)
    return domain.relabelled(
        f"{title} ({choice.label})" if title and times[title] > 1 else title or choice.label
        for title, choice in zip(titles, domain.choices, strict=True)
    )


def value_in_words(program: Program, value: Value, kind: types.Type) -> str:
    """As a text shows it, but with a record's title in place of its fields."""
    if type(value) is Record:
        return program.screens.title(value) or shown(value, kind)
    if type(value) is tuple and any(type(item) is Record for item in value):
        items = [value_in_words(program, item, types.innermost(kind)) for item in value]
        return ("; " if any("," in item for item in items) else ", ").join(items)
    return shown(value, kind)


def captioned(label: str, words: str) -> str:
    return f"{label} {words}" if label.endswith(("?", ":")) else labelled(label, words)


def default_in_words(value: Value, kind: types.Type) -> str:
    """What a player gets by giving no answer."""
    return shown(value, kind) or _("leave it empty")


def answer_in_words(program: Program, domain: Domain, value: Value) -> str:
    if isinstance(domain, Form) and value:
        parts = zip(domain.parts, value.values, strict=True)
        return "; ".join(
            captioned(part.label, answer_in_words(program, part.domain, each)) for part, each in parts
        )
    if isinstance(domain, Lists) and value:
        return ", ".join(answer_in_words(program, domain.item, item) for item in value)
    if isinstance(offered := worded(program, domain), Choices):
        written = domain.write(value)
        return next(choice.label for choice in offered.choices if choice.value == written)
    return shown(value, types.TEXT)
