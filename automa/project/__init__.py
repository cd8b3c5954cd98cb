"""What an author asks of a ruleset. A task imports what it needs when it runs, to keep the others quick."""

import os
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from automa.game.memo import Memo
from automa.game.rules import Rules, name_of
from dsl.diagnostics import RulesError
from dsl.files.bundle import Bundle, files_at, has_title, read_bundle
from dsl.files.folders import Files
from dsl.model import nodes
from dsl.model.ruleset import Ruleset
from dsl.source import Source
from dsl.text import i18n

if TYPE_CHECKING:
    from automa.game.languages import Describe
    from automa.project.findings import Findings
    from automa.project.fixing import Fixed
    from automa.project.packing import Packed
    from automa.project.translating import Progress
    from dsl.syntax.parser import Parsed
    from dsl.translations.po import Translation
    from interpreter.runtime.probes import Probes
    from interpreter.testing import Outcome


class Project:
    """Answers for the files as they are when it is asked. It prints nothing and changes none of them.

    Every task raises RulesError if the rule files cannot be read, and all but lint if they have errors.
    """

    def __init__(
        self, files: Files, name: str = "", cards: Mapping[str, str] | None = None, with_tests: bool = True
    ) -> None:
        self.files, self.name, self._with_tests = files, name, with_tests
        self._cards = {data_name: Path(file) for data_name, file in (cards or {}).items()}
        self.called = str(files.path(files.lone or ""))  # in a command
        self._sources: dict[str, Source] = {}
        self._parsed, self._formatted, self._translations = map(Memo, ("parse", "format", "translation"))

    @classmethod
    def at(cls, path: Path, cards: Mapping[str, str] | None = None, with_tests: bool = True) -> "Project":
        """Of a folder, a zip or a lone rule file."""
        return cls(files_at(path), name_of(path), cards, with_tests)

    @contextmanager
    def cached(self) -> Iterator["Project"]:
        """For a process that soon ends: what it remembers is kept in the user's cache."""
        path = os.path.abspath(self.files.path(self.files.lone or ""))
        with (
            self._parsed.stored_for(path),
            self._formatted.stored_for(path),
            self._translations.stored_for(path),
        ):
            yield self

    def bundle(self) -> Bundle:
        bundle = read_bundle(self.files, self._with_tests)
        return replace(bundle, rules=tuple(map(self._same, bundle.rules))).with_replacements(self._cards)

    def parse(self, source: Source) -> "Parsed":
        from dsl.syntax.parser import parse_file

        return self._parsed.get(source, parse_file)

    def heading(self) -> tuple[str, str]:
        """The title and the language that it is written in, without a check."""
        for source in filter(has_title, self.bundle().rules):
            for node in self.parse(source)[0]:
                if isinstance(node, nodes.Title):
                    written_in = i18n.code_of(node.written_in.plain) if node.written_in else None
                    return node.text.plain, written_in or i18n.DEFAULT
        return self.name, i18n.DEFAULT

    def lint_in_stages(self, games: int | None = 0) -> Iterator["Findings"]:
        """A caller may show each as it comes, or stop. With `games` none, the rules decide how many."""
        from automa.presentation.shell import path_word
        from automa.project.linting import stages

        ruleset = [path_word(self.called)]
        ruleset += (word for name, file in self._cards.items() for word in ("--cards", f"{name}={file}"))
        return stages(self.bundle(), self.parse, self._read_translation, games, ruleset)

    def lint(self, games: int | None = 0) -> "Findings":
        return deque(self.lint_in_stages(games), maxlen=1)[0]

    def fix(self) -> "Fixed":
        """The rule files' texts without the errors whose fix is certain."""
        from automa.project.fixing import fixed
        from dsl.syntax.parser import parse_file

        bundle = self.bundle()
        # Only what is on the disk is worth remembering.
        return fixed(bundle, lambda source: (self.parse if source in bundle.rules else parse_file)(source))

    def format(self, name: str) -> str | None:
        """The rule file's text in the canonical layout, or None if it has that already."""
        from dsl.formatting import formatted

        source = self._same(Bundle((), self.files).source(name))
        text = self._formatted.get(source, formatted)
        return None if text == source.text else text

    def rules(self) -> Rules:
        """Ready to play."""
        return Rules(self.name, read_bundle(self.files, with_tests=False).with_replacements(self._cards))

    def test(
        self, with_coverage: bool = False, describe: "Describe | None" = None
    ) -> tuple["Probes", Iterator["Outcome"]]:
        """Each test runs when its outcome is asked for. The probes count what the tests have reached.

        Where there is no Babel, `describe` gives the lists and plurals of rules that are not in English.
        """
        from automa.game.languages import Languages, from_cldr
        from interpreter.coverage import EVERYTHING
        from interpreter.program import Program
        from interpreter.testing import run_tests

        bundle = self.bundle()
        program = Program(self._checked(bundle), counted=EVERYTHING if with_coverage else ())
        language = Languages(program.ruleset.written_in, describe=describe or from_cldr).get()
        outcomes = run_tests(program, bundle)

        def next_outcome() -> "Outcome | None":
            with i18n.using(language):
                return next(outcomes, None)

        return program.probes, iter(next_outcome, None)

    def pack(self) -> "Packed":
        from automa.project.packing import pack

        bundle = self.bundle()
        return pack(bundle, self._checked(bundle), self.name)

    def translate(self, code: str) -> tuple[Source, "Progress"]:
        """The language's PO file, made or brought up to date."""
        from automa.project.translating import texts_of, updated

        rules = self.rules()
        return updated(rules.bundle, code, texts_of(rules, code), rules.ruleset.title)

    def _same(self, source: Source) -> Source:
        """Spans compare their sources by identity, so an unchanged file keeps its earlier `Source`."""
        earlier = self._sources.get(source.name)
        if not earlier or (earlier.text, earlier.is_windows_1252) != (source.text, source.is_windows_1252):
            self._sources[source.name] = source
        return self._sources[source.name]

    def _read_translation(self, source: Source) -> "Translation":
        from dsl.translations import po

        return self._translations.get(self._same(source), po.read)

    def _checked(self, bundle: Bundle) -> Ruleset:
        from dsl.check import analyse

        model, errors = analyse(bundle, self.parse)
        if errors:
            raise RulesError(*errors)
        return Ruleset(**vars(model))
