"""Plays one game for lint, and counts the work, so that every machine does the same amount."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from automa.game.examples import Example
from automa.game.rules import Rules
from dsl import limits
from dsl.analysis.effects import effects_of
from dsl.diagnostics import Diagnostic, RulesError
from dsl.source import Source
from interpreter.claims import ScreenFault, check_screens
from interpreter.coverage import EVERYTHING
from interpreter.options import Choose
from interpreter.playthrough import Entry, Playthrough, Prompt, Respond
from interpreter.program import Program
from interpreter.runtime.errors import InputError, OutOfSteps
from interpreter.runtime.values import Json

# Work is in the rules' steps.
_OF_A_GAME, _OF_A_MOVE, _OF_AN_EVENT, _OF_A_SCREEN = 500, 100, 12, 300
_STEPS_AT_FIRST = 1_500_000  # running to the real limit takes seconds, so that is done only to make sure

Line = tuple[Source, int]


@dataclass(frozen=True)
class Setup:
    seed: int
    options: dict[str, Json] = field(default_factory=dict)
    example: Example | None = None
    printed_cards: bool = False


@dataclass(frozen=True)
class Game:
    setup: Setup
    moves: Sequence[Entry] = ()
    error: RulesError | None = None
    is_over: bool = False
    assumes_the_rest: bool = False  # and so never ends

    @property
    def fault(self) -> Diagnostic:
        assert self.error
        return self.error.diagnostics[0]

    @property
    def line(self) -> Line | None:
        return (self.fault.span.source, self.fault.line) if self.error else None

    @property
    def is_out_of_steps(self) -> bool:
        return isinstance(self.error, OutOfSteps)

    @property
    def is_on_a_screen(self) -> bool:
        return isinstance(self.error, ScreenFault)

    def count(self, kind: str) -> int:
        return sum(move.kind == kind for move in self.moves)

    @property
    def size(self) -> tuple[int, ...]:
        """The smaller, the better for a designer. A correction counts most, since it makes only a note."""
        setup = self.setup
        changes = len(setup.options) + bool(setup.example) + setup.printed_cards
        return self.count("correct"), changes, self.count("report"), len(self.moves), bool(setup.seed)


class _Unsaved(Playthrough):
    def with_checksum(self, entry: Entry) -> Entry:
        return entry


class Table:
    def __init__(self, rules: Rules) -> None:
        self.rules = copy(rules)
        self.rules.program = Program(rules.ruleset, counted=EVERYTHING)
        self.work = 0
        self._placed: dict[Example | None, Rules] = {None: self.rules}
        screens = rules.ruleset.screens
        # One that reads nothing need not be worked out at every move.
        self._changing = [each for each in screens if effects_of(rules.ruleset, each).reads]

    def rules_from(self, example: Example | None) -> Rules:
        if example and example not in self._placed:
            self._placed[example] = self.rules.starting_from(example.source)
        return self._placed[example]

    def play(
        self,
        setup: Setup,
        respond: Respond,
        looks: Callable[[], bool] = bool,
        choose: Choose | None = None,
        steps: int = _STEPS_AT_FIRST,
    ) -> Game | None:
        """None if the rules refuse the options. Screens are worked out at the prompts where it `looks`."""
        self.work += _OF_A_GAME
        game = None

        def at_prompt(game: Playthrough, prompt: Prompt) -> Entry | None:
            if looks():
                self._look(game, is_over=False)
            return respond(game, prompt)

        try:
            rules = self.rules_from(setup.example)
            settings = rules.resolve_options(setup.options, choose)
            settings = replace(settings, printed_cards=setup.printed_cards, checks_claims=True)
            game = _Unsaved(rules.program, settings, setup.seed)
            game.machine.steps = min(steps, limits.STEPS)
            game.run(at_prompt)
            if game.prompt is None and looks():
                self._look(game, is_over=True)
            return Game(setup, game.journal, is_over=game.prompt is None)
        except InputError:
            return None
        except RulesError as error:
            return Game(setup, game.journal if game else (), error.with_traceback(None))
        finally:
            if game:
                self.work += min(steps, limits.STEPS) - game.machine.steps
                self.work += _OF_A_MOVE * len(game.journal) + _OF_AN_EVENT * len(game.events)

    def _look(self, game: Playthrough, is_over: bool) -> None:
        screens = self._changing if game.journal else game.program.ruleset.screens
        self.work += _OF_A_SCREEN * len(screens) * len(game.machine.states)
        check_screens(game.program, game.machine, screens, is_over)
