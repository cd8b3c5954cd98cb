"""Reads and checks the rulesets to export."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass, replace

from automa.game.languages import Describe, Languages, files_of, from_cldr
from automa.game.rules import Rules
from automa.project import Project
from automa.project.findings import Stage
from automa.web.app.about import About, about
from automa.web.pages.catalog import CatalogEntry, load_catalog
from dsl.diagnostics import RulesError, fault
from dsl.files.bundle import Bundle
from dsl.files.pictures import ICON
from dsl.model.ruleset import Ruleset
from dsl.source import whole_file

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SMALLEST_ICON = 192  # pixels; Android installs no app with a smaller one


@dataclass(frozen=True)
class Exported:
    rules: Rules
    about: About
    icon: bytes | None
    languages: Languages


def read(rulesets: Iterable[str]) -> list[Exported]:
    """Raises RulesError with the errors that `automa lint` would give, or with those of an example."""
    return [_read(entry) for entry in load_catalog(rulesets).values()]


def _read(entry: CatalogEntry) -> Exported:
    with Project.at(entry.path, with_tests=False).cached() as project:
        project.name = entry.name
        return of_project(project)


def of_project(project: Project, describe: Describe = from_cldr) -> Exported:
    stages = {each.stage: each for each in project.lint_in_stages()}
    found, before_examples = stages[Stage.EXAMPLES], stages[Stage.PICTURES]
    if found.errors:
        raise RulesError(*found.errors)
    rules = Rules(project.name, found.bundle, Ruleset(**vars(found.model)))
    rules.require_game()
    if faults := [each for each in found.diagnostics if each not in before_examples.diagnostics]:
        raise RulesError(*(replace(each, severity="error") for each in faults))
    languages = Languages(rules.ruleset.written_in, files_of(found.bundle), describe)
    return Exported(rules, about(rules), _icon(found.bundle), languages)


def _icon(bundle: Bundle) -> bytes | None:
    if bundle.files.lone or bundle.files.version(ICON) is None:
        return None
    content = bundle.content(ICON)
    is_png = content.startswith(_PNG_START) and len(content) >= len(_PNG_START) + 8
    width, height = struct.unpack_from(">II", content, len(_PNG_START)) if is_png else (0, 0)
    if width != height or width < _SMALLEST_ICON:
        message = f"an icon is a square PNG picture, at least {_SMALLEST_ICON} pixels wide"
        raise fault("unreadable-file", message, whole_file(bundle.files.path(ICON)), "512 by 512 is best")
    return content
