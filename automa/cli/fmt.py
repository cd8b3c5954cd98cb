"""`automa fmt`."""

import codecs
import os
from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import RULESET_HELP, say, show_error
from dsl.diagnostics import AutomaError
from dsl.files.writing import replace_file
from dsl.source import Source
from dsl.text.wording import counted
from interpreter.runtime.errors import InputError


def fmt(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET", help=RULESET_HELP)],
    check: Annotated[bool, typer.Option("--check", help="Change nothing; fail if a file needs it.")] = False,
) -> None:
    """Tidy the layout of rule files."""
    from automa.game.rules import locate
    from dsl.files.bundle import files_at, is_zip, read_bundle

    paths = list(dict.fromkeys(map(locate, rulesets)))
    zips = list(filter(is_zip, paths))
    if zips and not check:
        raise InputError(
            f"fmt does not change a zip: unpack `{zips[0]}`, format the folder and `automa pack` it again. "
            "With --check, it lists the files in the zip that need formatting."
        )
    on_disk = {os.path.realpath(file): file for path in paths if path not in zips for file in _files(path)}
    files: list[Path | Source] = [
        *on_disk.values(),
        *(file for path in zips for file in read_bundle(files_at(path)).rules),
    ]
    changed = failed = 0
    for file in files:
        try:
            if _format(file, write=not check):
                changed += 1
                shown = file.path if isinstance(file, Source) else file
                say(f"{'Would format' if check else 'Formatted'} {shown}")
        except AutomaError as error:
            failed += 1
            show_error(error)
    counts = {
        "to format" if check else "formatted": changed,
        "already tidy": len(files) - changed - failed,
        "left alone because of errors": failed,
    }
    say(", ".join(f"{counted(count, 'file')} {state}" for state, count in counts.items() if count) + ".")
    raise typer.Exit(1 if failed or (check and changed) else 0)


def _files(path: Path) -> list[Path]:
    from dsl.files.bundle import SUFFIX, files_at, rule_files

    if not path.is_dir():
        return [path]
    files = [path / name for name in rule_files(files_at(path))]
    if not files:
        raise InputError(f"the folder `{path}` has no {SUFFIX} files")
    for file in files:
        if not Path(os.path.realpath(file)).is_relative_to(path.resolve()):
            raise InputError(f"`{file}` links to a file outside the ruleset's folder")
    return files


def _format(file: Path | Source, *, write: bool) -> bool:
    """Whether the file's layout was not the canonical one."""
    from dsl.files.bundle import decode
    from dsl.files.folders import read_bytes
    from dsl.formatting import formatted

    if isinstance(file, Source):
        return formatted(file) != file.text
    content = read_bytes(file)
    before = decode(content, str(file))
    after = formatted(Source(file.name, str(file), before))
    if write and after != before:
        if not os.access(file, os.W_OK):
            raise InputError(f"cannot write `{file}`: it is read-only")
        try:
            replace_file(file, after.replace("\n", _line_end(content)).encode(_encoding(content)))
        except OSError as error:
            raise InputError(f"cannot write `{file}`: {error.strerror or error}") from None
    return after != before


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
