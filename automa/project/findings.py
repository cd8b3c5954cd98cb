"""What lint has found by the end of one of its stages."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from dsl.diagnostics import Diagnostic
from dsl.files.bundle import Bundle
from dsl.model.ruleset import Model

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
    explored: "Summary | None" = None

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]
