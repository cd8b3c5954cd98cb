"""`automa new`: a folder with a small ruleset to start from."""

import os
from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import say
from automa.presentation import shell
from automa.project.starter import STARTER, starter_rules
from dsl.text.wording import printable
from interpreter.runtime.errors import InputError

_NEXT_COMMANDS = {"lint": "look for slips", "test": "run its tests", "play": "play against it"}


def new(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The folder to make; it gives the automa its title.")
    ],
) -> None:
    """Start an automa of your own, from a small one that works."""
    if not name.strip():
        raise InputError("give the automa a name, as in `automa new crow`")
    if printable(name) != name or "\n" in name:
        raise InputError("the name holds a control character or a line break: type it again")
    folder = Path(name)
    _refuse_if_in_use(folder)
    rules = starter_rules(Path(os.path.abspath(folder)).name)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / STARTER.name
    with path.open("x", encoding="utf-8") as file:
        file.write(rules)
    say(f"Made {path}. Open it in a text editor to change it. Then:")
    for command, purpose in _NEXT_COMMANDS.items():
        say(f"  to {purpose + ':':<16} {shell.command('automa', command, shell.path_word(folder))}")


def _refuse_if_in_use(folder: Path) -> None:
    """Hidden entries, such as `.git` and `.DS_Store`, do not count."""
    if os.path.isdir(folder):
        if any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise InputError(f"the folder `{folder}` already holds files: pick another name")
    elif os.path.lexists(folder):
        raise InputError(f"there is already a file called `{folder}`: pick another name")
