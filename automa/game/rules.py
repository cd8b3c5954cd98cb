"""Finds a ruleset by name or path, and makes it ready to play."""

import os
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import rulesets
from automa.game import cache
from dsl.diagnostics import Diagnostic, RulesError, in_order
from dsl.files.bundle import SUFFIX, Bundle, files_at, is_zip, read_bundle
from dsl.files.folders import near_file
from dsl.model import symbols
from dsl.model.ruleset import Ruleset
from dsl.source import Source
from dsl.text.wording import did_you_mean, listed
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from automa.game.saves.translations import Packed
    from dsl.data.positions import Position
    from interpreter.options import Choose, Settings
    from interpreter.runtime.values import Json

FilePath = str | os.PathLike[str]


class Rules:
    """Raises RulesError with every fault of the files, unless they come `checked`."""

    def __init__(self, name: str, bundle: Bundle, checked: Ruleset | None = None) -> None:
        from interpreter.program import Program  # which merely finding a ruleset does not need

        self.name = name
        self.bundle = bundle if checked else bundle.for_play()
        self.ruleset = checked or cache.checked(self.bundle)
        self.program = Program(self.ruleset)
        self.position = self._read_position()
        self.saved_translations: Packed = {}  # of rules that come from a save
        self.source: Path | None = None  # where a save of format 1 says that its translations are

    def starting_from(self, position: Source) -> "Rules":
        """Only a position with cards of its own, such as a map, needs the rules to be checked again."""
        from dsl.data.positions import cards_in

        # An unknown name is left for the position's schema, which knows its line.
        known = [data.name for data in self.ruleset.all(symbols.Data) if data.kind != "track"]
        cards = {name: rows for name, rows in cards_in(position, known).items() if name in known}
        bundle = replace(self.bundle, replacements={**cards, **self.bundle.replacements}, position=position)
        if cards:
            return Rules(self.name, bundle)
        rules = copy(self)
        rules.bundle = bundle
        rules.position = rules._read_position()
        return rules

    def _read_position(self) -> "Position | None":
        if self.bundle.position is None:
            return None
        from dsl.data import positions

        return positions.read(self.bundle.position, self.ruleset)

    @property
    def owner_warnings(self) -> list[Diagnostic]:
        """Those about the files that the player gave. The designer gets the rest from lint."""
        given = (*self.bundle.replacements.values(), self.bundle.position)
        found = (*self.ruleset.warnings, *self.bundle.guessed_encodings())
        return in_order(each for each in found if each.span.source in given)

    def require_game(self) -> None:
        from dsl.analysis.playable import no_game

        for found in no_game(self.ruleset):
            raise RulesError(replace(found, severity="error"))

    def resolve_options(self, given: Mapping[str, "Json"], choose: "Choose | None" = None) -> "Settings":
        from interpreter.options import resolve_options_from

        return resolve_options_from(self.program, self.position, given, choose)


def load_rules(ruleset: FilePath, cards: Mapping[str, FilePath] | None = None) -> Rules:
    path = locate(ruleset)
    return Rules(name_of(path), load_bundle(path, cards, with_tests=False))


def name_of(path: Path) -> str:
    return path.stem if is_zip(path) else Path(os.path.abspath(path)).name.removesuffix(SUFFIX)


def load_bundle(path: Path, cards: Mapping[str, FilePath] | None = None, with_tests: bool = True) -> Bundle:
    files = {name: Path(file) for name, file in (cards or {}).items()}
    return read_bundle(files_at(path), with_tests).with_replacements(files)


def bundled() -> dict[str, Path]:
    folders = sorted(Path(rulesets.__file__).parent.iterdir())
    return {folder.name: folder for folder in folders if any(folder.glob(f"*{SUFFIX}"))}


def locate(ruleset: FilePath) -> Path:
    """A path wins over a bundled name, unless it holds no rules: it may be a folder of saves."""
    path, name, known = Path(ruleset), os.fspath(ruleset), bundled()
    if name.lower() in known and not (os.path.isdir(path) and any(path.rglob(f"*{SUFFIX}"))):
        return known[name.lower()]
    if name and os.path.exists(path):
        return path
    if os.path.isfile(name + SUFFIX):
        return Path(name + SUFFIX)
    hint = did_you_mean(name, known) or near_file(path)
    message = f"there is no ruleset `{name}`: give a file, a folder, a zip, or the bundled {listed(known)}"
    raise InputError(message + (f" ({hint})" if hint else ""))
