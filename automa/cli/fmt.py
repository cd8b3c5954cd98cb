"""`automa fmt`."""

import codecs
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import RULESET_HELP, say, show_error
from dsl.diagnostics import AutomaError
from dsl.files.writing import replace_file
from dsl.text.wording import counted
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from automa.project import Project


def fmt(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET", help=RULESET_HELP)],
    check: Annotated[bool, typer.Option("--check", help="Change nothing; fail if a file needs it.")] = False,
) -> None:
    """Tidy the layout of rule files."""
    from automa.game.rules import locate
    from automa.project import Project
    from dsl.files.bundle import is_zip

    paths = list(dict.fromkeys(map(locate, rulesets)))
    zips = list(filter(is_zip, paths))
    if zips and not check:
        raise InputError(
            f"fmt does not change a zip: unpack `{zips[0]}`, format the folder and `automa pack` it again. "
            "With --check, it lists the files in the zip that need formatting."
        )
    projects = {project: _rule_files(project) for project in map(Project.at, paths)}
    seen: set[str] = set()
    changed = failed = 0
    for project, names in projects.items():
        with project.cached():
            for name in names:
                if (real := os.path.realpath(project.files.path(name))) in seen:
                    continue
                seen.add(real)
                try:
                    if _format(project, name, write=not check):
                        changed += 1
                        say(f"{'Would format' if check else 'Formatted'} {project.files.path(name)}")
                except AutomaError as error:
                    failed += 1
                    show_error(error)
    counts = {
        "to format" if check else "formatted": changed,
        "already tidy": len(seen) - changed - failed,
        "left alone because of errors": failed,
    }
    say(", ".join(f"{counted(count, 'file')} {state}" for state, count in counts.items() if count) + ".")
    raise typer.Exit(1 if failed or (check and changed) else 0)


def _rule_files(project: "Project") -> list[str]:
    from dsl.files.bundle import SUFFIX, rule_files

    names, root = rule_files(project.files), project.files.root
    if not names:
        raise InputError(f"the folder `{root}` has no {SUFFIX} files")
    for name in () if project.files.lone else names:
        if not Path(os.path.realpath(root / name)).is_relative_to(root.resolve()):
            raise InputError(f"`{root / name}` links to a file outside the ruleset's folder")
    return names


def _format(project: "Project", name: str, *, write: bool) -> bool:
    """Whether the file's layout was not the canonical one."""
    after = project.format(name)
    if write and after is not None:
        rewrite(project.files.root / name, after)
    return after is not None


def rewrite(file: Path, text: str) -> None:
    """Keeps the file's encoding and line ends."""
    from dsl.files.folders import read_bytes

    if not os.access(file, os.W_OK):
        raise InputError(f"cannot write `{file}`: it is read-only")
    content = read_bytes(file)
    try:
        replace_file(file, text.replace("\n", _line_end(content)).encode(_encoding(content)))
    except OSError as error:
        raise InputError(f"cannot write `{file}`: {error.strerror or error}") from None


def _line_end(content: bytes) -> str:
    """The kind that most lines have."""
    content = content.replace(b"\0", b"")  # as in UTF-16
    both = content.count(b"\r\n")
    counts = {"\n": content.count(b"\n") - both, "\r\n": both, "\r": content.count(b"\r") - both}
    return max(counts, key=counts.__getitem__)


def _encoding(content: bytes) -> str:
    if content.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        # Reading it as cp1252 was a guess. Writing it the same way keeps every byte, right or wrong.
        if b"\0" not in content:
            return "cp1252"
    return "utf-8"
