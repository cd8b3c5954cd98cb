"""`automa run`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import RULESET_HELP, CardsFlag, OptionFlag, SeedFlag, pairs
from automa.cli.playing import PrintedCardsFlag
from interpreter.errors import InputError


def run(
    ruleset: Annotated[str | None, typer.Argument(metavar="[RULESET]", help=RULESET_HELP)] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Assume every answer that is not given.")] = False,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answers by question, in YAML.")
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Print events, and read moves, as lines of JSON.")
    ] = False,
    option: OptionFlag = None,
    seed: SeedFlag = None,
    cards: CardsFlag = None,
    printed_cards: PrintedCardsFlag = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save here after every step.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with this saved game.")] = None,
) -> None:
    """Play without prompts, for scripts and other programs."""
    from automa import saves
    from automa.rules import load_rules
    from automa.save_folder import check_new
    from automa.session import Session
    from automa.unattended.channels import JsonChannel, TextChannel
    from automa.unattended.runner import Runner
    from interpreter.options import settle

    if save and not (resume and save.resolve() == resume.resolve()):
        check_new(save)
    if resume:
        if ruleset or option or cards or printed_cards or seed is not None:
            raise InputError("a saved game has its own ruleset, options, seed and cards: give only --resume")
        try:
            session = saves.read(resume).resume()
        except saves.SaveAstray as error:
            offer = f"`automa play --resume {resume}` can go on from the last move that fits"
            raise saves.SaveError(f"{error}\n{offer}") from None
    elif ruleset is None:
        raise InputError("give a ruleset, or --resume and a saved game")
    else:
        rules = load_rules(ruleset, pairs("--cards", cards))
        settings = replace(settle(rules.program, pairs("--option", option)), printed_cards=printed_cards)
        session = Session(rules, settings, seed, start=False)
    given = None
    if answers:
        from automa.unattended.answers import Answers

        given = Answers(answers, session.rules.ruleset)
    Runner(session, JsonChannel(session) if json else TextChannel(session), given, auto, save or resume).run()
