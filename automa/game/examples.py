"""A ruleset's example positions: the YAML files in the folder `positions` beside its rules."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from dsl.diagnostics import RulesError
from dsl.files.bundle import Bundle
from dsl.model.messages import translated
from dsl.source import Source
from dsl.text.wording import shortened, spaced

FOLDER = "positions"
_FILE = re.compile(rf"{FOLDER}/[^/]+\.ya?ml", re.IGNORECASE)
# An editor's note of the schema is no title.
_COMMENT = re.compile(r"\A(?:\s*#\s*yaml-language-server:.*)?\s*#+ *(?!yaml-language-server:)([^#\s].*)")


@dataclass(frozen=True)
class Example:
    source: Source

    @property
    def name(self) -> str:
        return posixpath.splitext(self.source.name)[0]

    @property
    def title(self) -> str:
        """Its first line if that is a comment, or else its name."""
        comment = _COMMENT.match(self.source.text)
        title = shortened(comment[1].strip().removesuffix("."), 200) if comment else spaced(self.name)
        return translated(title)


def example_files(bundle: Bundle) -> list[str]:
    return bundle.files_in(FOLDER, _FILE)


def read_example(bundle: Bundle, file: str) -> Example:
    return Example(replace(bundle.source(file), name=posixpath.basename(file)))


def examples(bundle: Bundle) -> list[Example]:
    """Those that can be read."""
    found = []
    for file in example_files(bundle):
        with suppress(RulesError):
            found.append(read_example(bundle, file))
    return found
