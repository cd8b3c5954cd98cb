"""The public Python API: a thin, stable face on `Session`."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from automa import moves, saves, starts
from automa.rules import FilePath, Rules, load_rules
from automa.saves import SaveError as SaveError
from automa.session import Session
from dsl.diagnostics import AutomaError as AutomaError
from dsl.diagnostics import RulesError as RulesError
from interpreter import playthrough, prompts
from interpreter.errors import InputError as InputError
from interpreter.tasks import Task


@dataclass(frozen=True, kw_only=True)
class Question:
    """The game needs an answer. `choices` lists the valid ones, unless they are numbers or free text."""

    name: str
    text: str
    type: str
    choices: tuple[Any, ...] | None
    min: int | None
    max: int | None
    seat: int | None


@dataclass(frozen=True, kw_only=True)
class Wait:
    """The game stands until the player goes on. `events` are the names that can be reported."""

    text: str
    events: tuple[str, ...]
    seat: int | None


class Ruleset:
    """Checked rules. Get one from `load`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    @property
    def title(self) -> str:
        return self._rules.ruleset.title

    def start(
        self,
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        position: FilePath | None = None,
        printed_cards: bool = False,
    ) -> "Game":
        """Plays up to the first question or wait."""
        rules = starts.with_position(self._rules, position)
        settings = replace(rules.settle(options or {}), printed_cards=bool(printed_cards))
        return Game(Session(rules, settings, seed))

    def do(
        self,
        action: str,
        *arguments: Any,
        position: FilePath | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        seat: int = 1,
    ) -> "Game":
        """Like `start`, but the game is just this one action."""
        rules = starts.with_position(self._rules, position)
        return Game(
            Session(rules, replace(rules.settle(options or {}), task=Task(action, arguments, seat)), seed)
        )


class Game:
    """A game in progress. Get one from `Ruleset.start` or `restore`. A call that raises changes nothing."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def prompt(self) -> Question | Wait | None:
        """What the game waits for; none once it is over."""
        prompt = self._session.prompt
        if prompt is None:
            return None
        seat = prompt.machine.acting if len(prompt.machine.states) > 1 else None
        if isinstance(prompt, prompts.Wait):
            names = dict.fromkeys(event.rule.name for event, _ in prompt.offers())
            return Wait(text=prompt.text, events=tuple(names), seat=seat)
        valid = prompt.domain.fields()
        return Question(
            name=prompt.name,
            text=prompt.text,
            type=valid["type"],
            choices=tuple(valid["choices"]) if "choices" in valid else None,
            min=valid.get("min"),
            max=valid.get("max"),
            seat=seat,
        )

    @property
    def seed(self) -> int:
        return self._session.seed

    @property
    def events(self) -> list[dict[str, Any]]:
        """All that has happened, as `automa run --json` prints it."""
        return deepcopy(self._session.game.events)

    def state(self, seat: int = 1) -> dict[str, Any]:
        """Each `var`, each track's step and each pile's ids from the top, for one automa."""
        return self._session.rules.program.exported_state(self._state_of(seat))

    def score(self, seat: int = 1) -> int:
        """One automa's points so far."""
        return playthrough.total(self._state_of(seat))

    def answer(self, value: Any = None) -> list[dict[str, Any]]:
        """Answers the question, or with no value goes on from a wait. Gives the events that follow."""
        return self._move(moves.answer(self._prompt(), value))

    def report(self, event: str, *arguments: Any, seat: int | None = None) -> list[dict[str, Any]]:
        """Reports one of the ruleset's events at a wait. Gives the events that follow."""
        return self._move(moves.report(self._prompt(), event, arguments, seat))

    def correct(
        self, name: str, to: Any, *, key: Any = None, seat: int | None = None
    ) -> list[dict[str, Any]]:
        """Sets a counter or a track at a wait. Gives the events that follow."""
        return self._move(moves.correct(self._session.rules.program, self._prompt(), name, key, to, seat))

    def undo(self) -> None:
        """Takes back the last answer, report or correction."""
        self._session.undo()

    def save(self, path: FilePath) -> None:
        """Writes the game, with its rules, in place of any file that is there."""
        saves.write(Path(path), self._session.rules, self._session.game)

    def save_position(self, path: FilePath) -> None:
        """Writes the options and the present state, in place of any file that is there."""
        saves.write_whole(Path(path), starts.position_text(self._session))

    def _prompt(self) -> playthrough.Prompt:
        if self._session.prompt is None:
            raise InputError("the game is over")
        return self._session.prompt

    def _move(self, entry: playthrough.Entry) -> list[dict[str, Any]]:
        self._session.move(entry)
        return deepcopy(self._session.recent_events)

    def _state_of(self, seat: int) -> list[Any]:
        states = self._session.game.machine.states
        if seat not in range(1, len(states) + 1):
            raise InputError(f"there is no seat {seat!r}: this game has seats 1 to {len(states)}")
        return states[seat - 1]


def load(ruleset: FilePath, *, cards: Mapping[str, FilePath] | None = None) -> Ruleset:
    """A rule file, a folder or a bundled name. `cards` replaces sets of cards or tables by files."""
    return Ruleset(load_rules(ruleset, cards))


def restore(path: FilePath) -> Game:
    """The game as it was saved, under the rules that it began with."""
    return Game(saves.read(Path(path)).resume())
