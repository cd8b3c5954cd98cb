"""Plays one game for lint, and counts the work, so that every machine does the same amount."""

from collections.abc import Callable, Sequence
from contextlib import suppress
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
from interpreter.runtime.errors import InputError, OutOfSteps, ReplayError
from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Json

# Work is in the rules' steps.
_OF_A_GAME, _OF_A_MOVE, _OF_AN_EVENT, _OF_A_SCREEN = 500, 100, 12, 300
_STEPS_IN_A_MOVE = 150_000  # running to the real limit takes seconds, so that is done only to make sure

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
        kinds = len({(move.name, str(move.value)) for move in self.moves})
        return self.count("correct"), changes, self.count("report"), len(self.moves), kinds, bool(setup.seed)

    def stops_as(self, other: "Game") -> bool:
        """Steps can run out at any line of a loop."""
        return self.line == other.line or (self.is_out_of_steps and other.is_out_of_steps)


class _Unsaved(Playthrough):
    def with_checksum(self, entry: Entry) -> Entry:
        return entry


class Table:
    def __init__(self, rules: Rules) -> None:
        self.rules = copy(rules)
        self.rules.program = Program(rules.ruleset, counted=EVERYTHING)
        self.work, self.steps_in_a_move = 0, _STEPS_IN_A_MOVE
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
        to_the_limit: bool = False,
    ) -> Game | None:
        """None if the rules refuse the options. Screens are worked out at the prompts where it `looks`."""
        self.work += _OF_A_GAME
        game, left, given = None, limits.STEPS, 0

        def count_steps(m: Machine) -> None:
            nonlocal left, given
            left -= given - m.steps if given else 0
            m.steps = given = left if to_the_limit else min(left, self.steps_in_a_move)

        def at_prompt(game: Playthrough, prompt: Prompt) -> Entry | None:
            count_steps(game.machine)
            if looks():
                self._look(game, is_over=False)
            return respond(game, prompt)

        try:
            rules = self.rules_from(setup.example)
            settings = rules.resolve_options(setup.options, choose)
            settings = replace(settings, printed_cards=setup.printed_cards, checks_claims=True)
            game = _Unsaved(rules.program, settings, setup.seed)
            count_steps(game.machine)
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
                count_steps(game.machine)
                self.work += limits.STEPS - left
                self.work += _OF_A_MOVE * len(game.journal) + _OF_AN_EVENT * len(game.events)

    def replay(self, game: Game, to_the_limit: bool = False) -> Game:
        """Up to a move that does not fit."""
        moves = iter(game.moves)
        with suppress(ReplayError):
            looks = game.is_on_a_screen
            if found := self.play(
                game.setup, lambda *_: next(moves, None), lambda: looks, None, to_the_limit
            ):
                return found
        return Game(game.setup)

    def _look(self, game: Playthrough, is_over: bool) -> None:
        screens = self._changing if game.journal else game.program.ruleset.screens
        self.work += _OF_A_SCREEN * len(screens) * len(game.machine.states)
        check_screens(game.program, game.machine, screens, is_over)
