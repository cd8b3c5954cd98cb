"""The user's saves folder, and the files that the command line names."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from automa.game.saves import save_format, save_list
from automa.game.saves.save_format import Save, SaveError
from automa.game.saves.save_list import Listing
from dsl.files.writing import version
from dsl.text.i18n import _
from interpreter.runtime.errors import InputError


def folder() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get("AUTOMA_SAVES")
    return Path(os.path.expanduser(chosen)) if chosen else user_data_path("automa", appauthor=False) / "saves"


def unfinished(name: str | None) -> Iterator[Listing]:
    """Of the ruleset with this name, or of any. The latest first."""
    listings = map(save_list.listing, _latest_first())
    return (each for each in listings if not each.over and name in (None, each.ruleset))


def latest_unfinished(name: str | None, unreadable: Callable[[SaveError], None]) -> Save:
    """Of the ruleset with this name, or of any. `unreadable` is called for each newer file skipped."""
    for path in _latest_first():
        try:
            save = save_format.read(path)
        except SaveError as error:
            unreadable(error)
            continue
        if not save.over and name in (None, save.name):
            return save
    if name:
        message = _("there is no unfinished game of {ruleset} in {folder}")
        raise InputError(message.format(ruleset=name, folder=folder()))
    raise InputError(_("there is no unfinished game in {folder}").format(folder=folder()))


def _latest_first() -> list[Path]:
    return sorted(folder().glob("*.json"), key=lambda path: (version(path), path), reverse=True)


def check_new(path: Path) -> None:
    if os.path.lexists(path):
        if os.path.isfile(path) and not os.path.getsize(path):
            advice = _("give --save another name, or delete it, since it is empty")
        else:
            advice = _("give --save another name, or go on with it by --resume")
        message = _("{file} already exists, and a new game never overwrites a file: {advice}")
        raise InputError(message.format(file=path, advice=advice))
    if not os.path.isdir(path.parent):
        raise InputError(
            save_format.cannot_save(path, _("there is no folder {folder}").format(folder=path.parent))
        )
