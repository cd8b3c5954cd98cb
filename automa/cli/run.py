"""`automa run`."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import (
    RULESET_HELP,
    CardsFlag,
    LanguageFlag,
    OptionFlag,
    PositionFlag,
    SeedFlag,
    in_language,
    pairs,
    with_warnings_shown,
)
from automa.cli.play import PrintedCardsFlag
from automa.presentation import shell
from dsl.text.i18n import _
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from automa.game.rules import Rules
    from automa.game.saves.save_format import Save
    from automa.game.session import Session

AutoFlag = Annotated[bool, typer.Option("--auto", help="Assume every answer that is not given.")]
AnswersFlag = Annotated[Path | None, typer.Option(metavar="FILE", help="Answers by question, in YAML.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print events, and read moves, as lines of JSON.")]
MovesFlag = Annotated[str, typer.Option(metavar="JSON", help="Make these moves first, as `lint` gives them.")]
CheckFlag = Annotated[
    bool, typer.Option("--check", help="Stop at a broken `always`, or a fault on a screen.")
]


def run(
    ruleset: Annotated[str | None, typer.Argument(metavar="RULESET", help=RULESET_HELP)] = None,
    auto: AutoFlag = False,
    answers: AnswersFlag = None,
    json: JsonFlag = False,
    moves: MovesFlag = "[]",
    check: CheckFlag = False,
    option: OptionFlag = None,
    seed: SeedFlag = None,
    cards: CardsFlag = None,
    printed_cards: PrintedCardsFlag = False,
    position: PositionFlag = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save here after every step.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with this saved game.")] = None,
    language: LanguageFlag = None,
) -> None:
    """Play without prompts, for scripts and other programs."""
    from automa.game import positions
    from automa.game.rules import load_rules
    from automa.game.saves import save_folder, save_format
    from automa.game.saves.save_file import SaveFile
    from automa.game.session import Session, rules_of
    from automa.presentation.secrets import errors_redacted

    if save and resume and save.resolve() == resume.resolve():
        save = None
    with in_language(language):
        if save:
            save_folder.check_new(save)
        if resume and (ruleset or option or cards or position or printed_cards or check or seed is not None):
            raise InputError("a saved game has its own ruleset, options, seed and cards: give only --resume")
        saved = save_format.read(resume) if resume else None
        if saved:
            rules = rules_of(saved)
        elif ruleset is None:
            raise InputError("give a ruleset, or --resume and a saved game")
        else:
            rules = positions.with_position(load_rules(ruleset, pairs("--cards", cards)), position)
    with in_language(language, rules):
        if saved:
            session = _resumed(saved, rules)
        else:
            settings = with_warnings_shown(rules).resolve_options(pairs("--option", option))
            settings = replace(settings, printed_cards=printed_cards, checks_claims=check)
            session = Session(rules, settings, seed, start=False)
        if save or resume:
            session.autosave(save_folder.folder(), SaveFile(save) if save else None)
        with nullcontext() if auto or json else errors_redacted(rules.ruleset):
            play_headless(session, answers, auto, json, moves)


def _resumed(save: "Save", rules: "Rules") -> "Session":
    from automa.game.saves.save_format import SaveError, SaveReplayError
    from automa.game.session import Session

    try:
        return Session.resume(save, [rules])
    except SaveReplayError as error:
        command = shell.command("automa", "play", "--resume", shell.path_word(save.path))
        offer = _("`{command}` can go on from the last move that fits").format(command=command)
        raise SaveError(f"{error}\n{offer}") from None


def play_headless(
    session: "Session", answers: Path | None, auto: bool, json: bool, moves: str = "[]"
) -> None:
    from automa.headless.channels import JsonChannel, TextChannel, listed_moves
    from automa.headless.runner import Runner

    given = None
    if answers:
        from automa.headless.answers import Answers

        given = Answers(answers, session.rules.ruleset)
    channel = JsonChannel(session) if json else TextChannel(session)
    Runner(session, channel, listed_moves(moves), given, auto).run()
