"""`automa simulate`."""

import json as json_module
from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import (
    CardsFlag,
    OptionFlag,
    PositionFlag,
    RulesetArgument,
    pairs,
    say,
    with_warnings_shown,
)
from interpreter.runtime.errors import InputError


def simulate(
    ruleset: RulesetArgument,
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many, for each value of --vary.")
    ] = 1000,
    vary: Annotated[str | None, typer.Option(metavar="OPTION", help="Compare each of its values.")] = None,
    jobs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="How many processes play.")] = 1,
    score_only: Annotated[bool, typer.Option("--score-only", help="Collect no other figures.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as one JSON object.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page with plots.")] = None,
    option: OptionFlag = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The first game's; the others count on.")] = 0,
    cards: CardsFlag = None,
    position: PositionFlag = None,
) -> None:
    """Play many games, and report balance figures."""
    from automa.simulation import simulator, text
    from automa.simulation.study import study

    if html and (
        not html.parent.is_dir() or (html.exists() and html.suffix.lower() not in (".html", ".htm"))
    ):
        raise InputError(f"cannot write {html}: give --html a file ending in .html, in a folder that exists")
    origin = simulator.Origin(
        ruleset, tuple(pairs("--cards", cards).items()), str(position) if position else None
    )
    plan = simulator.Plan(origin, tuple(pairs("--option", option).items()), score_only, seed)
    simulator.forget()
    with_warnings_shown(simulator.rules_of(origin)).require_game()
    found = study(plan, games, jobs, vary)
    if json:
        print(json_module.dumps(found.whole))
    if html or not json:
        found = found.labelled()
    if not json:
        say("\n".join(text.lines(found.whole, found.reports, found.names)))
    if html:
        from automa.game.saves.save_format import write_text
        from automa.simulation import page

        write_text(html, page.html(found.whole, found.reports, found.names))
    raise typer.Exit(1 if found.whole["failed"] else 0)
