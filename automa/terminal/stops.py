"""Tells the player that a fault in the rules has stopped the game, and what can be done."""

from automa.game.saves import save_folder, save_format
from automa.game.saves.save_format import SaveError
from automa.presentation.stops import Stopped
from automa.terminal.screen import Screen
from dsl.text.i18n import _


def show_stop(screen: Screen, stop: Stopped, can_undo: bool = False) -> None:
    screen.gap()
    screen.warn(f"{stop.heading} {stop.outcome}")
    offers = []
    if stop.suspect:
        screen.say(stop.suspect.sentence, lead="  ")
        offers.append(("undo correction", _("go back to before that correction")))
    if can_undo:
        offers.append(("undo", _("take back your last move")))
    screen.columns([*offers, ("/details", _("show the fault and its place in the rules"))], "bold")
    if stop.save:
        _offer_save(screen, stop)


def show_details(screen: Screen, stop: Stopped) -> None:
    screen.verbatim(str(stop), "red")


def _offer_save(screen: Screen, stop: Stopped) -> None:
    path = save_folder.folder() / "faults" / stop.file_name  # apart from the games that can be resumed
    try:
        with save_format.write_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        save_format.overwrite(path, stop.save)
    except SaveError as error:
        screen.warn(str(error))
    else:
        screen.say(_("To help mend it, send this file to the designer:"), lead="  ")
        screen.verbatim(f"  {path}", "bold")
