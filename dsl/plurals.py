"""A language's rule for plurals, as the header `Plural-Forms` of a PO file gives it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from dsl.text import i18n

HEADER = "Plural-Forms"

_WRITTEN = re.compile(r"\s*nplurals\s*=\s*([1-6])\s*;\s*plural\s*=([^;]+);?\s*")
_MILLIONS = [1_000_000, 2_000_000]
_NUMBERS = [*range(200), *_MILLIONS]
_MOST_SHOWN = 5


@dataclass(frozen=True)
class Rule:
    forms: int
    formula: str  # gives the form for the number `n`

    def __str__(self) -> str:
        return f"nplurals={self.forms}; plural={self.formula};"

    @cached_property
    def samples(self) -> list[list[int]]:
        """Some numbers of each form. Raises IndexError if the formula gives a form too many."""
        found: list[list[int]] = [[] for _ in range(self.forms)]
        for number in _NUMBERS:
            found[i18n.plural_rule(self.formula)(number)].append(number)
        return found

    @property
    def has_millions(self) -> bool:
        """Whether it is singular, exact millions and plural, as CLDR has it for French and Spanish."""
        return self.forms == 3 and self.samples[1] == _MILLIONS

    def numbers_of(self, form: int) -> str:
        numbers = self.samples[form]
        shown = [
            *map(str, numbers[:_MOST_SHOWN]),
            *["…"] * (len(numbers) > _MOST_SHOWN or _MILLIONS[0] in numbers),
        ]
        return ", ".join(shown) or "no whole number"

    def confuses(self, right: "Rule") -> tuple[int, int] | None:
        """Two numbers that get one form, where the `right` rule has two."""
        form = i18n.plural_rule(right.formula)
        pairs = ((numbers[0], other) for numbers in self.samples for other in numbers)
        return next(((low, high) for low, high in pairs if form(low) != form(high)), None)


def rule_in(header: str) -> Rule | None:
    """None if it is not valid."""
    if written := _WRITTEN.fullmatch(header):
        with suppress(ValueError, SyntaxError, RecursionError, IndexError):
            rule = Rule(int(written[1]), written[2])
            return rule if rule.samples else None
    return None
