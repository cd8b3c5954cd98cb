"""Choices that a person may answer by their number in a list."""

from dsl.text.i18n import _
from interpreter.runtime.domains import Choices, Domain, Lists, Typed
from interpreter.runtime.values import Json, Record


def choices_of(domain: Domain | None) -> Choices | None:
    inner = domain.item if isinstance(domain, Lists) else domain
    return inner if isinstance(inner, Choices) else None


def numbered(domain: Domain) -> list[str]:
    """The labels with their numbers, or none if a label is itself a number."""
    choices = choices_of(domain)
    labels = [choice.label for choice in choices.choices] if choices and choices.kind != "yes_no" else []
    if any(label.lstrip("-").isdigit() for label in labels):
        return []
    return [f"{number}) {label}" for number, label in enumerate(labels, 1)]


def only_by_number(domain: Domain) -> str | None:
    """The valid answers in words, if they are records: nobody would type those out."""
    if isinstance(domain, Choices) and any(isinstance(value, Record) for value in domain.values):
        return number_up_to(len(domain.values))
    return None


def number_up_to(last: int) -> str:
    return _("a number from 1 to {last}").format(last=last)


def resolve_numbers(domain: Domain, typed: Json) -> Json:
    """What was typed, with each number replaced by the choice that it stands for."""
    choices = choices_of(domain)
    if not (choices and isinstance(typed, str) and numbered(domain)):
        return Typed(typed) if isinstance(typed, str) else typed
    by_number = {str(number): choice for number, choice in enumerate(choices.choices, 1)}
    if isinstance(domain, Lists):
        parts = [part.strip() for part in typed.split(",")]
        if by_number.keys().isdisjoint(parts):
            return typed
        return [by_number[part].value if part in by_number else Typed(part) for part in parts if part]
    return by_number[typed.strip()].value if typed.strip() in by_number else typed
