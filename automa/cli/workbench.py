"""`automa workbench`."""

from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import say

# A browser keeps projects by address, so the port must not move when it is taken.
_PORT = 8764


def workbench(
    output: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write it as a site for a web host.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="Of this computer.")] = _PORT,
) -> None:
    """Write, check, play and publish an automa in a browser."""
    from automa.export import folder
    from automa.workbench import local, site

    if output is None:
        local.serve(lambda: site.build(say), port, say)
        return
    folder.check(output)
    files = site.build(say)
    folder.write(output, files)
    say(f"Wrote the workbench to {output} ({sum(map(len, files.values())) / 1e6:.1f} MB).")
    say("Put that folder on a web host. Its address is the workbench, and `play/` the bundled automas.")
