"""What lint has found by the end of one of its stages."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from automa.game.rules import Rules
from dsl.diagnostics import Diagnostic
from dsl.files.bundle import Bundle
from dsl.model.ruleset import Model
from dsl.text.wording import counted

if TYPE_CHECKING:
    from automa.exploring.explorer import Summary


class Stage(Enum):
    CHECK = auto()
    WARNINGS = auto()
    SETUP = auto()
    TRANSLATIONS = auto()
    PICTURES = auto()
    EXAMPLES = auto()
    GAMES = auto()  # comes many times, as they are played


@dataclass(frozen=True)
class Findings:
    stage: Stage
    bundle: Bundle
    model: Model  # all that can be understood of the files
    diagnostics: list[Diagnostic]  # of this stage and those before it
    rules: Callable[[], Rules]  # of the model, if it has no errors; compiled once, if at all
    explored: "Summary | None" = None

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]


def verdict(found: Sequence[Diagnostic], explored: "Iterable[Summary | None]") -> str:
    """How much lint has found, and in how many games."""
    counts = Counter[str](diagnostic.severity for diagnostic in found)
    kinds = ["error", "warning"] + ["note"] * bool(counts["note"])
    summary = ", ".join(counted(counts[kind], kind) for kind in kinds) if found else "No problems found"
    return f"{summary}{_in_games(list(filter(None, explored)))}."


def _in_games(explored: "list[Summary]") -> str:
    if not explored:
        return ""
    games = counted(sum(each.games for each in explored), "game")
    least = int(min(each.reached for each in explored))
    share = f"{least}% or more of each ruleset" if explored[1:] and least < 100 else f"{least}% of the rules"
    return f" in {games}, which reached {share}"
