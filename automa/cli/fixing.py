"""`automa lint --fix`."""

import sys
from pathlib import Path

from automa.cli.fmt import rewrite
from automa.project import Project
from dsl.files.bundle import is_zip
from dsl.text.wording import counted, printable
from interpreter.runtime.errors import InputError


def mend(path: Path, *, is_for_programs: bool) -> None:
    """Says what it changed: on standard error, if a program reads the findings."""
    if is_zip(path):
        raise InputError(f"--fix does not change a zip: unpack `{path}`, mend the folder and pack it again")
    with Project.at(path).cached() as project:
        fixed = project.fix()
    for name, text in fixed.texts.items():
        rewrite(project.files.root / name, text)
        changes = sorted((each for each in fixed.changes if each.name == name), key=lambda each: each.line)
        lines = [f"Made {counted(len(changes), 'change')} in {project.files.path(name)}:"]
        for change in changes:
            lines += [f"{change.line:>5} - {each.strip()}" for each in change.before.splitlines()]
            lines += [f"{change.line:>5} + {each.strip()}" for each in change.after.splitlines()]
        print(printable("\n".join(lines)), end="\n\n", file=sys.stderr if is_for_programs else sys.stdout)
