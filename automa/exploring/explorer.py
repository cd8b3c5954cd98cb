"""Chooses the games to play, and keeps the best one for each line at which a game stops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from automa.exploring.games import Game, Line, Setup, Table
from automa.exploring.players import Dice, Habits, Player, assumption
from automa.exploring.shrinking import shrunk
from automa.game.examples import Example
from automa.game.rules import Rules
from dsl.analysis.facts import facts
from interpreter.coverage import coverage_of, percentage
from interpreter.options import OptionPrompt
from interpreter.playthrough import Entry, Playthrough, Prompt
from interpreter.runtime.values import Json, Value

# Unless a number of games is given, the work follows the size of the rules.
_WORK_FOR_A_NODE, _LEAST_WORK, _MOST_WORK = 300, 500_000, 7_000_000
_FEWEST_GAMES, _MOST_GAMES = 8, 300
_FEW_MOVES, _MOST_MOVES = 30, 400
_MOST_STARTS = 200
_MOST_FAULTS = 20  # beyond them, the others are not shrunk
_WORK_IN_A_BATCH = 200_000


@dataclass(frozen=True)
class Summary:
    games: int
    reached: float  # the percentage of the rules, as coverage counts it
    done: float  # the share of the exploring


class Explorer:
    """With `may_be_endless`, the designer has been told so, and it is not worth seconds to find out."""

    def __init__(self, rules: Rules, examples: Sequence[Example], may_be_endless: bool) -> None:
        self.table, self.stopped = Table(rules), dict[Line, Game]()
        self._examples, self._may_be_endless = examples, may_be_endless
        self._tests_endings = not may_be_endless
        self._dice, self._facts = Dice(), facts(rules.ruleset)
        self._counts = self.table.rules.program.probes.counts
        self._unreached = len(self._counts)
        self._starts: list[tuple[Setup, Sequence[Entry]]] = []  # games as they stood when they reached more
        self._shrunk = 0

    def run(self, games: int | None) -> Iterator[Summary]:
        """Plays while it is iterated."""
        table, played, work, shown_at = self.table, 0, 0, 0
        budget = min(max(_WORK_FOR_A_NODE * len(self._facts.in_rules), _LEAST_WORK), _MOST_WORK)
        attempts, meddling, has_new_option = count(), 0, True
        for turn in count():
            before = table.work
            if turn % 5 and 3 * meddling < work:
                game = self._meddle(turn)
                meddling += table.work - before
            else:
                game, has_new_option = self._play(next(attempts))
            played += game is not None
            work += table.work - before
            if game:
                self._note(game)
            if games is None:
                done = max(
                    played / _MOST_GAMES, min(work / budget, played / _FEWEST_GAMES), work / (4 * budget)
                )
                done = min(done, 0.99) if has_new_option and work < 4 * budget else done
            else:
                done = max(played / games, turn / (20 * games + 100))  # few options may be allowed
            if done >= 1 or table.work - shown_at > _WORK_IN_A_BATCH:
                shown_at = table.work
                yield Summary(played, percentage(coverage_of(table.rules.program.probes)), min(done, 1))
            if done >= 1:
                return

    def _play(self, attempt: int) -> tuple[Game | None, bool]:
        """The game, and whether it gave some option a value for the first time."""
        dice, options, is_new = self._dice, dict[str, Json](), attempt == 0
        habits = Habits(
            assumes=dice.pick((0, 0, 0.6, 0.9)),
            reports=dice.pick((0, 0.2, 0.6)),
            corrects=dice.pick((0, 0, 0.2, 0.6)),
            repeats=dice.pick((0, 0, 0.8, 1)),
        )
        setup, varies = Setup(attempt, options), attempt > 0
        first_moves: Sequence[Entry] = ()
        if attempt == 0:
            habits = Habits()
        elif attempt % 4 == 2 and self._starts:
            (setup, first_moves), varies = self._early_start(), False
        elif attempt % 4 == 3 and self._examples:
            setup, varies = Setup(attempt, example=dice.least_tried("example", self._examples, 1)), False
        elif attempt % 8 == 4 and self._facts.face_down_piles:
            setup = replace(setup, printed_cards=True)
        share = dice.pick((0.3, 1))

        def choose(prompt: OptionPrompt) -> Value:
            nonlocal is_new
            if dice.roll() > share and dice.tried[prompt.option] > 2 * len(prompt.domain.all_answers()[:24]):
                value = prompt.default
            else:
                known = len(dice.tried)
                value = dice.value(prompt.option, prompt.domain, 1)
                is_new |= len(dice.tried) > known
            dice.tried[prompt.option] += 1
            options[prompt.key] = prompt.domain.write(value)
            return value

        player = Player(dice, habits, first_moves, len(first_moves) + _MOST_MOVES)
        has_reached_more = False

        def respond(game: Playthrough, prompt: Prompt) -> Entry | None:
            nonlocal has_reached_more
            if has_reached_more := (unreached := self._counts.count(0)) < self._unreached:
                self._unreached = unreached
                self._keep_start(setup, game.journal[:-1])
            return player(game, prompt)

        # Screens cost more than moves do, so a game looks at them always, or now and then.
        often = 1 if attempt % 5 == 0 and len(self._facts.in_rules) < 5000 else 0.05
        game = self.table.play(
            setup, respond, lambda: has_reached_more or dice.roll() < often, choose if varies else None
        )
        return game, is_new

    def _meddle(self, seed: int) -> Game | None:
        """A few waits full of corrections and reports: what they lead to is soon seen, and easy to shrink."""
        dice, start = self._dice, self._early_start()
        if self._examples and (len(start[1]) > _FEW_MOVES or dice.roll() < 0.7):
            start = Setup(seed, example=dice.pick(self._examples)), ()
        setup, first_moves = start
        player = Player(dice, Habits(0.6, 0.4, 1, at_a_wait=8), first_moves, len(first_moves) + _FEW_MOVES)
        return self.table.play(setup, player, lambda: dice.roll() < 0.05)

    def _early_start(self) -> tuple[Setup, Sequence[Entry]]:
        """The moves before it are played again, which finds nothing."""
        some = [self._dice.pick(self._starts) for _ in range(3)] if self._starts else [(Setup(0), ())]
        return min(some, key=lambda start: len(start[1]))

    def _keep_start(self, setup: Setup, moves: Sequence[Entry]) -> None:
        if len(self._starts) == _MOST_STARTS:  # the earliest lead to what any game reaches
            del self._starts[0]
        self._starts.append((setup, moves))

    def _note(self, game: Game) -> None:
        if not (game.error or game.is_over) and len(game.moves) >= _MOST_MOVES:
            game = self._under_assumptions(game)
        if game.line is None or (game.fault.code == "limit" and self._may_be_endless):
            return
        if game.is_out_of_steps and not (self._tests_endings or game.assumes_the_rest):
            return
        known = self.stopped.get(game.line)
        if known and known.size <= game.size:
            return
        self._shrunk += 1
        if game.is_out_of_steps and not game.assumes_the_rest:
            game = self._at_the_real_limit(shrunk(self.table, game))
        elif self._shrunk <= _MOST_FAULTS and not game.assumes_the_rest:
            game = shrunk(self.table, game)
        if game.line:
            self.stopped[game.line] = game

    def _at_the_real_limit(self, game: Game) -> Game:
        found = self.table.replay(game, to_the_limit=True)
        if found.error:
            self._tests_endings = False
        else:  # a move of these rules takes long, but ends
            self.table.steps_in_a_move *= 10
        return found

    def _under_assumptions(self, game: Game) -> Game:
        """A player may keep a game going for ever. That is a fault only if the assumptions do so too."""
        key = "ending", str(game.setup.options), game.setup.example
        if not self._tests_endings or self._dice.tried[key] or self._dice.tried["endings"] == 5:
            return game
        self._dice.tried.update([key, "endings"])
        setup = replace(game.setup, printed_cards=False)
        found = self.table.play(setup, lambda _, prompt: assumption(prompt), to_the_limit=True) or game
        if found.error and found.fault.code == "limit" and len(found.moves) > _MOST_MOVES:
            self._tests_endings = False
            return replace(found, moves=(), assumes_the_rest=True)
        return found
