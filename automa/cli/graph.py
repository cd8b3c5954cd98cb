"""`automa graph`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import RulesetArgument, say
from dsl.text.wording import counted, did_you_mean, quoted
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from dsl.model.ruleset import Ruleset
    from dsl.model.symbols import Routine


class Format(StrEnum):
    mermaid = "mermaid"
    dot = "dot"
    svg = "svg"


_BY_SUFFIX = {
    ".mmd": Format.mermaid,
    ".md": Format.mermaid,
    ".dot": Format.dot,
    ".gv": Format.dot,
    ".svg": Format.svg,
}


def graph(
    ruleset: RulesetArgument,
    trees: Annotated[
        list[str] | None, typer.Argument(metavar="TREE", help="The trees to draw; by default, all.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="By default mermaid, or what the file's ending says.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to a file. One ending in .md becomes a page.")
    ] = None,
) -> None:
    """Draw decision trees as flowcharts."""
    from automa.flowcharts import graphviz, mermaid
    from automa.flowcharts.builder import chart_of
    from automa.game.rules import load_bundle, locate
    from dsl.check import check
    from dsl.files.bundle import SUFFIX

    suffix = output.suffix.lower() if output else ""
    if suffix == SUFFIX or (suffix and not format and suffix not in _BY_SUFFIX):
        raise InputError(f"--output takes a file ending in {quoted(_BY_SUFFIX)}, not `{suffix}`")
    format = format or _BY_SUFFIX.get(suffix, Format.mermaid)
    rules = check(load_bundle(locate(ruleset)))
    charts = [chart_of(rules, tree) for tree in _chosen(rules, trees or [])]
    if format is Format.mermaid:
        text = mermaid.markdown(rules.title, charts) if suffix == ".md" else mermaid.mermaid(charts)
    else:
        text = graphviz.dot(charts) if format is Format.dot else graphviz.svg(charts)
    if output:
        output.write_text(text, encoding="utf-8", newline="\n")
        say(f"Drew {counted(len(charts), 'tree')} in {output}")
    else:
        typer.echo(text, nl=False)


def _chosen(rules: "Ruleset", names: list[str]) -> list["Routine"]:
    from dsl.model.symbols import Routine

    known = {tree.name: tree for tree in rules.all(Routine, "tree")}
    if not known:
        raise InputError(f"{rules.title} has no `tree` to draw")
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f"the trees are {quoted(known, 'and')}"
            raise InputError(f"there is no tree `{name}`: {hint}")
    return [known[name] for name in dict.fromkeys(names or known)]
