"""Reads and checks the rulesets to export."""

import os
import struct
from collections.abc import Iterable
from dataclasses import dataclass

from automa.game.languages import Languages
from automa.game.rules import Rules, bundle_to_play
from automa.project.linting import faults_in_examples, lint
from automa.web.app.about import About, about
from automa.web.pages.catalog import CatalogEntry, load_catalog
from dsl.diagnostics import RulesError, fault
from dsl.files.bundle import Bundle, is_zip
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
    bundle = bundle_to_play(entry.path)
    model, found = lint(bundle)
    if errors := [each for each in found if each.severity == "error"]:
        raise RulesError(*errors)
    rules = Rules(entry.name, bundle, Ruleset(**vars(model)))
    rules.require_game()
    if errors := list(faults_in_examples(rules)):
        raise RulesError(*errors)
    is_lone_file = not (os.path.isdir(entry.path) or is_zip(entry.path))
    return Exported(
        rules, about(rules, is_lone_file), None if is_lone_file else _icon(bundle), entry.languages()
    )


def _icon(bundle: Bundle) -> bytes | None:
    assert bundle.folder
    path = bundle.folder / ICON
    if not (bundle.archive.find(ICON) if bundle.archive else path.exists()):
        return None
    content = bundle.content(ICON, whole_file(str(path)))
    is_png = content.startswith(_PNG_START) and len(content) >= len(_PNG_START) + 8
    width, height = struct.unpack_from(">II", content, len(_PNG_START)) if is_png else (0, 0)
    if width != height or width < _SMALLEST_ICON:
        message = f"an icon is a square PNG picture, at least {_SMALLEST_ICON} pixels wide"
        raise fault("unreadable-file", message, whole_file(str(path)), "512 by 512 is best")
    return content
