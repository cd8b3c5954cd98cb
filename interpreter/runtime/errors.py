"""What can go wrong once a ruleset has been checked."""

from dataclasses import dataclass

from dsl import limits
from dsl.diagnostics import AutomaError, Diagnostic, RulesError, fault
from dsl.model import nodes
from dsl.source import Span


class InputError(AutomaError):
    """An option, an answer or a report that the game cannot take. The game is unchanged."""


class ReplayError(AutomaError):
    """The journal and the rules disagree. The first `fitting` entries still make a game."""

    def __init__(self, message: str, fitting: int) -> None:
        super().__init__(message, fitting)
        self.fitting = fitting

    def __str__(self) -> str:
        return str(self.args[0])


class OutOfSteps(RulesError):
    """The game has passed the limit on steps."""


class MissingRow(RulesError):
    """A table has no row for a key, which lint has a code of its own for."""


@dataclass
class RefusedPosition(Exception):
    """A `require` or `fail` of the `position:` block. `locals` help to find the entry that is at fault."""

    line: nodes.Statement
    reason: object
    locals: tuple[object, ...]


def play_error(message: str, span: Span, hint: str | None = None) -> RulesError:
    return fault("play-error", message, span, hint)


def is_none(span: Span) -> RulesError:
    return play_error(
        f"`{span.text}` is `none` here, where a value is needed", span, "check for `none` first"
    )


def divides_by_zero(span: Span) -> RulesError:
    return play_error("this divides by zero", span)


def out_of_steps(span: Span) -> RulesError:
    message = f"the rules have run for {limits.STEPS:,} steps without ending the game"
    return OutOfSteps(Diagnostic("limit", message, span, "does a loop here never end?"))


def too_deep(span: Span) -> RulesError:
    message = f"rules are running inside each other more than {limits.DEPTH} deep"
    return fault("limit", message, span, "does this set itself off, through a track, a module or a card?")


def too_large(what: str, most: int, span: Span) -> RulesError:
    return fault("limit", f"this {what} has grown too large", span, f"the limit is {most:,}")


def out_of_range(number: int, span: Span, hint: str) -> RulesError:
    return play_error(f"{number} is out of range", span, hint)
