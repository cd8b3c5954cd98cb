"""`automa serve`."""

from typing import Annotated

import typer

from automa.cli.common import RULESET_HELP


def serve(
    rulesets: Annotated[list[str] | None, typer.Argument(metavar="RULESET", help=RULESET_HELP)] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="By default 8765.")] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let a phone on this network in, by a secret address.")
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(metavar="LANG", help="The language to start in, such as fr. By default, the device's."),
    ] = None,
) -> None:
    """Play in a browser."""
    from automa.web.server import listener

    listener.serve(rulesets or [], port, lan, language)
