"""What an author asks of a ruleset. A task imports what it needs when it runs, to keep the others quick."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dsl.diagnostics import RulesError
from dsl.files.bundle import Bundle, files_at, has_title, read_bundle
from dsl.files.folders import Files
from dsl.model import nodes
from dsl.model.ruleset import Ruleset
from dsl.source import Source
from dsl.text import i18n

if TYPE_CHECKING:
    from automa.game.rules import Rules
    from automa.project.linting import Findings
    from automa.project.packing import Packed
    from automa.project.translating import Progress
    from dsl.syntax.parser import Parsed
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
        self._sources: dict[tuple[str, str, bool], Source] = {}
        self._parsed: dict[Source, Parsed] = {}

    @classmethod
    def at(cls, path: Path, cards: Mapping[str, str] | None = None, with_tests: bool = True) -> "Project":
        """Of a folder, a zip or a lone rule file."""
        from automa.game.rules import name_of

        return cls(files_at(path), name_of(path), cards, with_tests)

    def bundle(self) -> Bundle:
        """Spans compare their sources by identity, so an unchanged rule file keeps its `Source`."""
        bundle = read_bundle(self.files, self._with_tests)
        texts = {(each.path, each.text, each.is_windows_1252): each for each in bundle.rules}
        self._sources = {key: self._sources.get(key, source) for key, source in texts.items()}
        rules = tuple(self._sources.values())
        self._parsed = {source: self._parsed[source] for source in rules if source in self._parsed}
        return replace(bundle, rules=rules).with_replacements(self._cards)

    def parse(self, source: Source) -> "Parsed":
        if source not in self._parsed:
            from dsl.syntax.parser import parse_file

            self._parsed[source] = parse_file(source)
        return self._parsed[source]

    def heading(self) -> tuple[str, str]:
        """The title and the language that it is written in, without a check."""
        for source in filter(has_title, self.bundle().rules):
            for node in self.parse(source)[0]:
                if isinstance(node, nodes.Title):
                    written_in = i18n.code_of(node.written_in.plain) if node.written_in else None
                    return node.text.plain, written_in or i18n.DEFAULT
        return self.name, i18n.DEFAULT

    def lint_in_stages(self) -> Iterator["Findings"]:
        """A caller may show each as it comes, or stop."""
        from automa.project.linting import stages

        return stages(self.bundle(), self.parse)

    def lint(self) -> "Findings":
        from automa.project.linting import stages

        return list(stages(self.bundle(), self.parse, from_check=False))[-1]

    def format(self, name: str) -> str:
        """The rule file's text in the canonical layout."""
        from dsl.formatting import formatted

        return formatted(Bundle((), self.files).source(name))

    def rules(self) -> "Rules":
        """Ready to play."""
        from automa.game.rules import Rules

        return Rules(self.name, read_bundle(self.files, with_tests=False).with_replacements(self._cards))

    def test(self, with_coverage: bool = False) -> tuple["Probes", Iterator["Outcome"]]:
        """Each test runs when its outcome is asked for. The probes count what the tests have reached."""
        from automa.game.languages import Languages
        from interpreter.coverage import EVERYTHING
        from interpreter.program import Program
        from interpreter.testing import run_tests

        bundle = self.bundle()
        program = Program(self._checked(bundle), counted=EVERYTHING if with_coverage else ())
        language, outcomes = Languages(program.ruleset.written_in).get(), run_tests(program, bundle)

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

    def _checked(self, bundle: Bundle) -> Ruleset:
        from dsl.check import analyse

        model, errors = analyse(bundle, self.parse)
        if errors:
            raise RulesError(*errors)
        return Ruleset(**vars(model))
