"""What a player is told, and offered, when a fault in the rules stops the game."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from automa.game.faults import likely_cause, save_that_stops
from automa.game.rules import Rules
from automa.game.session import Session
from automa.presentation import narration
from automa.presentation.secrets import errors_redacted, redacted_error
from dsl.diagnostics import RulesError
from dsl.text.i18n import _
from interpreter.options import Settings
from interpreter.playthrough import Entry


@dataclass(frozen=True)
class Suspect:
    """A correction that may have led to the fault."""

    moves_before: int
    words: str

    @property
    def sentence(self) -> str:
        return _("It may come from your correction: {correction}.").format(correction=self.words)


class Stopped(RulesError):
    """Its diagnostics give no secret away. The `save` is for the designer, if the game got far enough."""

    def __init__(self, rules: Rules, error: RulesError, outcome: str) -> None:
        super().__init__(*(redacted_error(rules.ruleset.secrets, each) for each in error.diagnostics))
        self.outcome = outcome
        self.save = b""
        self.suspect: Suspect | None = None

    @property
    def heading(self) -> str:
        return _("The rules have a fault. Nothing is lost.")

    @property
    def file_name(self) -> str:
        return f"fault-{zlib.crc32(self.save):08x}.json"


@contextmanager
def stops_explained(session: Session, tried: Sequence[Entry] = ()) -> Iterator[None]:
    """Around the moves that are `tried`, or else around showing the game. Raises Stopped."""
    try:
        yield
    except Stopped:
        raise
    except RulesError as error:
        raise explained_stop(session, error, tried) from None


def explained_stop(session: Session, error: RulesError, tried: Sequence[Entry] = ()) -> Stopped:
    if not tried:
        outcome = _("Your game is kept, but this part of it cannot be shown.")
    elif tried[0].kind == "correct":
        outcome = _("They cannot take that correction, so the game stands as it did before it.")
    else:
        outcome = _("They cannot go on from that move, so the game stands as it did before it.")
    stopped = Stopped(session.rules, error, outcome)
    stopped.save = save_that_stops(session, tried)
    if (at := likely_cause(session, tried, error)) is not None:
        stopped.suspect = _suspect(session, at)
    return stopped


def started(rules: Rules, settings: Settings, seed: int | None, follows_rules: bool = False) -> Session:
    """A new game at its first prompt. Raises Stopped, or RulesError for a position that is refused."""
    session = None
    try:
        session = Session(rules, settings, seed, start=False, follows_rules=follows_rules)
        session.game.run()
    except RulesError as error:
        if not session and rules.position:
            with errors_redacted(rules.ruleset):
                raise
        stopped = Stopped(rules, error, _("This game could not start. One with other options may."))
        stopped.save = save_that_stops(session, ()) if session else b""
        raise stopped from None
    return session


def _suspect(session: Session, at: int) -> Suspect:
    game = session.whole_game()
    lines = narration.placed_lines(session.rules, game)
    said = (line.text for place, line in lines if place >= game.marks[at] and line.kind == "corrected")
    return Suspect(at, next(said, session.rules.ruleset.names[game.journal[at].name].label))
