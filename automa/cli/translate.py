"""`automa translate`."""

from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import RulesetArgument, say
from interpreter.runtime.errors import InputError


def translate(
    ruleset: RulesetArgument,
    language: Annotated[str, typer.Argument(metavar="LANG", help="A code such as fr, pl or pt-BR.")],
) -> None:
    """Write or update a file for a translator to fill in."""
    from automa.game.rules import locate
    from automa.project import Project
    from automa.project.translating import language_code
    from dsl.files.writing import replace_file

    code = language_code(language)
    path = locate(ruleset)
    _require_own_folder(path)
    file, progress = Project.at(path).translate(code)
    Path(file.path).parent.mkdir(exist_ok=True)
    replace_file(Path(file.path), file.text.encode())
    say(f"Wrote {file.path}: {progress}.")
    if progress.done < progress.total:
        say("Fill it in with Poedit, Weblate or any text editor.")
    say(f"To try it: automa play {ruleset} --language {code}")


def _require_own_folder(path: Path) -> None:
    from dsl.files.bundle import SUFFIX, is_zip

    if is_zip(path):
        raise InputError(f"`{path}` is a zip: unpack it, and translate the folder")
    if not path.is_dir() and any(other.name != path.name for other in path.parent.glob(f"*{SUFFIX}")):
        raise InputError(
            f"the rule files beside `{path}` would share its translations: give the folder if they are one"
            " ruleset, or else move this file into a folder of its own"
        )
