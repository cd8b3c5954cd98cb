"""`automa do`."""

from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import (
    CardsFlag,
    LanguageFlag,
    OptionFlag,
    PositionFlag,
    RulesetArgument,
    SeedFlag,
    in_language,
    pairs,
    say,
    with_warnings_shown,
)
from automa.cli.run import AnswersFlag, AutoFlag, JsonFlag, play_headless
from dsl.text.i18n import _
from interpreter.runtime.errors import InputError


def do(
    ruleset: RulesetArgument,
    action: Annotated[str, typer.Argument(metavar="ACTION", help="An action, tree, decision or event.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="ARGUMENT", help="Its arguments.")] = None,
    position: PositionFlag = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the resulting position here.")
    ] = None,
    seat: Annotated[int, typer.Option(metavar="N", help="The automa that acts.")] = 1,
    auto: AutoFlag = False,
    answers: AnswersFlag = None,
    json: JsonFlag = False,
    option: OptionFlag = None,
    seed: SeedFlag = None,
    cards: CardsFlag = None,
    language: LanguageFlag = None,
) -> None:
    """Run one action from a position, and say what it does and why."""
    from dataclasses import replace

    from automa.game import positions
    from automa.game.rules import load_rules
    from automa.game.saves import save_format
    from automa.game.session import Session
    from automa.headless.channels import print_json
    from interpreter.runtime.domains import Typed
    from interpreter.tasks import Task

    if output and output.exists() and not (position and position.exists() and output.samefile(position)):
        raise InputError(f"{output} already exists: give --output a new file, or the position itself")
    if output and not output.parent.is_dir():
        raise InputError(f"there is no folder {output.parent} for --output")
    rules = with_warnings_shown(
        positions.with_position(load_rules(ruleset, pairs("--cards", cards)), position)
    )
    task = Task(action, list(map(Typed, arguments or ())), seat)
    with in_language(language, rules):
        settings = replace(rules.resolve_options(pairs("--option", option)), task=task)
        session = Session(rules, settings, seed, start=False)
        play_headless(session, answers, auto, json)
        if not (output or json):
            return
        text = positions.position_text(session)
        if output:
            save_format.write_text(output, text)
        if json:
            print_json("position", **positions.reached(session), text=text)
        else:
            say(_("Wrote the new position to {file}.").format(file=output))
