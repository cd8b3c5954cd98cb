"""A game without its rules, so that it can be played again under edited ones."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace

from automa.game.changed_questions import Asked, questions_of, replay_same_questions
from automa.game.examples import examples
from automa.game.rules import Rules
from automa.game.session import Session
from dsl.diagnostics import Diagnostic, RulesError
from dsl.source import Source
from interpreter.claims import check_screens
from interpreter.options import Settings
from interpreter.playthrough import Entry, Playthrough
from interpreter.runtime.errors import InputError, ReplayError
from interpreter.runtime.values import Json

File = tuple[str, str]  # its name and its text


@dataclass(frozen=True)
class Recording:
    seed: int
    options: dict[str, Json]
    moves: list[Entry]
    printed_cards: bool = False
    position: File | None = None
    cards: dict[str, File] = field(default_factory=dict)  # an owner's
    asked: list[Asked | None] = field(default_factory=list)  # at each move, as far as it is known
    is_strict: bool = False  # it stops at a broken claim or screen, as lint's games do

    @classmethod
    def of(cls, rules: Rules, game: Playthrough) -> "Recording":
        """Of a game that has all its events."""
        position, settings = rules.bundle.position, game.settings
        cards = {
            name: (file.name, file.text)
            for name, file in rules.bundle.replacements.items()
            if not position or file.path != position.path
        }
        return cls(
            game.seed,
            settings.exported,
            game.journal,
            settings.printed_cards,
            (position.name, position.text) if position else None,
            cards,
            questions_of(game),
            settings.checks_claims,
        )

    def as_json(self) -> str:
        return json.dumps(vars(self) | {"moves": [vars(move) for move in self.moves]})

    @classmethod
    def from_json(cls, text: str) -> "Recording":
        fields = json.loads(text)
        fields["moves"] = [Entry(**move) for move in fields["moves"]]
        fields["asked"] = [each and Asked(*each) for each in fields["asked"]]
        return cls(**fields)


@dataclass
class Replayed:
    session: Session | None = None  # after the moves that fit; none if the game cannot start
    game: Playthrough | None = None  # with all its events, up to the fault if there is one
    misfits: list[str] = field(default_factory=list)
    fault: Diagnostic | None = None


def replayed(recording: Recording, rules: Rules) -> Replayed:
    """As far as its options and its moves fit."""
    found, moves = Replayed(), recording.moves
    try:
        rules = _with_its_files(rules, recording)
        rules.require_game()
        settings = _settings(rules, recording, found.misfits)
        game = found.game = Playthrough(rules.program, settings, recording.seed, moves)
    except RulesError as error:
        return Replayed(fault=error.diagnostics[0])
    except InputError as error:
        return Replayed(misfits=[str(error)])
    try:
        replay_same_questions(recording.asked, game)
    except ReplayError as error:
        found.misfits.append(str(error))
        found.game, moves = None, moves[: error.fitting]
    except RulesError as error:
        found.fault = error.diagnostics[0]
        if not game.marks:
            return found
        moves = moves[: len(game.marks) - 1]
    session = found.session = Session(rules, settings, recording.seed, start=False)
    left = iter(moves)
    session.play_on(lambda *_: next(left, None))
    found.game = found.game or session.game
    if recording.is_strict and not found.fault:
        try:
            check_screens(rules.program, session.game.machine, rules.ruleset.screens, session.prompt is None)
        except RulesError as error:
            found.fault = error.diagnostics[0]
    return found


def _with_its_files(rules: Rules, recording: Recording) -> Rules:
    """An example position is taken as it is now."""
    if cards := {name: Source(file, file, text) for name, (file, text) in recording.cards.items()}:
        rules = Rules(rules.name, replace(rules.bundle, replacements=cards))
    if not recording.position:
        return rules
    name, text = recording.position
    namesakes = (each.source for each in examples(rules.bundle) if each.source.name == name)
    return rules.starting_from(next(namesakes, Source(name, name, text)))


def _settings(rules: Rules, recording: Recording, misfits: list[str]) -> Settings:
    """An option that is gone is left out, and one that is refused has its default."""
    names = rules.ruleset.names
    given = {key: value for key, value in recording.options.items() if key.partition(".")[0] in names}
    try:
        settings = rules.resolve_options(given)
    except InputError as error:
        misfits.append(f"an option no longer fits, and has its default: {error}")
        settings, kept = rules.resolve_options({}), dict[str, Json]()
        for key, value in given.items():
            with suppress(InputError):
                settings = rules.resolve_options(kept | {key: value})
                kept[key] = value
    return replace(settings, printed_cards=recording.printed_cards, checks_claims=recording.is_strict)
