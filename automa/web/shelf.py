"""The rulesets on offer, read again whenever their files change."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from automa.rules import Rules, bundled, locate, name_of, title_of
from automa.save_folder import version
from dsl.bundle import Bundle, read_bundle, rule_files
from dsl.diagnostics import Diagnostic, RulesError


@dataclass
class Served:
    """`is_own` is for a ruleset that the user named by its path, and so may be editing."""

    name: str
    path: Path
    is_own: bool
    _stamp: object = None
    _bundle: Bundle | None = None
    _rules: Rules | None = None
    _faults: list[Diagnostic] = field(default_factory=list)

    @property
    def title(self) -> str:
        try:
            return self._rules.ruleset.title if self._rules else title_of(self.path)
        except RulesError:
            return self.name

    def stamp(self) -> object:
        """Changes whenever one of its files does."""
        try:
            files = (
                [self.path / name for name in rule_files(self.path)]
                if os.path.isdir(self.path)
                else [self.path]
            )
        except RulesError:
            return ()
        files += [Path(source.path) for source in self._bundle.data.values()] if self._bundle else []
        # A data file that is missing is not in the bundle, but making it touches the folder.
        return [(file, version(file)) for file in [*files, *{file.parent for file in files if self._faults}]]

    def rules(self) -> Rules:
        """Raises RulesError with every fault of the files as they are now."""
        if self._stamp is None or (self.is_own and self._stamp != self.stamp()):
            self._rules, self._faults = None, []
            try:
                self._bundle = read_bundle(self.path)
                self._rules = Rules(self.name, self._bundle)
            except RulesError as error:
                self._faults = list(error.diagnostics)
            self._stamp = self.stamp()
        if self._rules is None:
            raise RulesError(*self._faults)
        return self._rules


def stock(rulesets: Iterable[str]) -> dict[str, Served]:
    """The rulesets named, or else the bundled ones."""
    known = bundled()
    shelf: dict[str, Served] = {}
    for path in dict.fromkeys(map(locate, rulesets)) or known.values():
        name = name_of(path)
        while name in shelf:
            name += "+"
        shelf[name] = Served(name, path, path not in known.values())
    return shelf
