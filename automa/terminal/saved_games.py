"""The list of unfinished games that `play --resume` offers."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

from automa.game.languages import Languages
from automa.game.saves import save_folder, save_format, save_list
from automa.game.saves.save_list import Listing
from automa.game.saves.summary import summary
from automa.game.session import Session
from automa.presentation.numbering import number_up_to
from automa.terminal.replies import Back, ask, enter_gives
from automa.terminal.screen import Quit, Screen
from dsl.diagnostics import AutomaError
from dsl.model import types
from dsl.text import i18n
from dsl.text.i18n import _
from interpreter.runtime.domains import of_type
from interpreter.runtime.wording import (
    give,
    labelled,
)

_AT_FIRST = 5


def choose_game(screen: Screen, ruleset: str | None, language: str | None) -> Path:
    """Raises Quit if the player leaves, or removes the last one."""
    most, translated = _AT_FIRST, cache(partial(_translated, wanted=language))
    while found := list(islice(save_folder.unfinished(ruleset), most + 1)):
        listings, languages = zip(*map(translated, found[:most]), strict=True)
        games: dict[str, Listing] = {str(number): game for number, game in enumerate(listings, 1)}
        # A ruleset may bring the program's words in a language that the program lacks.
        with i18n.using(next(filter(None, languages), i18n.current())):
            _show(screen, games, has_more=len(found) > most)
            match screen.read().lower().split():
                case []:
                    return games["1"].path
                case [number] if number in games:
                    return games[number].path
                case ["remove", number] if number in games:
                    _remove(screen, games[number])
                case ["more"]:
                    most *= 4
                case ["quit" | "exit" | "q"]:
                    break
                case _:
                    screen.warn(give(number_up_to(len(games))))
    raise Quit


def _translated(game: Listing, wanted: str | None) -> tuple[Listing, i18n.Language | None]:
    """A save holds no translated word, so this takes a replay. Without a language, it stays as it is."""
    with suppress(AutomaError):
        if wanted:
            session = Session.resume(save_format.read(game.path))
            rules = session.rules
            with i18n.using(language := Languages.of(rules).get(wanted)):
                listing = save_list.listing(game.path, summary(session.game))
                return replace(listing, title=rules.ruleset.label), language
    return game, None


def _show(screen: Screen, games: dict[str, Listing], has_more: bool) -> None:
    screen.gap()
    screen.say(_("Go on with which game?"), "bold cyan")
    for number, game in games.items():
        screen.say(labelled(game.title, game.progress), "bold", lead=f"{number:>3}  ", hang="     ")
        screen.say(" · ".join([game.date, *game.options]), lead="     ")
    # Translators: stands for what is to be typed, as in `remove NUMBER`.
    remove = "remove " + _("NUMBER")
    screen.hint(" · ".join([enter_gives("1"), remove, *["more"] * has_more, "quit"]))


def _remove(screen: Screen, game: Listing) -> None:
    question = _("Remove {title} of {date}? This cannot be undone.").format(title=game.title, date=game.date)
    with suppress(Back):
        answer = ask(screen, question, of_type(types.YES_NO, ()), _("no"))
        if answer and answer.value:
            is_removed = save_list.remove(game.path, game.checksum)
            screen.say(_("It was removed.") if is_removed else _("It has changed meanwhile, so it was kept."))
