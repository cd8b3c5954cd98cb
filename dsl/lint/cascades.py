"""Drops cascading warnings: those that an error elsewhere may have caused."""

import re
from collections.abc import Iterable, Iterator

from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic
from dsl.files.bundle import SUFFIX
from dsl.model import nodes
from dsl.model.ruleset import Model
from dsl.text.wording import near_match

_ABOUT_AN_ABSENCE = ("never-filled", "unused")  # these point at a name
_HIDE_A_FILE = ("limit", "outside-folder", "unreadable-file")
_MOST_MISSPELLINGS = 30  # with more, nothing is safely known to be absent


def independent(
    model: Model, errors: list[Diagnostic], warnings: Iterable[Diagnostic]
) -> Iterator[Diagnostic]:
    if not errors:
        yield from warnings
        return
    faulty_lines = {(error.file, error.line) for error in errors}
    misspelt = {error.span.text for error in errors if error.code == "unknown-name"}
    doubtful = _unresolved_words(model, errors)
    is_unreliable = len(misspelt) > _MOST_MISSPELLINGS or any(error.code in _HIDE_A_FILE for error in errors)
    is_unreliable |= any(isinstance(each, nodes.Broken) for each in model.declarations)  # it may use anything
    for found in warnings:
        name = found.span.text
        if found.code in _ABOUT_AN_ABSENCE and (
            is_unreliable or name in doubtful or near_match(name, misspelt)
        ):
            continue
        if (found.file, found.line) not in faulty_lines:
            yield found


def _unresolved_words(model: Model, errors: list[Diagnostic]) -> set[str]:
    texts = {error.span.source.lines[error.line - 1] for error in errors}
    data_files = {error.span.source for error in errors if not error.file.lower().endswith(SUFFIX)}
    texts.update(source.text for source in data_files)
    texts.update(error.hint or "" for error in errors)
    for node in facts(model).with_data.of(nodes.Name):
        if node not in model.meanings:
            texts.add(node.span.text)
    return {word for text in texts for word in re.findall(r"\w+", text)}
