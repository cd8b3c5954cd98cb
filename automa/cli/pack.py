"""`automa pack`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import RulesetArgument, say
from automa.cli.lint import GamesFlag
from automa.cli.warnings import show_warnings
from dsl.files.writing import create_file, replace_file
from dsl.text.wording import counted
from interpreter.runtime.errors import InputError

_MOST_NAMED = 10


def pack(
    ruleset: RulesetArgument,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default the ruleset's name with .zip.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a zip that is already there.")] = False,
    games: GamesFlag = None,
) -> None:
    """Put a ruleset into one .zip file to share."""
    from automa.game.rules import locate, name_of
    from automa.project import Project
    from dsl.files.bundle import ZIP_SUFFIX

    path = locate(ruleset)
    output = output or Path(name_of(path) + ZIP_SUFFIX)
    if output.suffix.lower() != ZIP_SUFFIX:
        raise InputError(f"--output takes a file ending in `{ZIP_SUFFIX}`, not `{output}`")
    with Project.at(path).cached() as project:
        packed = project.pack()
    _write(output, packed.content, force)
    show_warnings(ruleset, games)
    say(f"Packed {counted(len(packed.names), 'file')} into {output}:")
    for name in packed.names:
        say(f"  {name}")
    left_out = [name for name in packed.left_out if os.path.realpath(path / name) != os.path.realpath(output)]
    if left_out:
        more = f" and {len(left_out) - _MOST_NAMED} more" if len(left_out) > _MOST_NAMED else ""
        say(f"Left out, since the rules do not read them: {', '.join(left_out[:_MOST_NAMED])}{more}")


def _write(output: Path, content: bytes, force: bool) -> None:
    try:
        if not output.is_file():
            create_file(output, content)
        elif force:
            replace_file(output, content)
        elif output.stat().st_size != len(content) or output.read_bytes() != content:
            raise InputError(
                f"`{output}` already exists: give --output another name, or --force to replace it"
            )
    except OSError as error:
        raise InputError(f"cannot write `{output}`: {error.strerror or 'the name is taken'}") from None
