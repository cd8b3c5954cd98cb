"""`automa lsp`."""

from typing import Annotated

import typer


def lsp(
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Changes nothing; some editors always pass it.")
    ] = False,
) -> None:
    """Serve an editor as its language server."""
    from automa.lsp.server import serve

    raise typer.Exit(serve())
