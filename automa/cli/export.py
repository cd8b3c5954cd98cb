"""`automa export`."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from automa.cli.common import RULESET_HELP, say
from automa.cli.lint import GamesFlag
from automa.cli.warnings import show_warnings


def export(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET", help=RULESET_HELP, show_default=False)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or that of an earlier export.")],
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The app's name. By default, its ruleset's title.")
    ] = None,
    runtime: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A copy of Pyodide and the libraries, so that none is fetched."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="LANG", help="The language to start in, such as fr. By default, the device's."),
    ] = None,
    games: GamesFlag = None,
) -> None:
    """Write a phone app that plays offline, for any static web host."""
    from automa.export import engine, folder, site
    from automa.export.rulesets import read
    from automa.web.pages.language_choice import starting_language

    folder.check(output)
    found = read(rulesets)
    if language is not None:
        language = starting_language([each.languages for each in found], language)
    for ruleset in dict.fromkeys(rulesets):
        show_warnings(ruleset, games)
    title = (title or "").strip() or (found[0].about.title if len(found) == 1 else "") or "Automa"
    files = site.build(engine.build(runtime, say), found, title, language)
    folder.write(output, files)
    say(f"Wrote {title} to {output} ({sum(map(len, files.values())) / 1e6:.1f} MB).")
    say("Put that folder on a web host. Its address is the app, and these endings lead to a new game:")
    for each in found:
        say(f"  #/new/{quote(each.rules.name, safe='')}  {each.about.title}")
