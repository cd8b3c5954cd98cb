"""`automa explain`."""

from typing import Annotated

import typer

from automa.cli.common import say
from dsl.codes import codes, page, summary
from dsl.text.wording import did_you_mean, folded, shortened
from interpreter.runtime.errors import InputError


def explain(
    code: Annotated[
        str | None, typer.Argument(metavar="CODE", help="Such as unknown-name. Leave it out to list all.")
    ] = None,
) -> None:
    """Explain an error or a warning, and how to mend it."""
    known = codes()
    if code is None:
        width = max(map(len, known))
        for each in known:
            say(f"{each:{width}}  {summary(each)}")
        return
    # A message's `error[unknown-name]:` may be pasted whole.
    wanted = folded(code.rpartition("[")[2].partition("]")[0]).replace("_", "-")
    if wanted not in known:
        hint = did_you_mean(wanted, known) or "`automa explain` lists them all"
        raise InputError(f"there is no code `{shortened(code)}`: {hint}")
    _show(page(wanted))


def _show(markdown: str) -> None:
    in_example = False
    for line in markdown.splitlines():
        if line.startswith("```"):
            in_example = not in_example
        elif in_example:
            say(f"    {line}".rstrip())
        else:
            say(line.lstrip("# "), bold=line.startswith("#"))
