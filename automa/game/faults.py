"""Looks into a game that its rules have stopped."""

from collections.abc import Sequence
from contextlib import suppress

from automa.game.saves import save_format
from automa.game.session import Session
from dsl.diagnostics import RulesError
from interpreter.playthrough import Entry, Playthrough
from interpreter.runtime.errors import ReplayError

_RECENT_WAITS = 5
_MOST_SUSPECTS = 5  # each takes a replay


def save_that_stops(session: Session, tried: Sequence[Entry]) -> bytes:
    """The game's own save lacks the moves that were `tried`. This one has them, so it meets the fault."""
    game, moves = _playthrough(session, session.game.journal), iter(tried)
    with suppress(RulesError):
        game.run(lambda *_: next(moves, None))
    return save_format.encode(session.rules, {}, game, False, len(game.journal))


def likely_cause(session: Session, tried: Sequence[Entry], error: RulesError) -> int | None:
    """The place in the journal of the latest correction without which the game might have gone on."""
    journal = session.game.journal
    waits = [0, *(at for at, entry in enumerate(journal) if entry.kind == "wait")]
    recent = range(waits[-_RECENT_WAITS:][0], len(journal))
    suspects = [at for at in reversed(recent) if journal[at].kind == "correct"]
    for at in suspects[:_MOST_SUSPECTS]:
        try:
            _playthrough(session, [*journal[:at], *journal[at + 1 :], *tried]).run()
        except RulesError as other:
            if other.diagnostics[0].span.at == error.diagnostics[0].span.at:
                continue
        except ReplayError:
            pass
        return at
    return None


def _playthrough(session: Session, journal: Sequence[Entry]) -> Playthrough:
    return Playthrough(session.rules.program, session.settings, session.seed, journal)
