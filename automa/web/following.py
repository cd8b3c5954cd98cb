"""For authors: a game that follows its rule files is replayed under them whenever they change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from automa.rules import Rules
from automa.saves import SaveError, texts
from automa.session import Session
from automa.web.games import OpenGame
from automa.web.shelf import Served
from dsl.diagnostics import AutomaError, Diagnostic, RulesError
from interpreter.errors import InputError, ReplayError
from interpreter.options import settle
from interpreter.playthrough import Entry


@dataclass(frozen=True)
class Outcome:
    """Unless it is `adopted`, the game goes on under the rules that it had."""

    adopted: bool = False
    faults: Sequence[Diagnostic] = ()
    misfit: str | None = None
    fitting: Session | None = None  # the part of the game that the new rules still allow


def follow(game: OpenGame, served: Served | None) -> Outcome:
    old = game.session
    if served is None or not served.is_own or not old.follows_rules:
        return Outcome()
    try:
        rules = served.rules()
        bundle = replace(rules.bundle, replacements=old.rules.bundle.replacements)
        if texts(bundle) == texts(old.rules.bundle):
            return Outcome()
        if bundle.replacements:
            rules = Rules(rules.name, bundle)
    except RulesError as error:
        return Outcome(faults=error.diagnostics)
    try:
        new = _replayed(old, rules, old.game.journal)
    except ReplayError as error:
        return Outcome(misfit=str(error), fitting=_replayed(old, rules, old.game.journal[: error.fitting]))
    except RulesError as error:
        return Outcome(faults=error.diagnostics)
    except AutomaError as error:
        return Outcome(misfit=str(error))
    if rules.ruleset.title != old.rules.ruleset.title:
        # A save knows its ruleset only by the file's name, which two games may share.
        return Outcome(
            misfit=f"they are now called {rules.ruleset.title}, and may be another game's", fitting=new
        )
    try:
        game.file.keep(new)
    except SaveError as error:
        return Outcome(misfit=str(error))
    game.session = new
    return Outcome(adopted=True)


def _replayed(old: Session, rules: Rules, journal: Sequence[Entry]) -> Session:
    """The same moves, with checksums of the state that the new rules lead to."""
    names = rules.ruleset.names
    given = {key: value for key, value in old.settings.exported.items() if key.partition(".")[0] in names}
    try:
        settings = replace(settle(rules.program, given), printed_cards=old.settings.printed_cards)
    except InputError as error:
        raise AutomaError(f"its options no longer fit: {error}") from None
    new = Session(rules, settings, old.seed, start=False)
    new.follows_rules = True
    new.playthrough(journal).run()
    new.play_on(lambda game, _: journal[len(game.journal)] if len(game.journal) < len(journal) else None)
    return new
