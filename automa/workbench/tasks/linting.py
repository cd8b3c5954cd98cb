"""Checks the project after an edit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from automa.ide.edits import followed
from automa.project.findings import Stage, verdict
from automa.workbench.workspace import Workspace
from dsl.data.formats import is_workbook
from dsl.diagnostics import Diagnostic, RulesError


@dataclass(frozen=True)
class Progress:
    problems: list[Diagnostic]
    unconfirmed: list[Diagnostic]  # found in an earlier text, by the stages to come, and moved along
    is_playable: bool  # the check is over, and found no errors
    verdict: str


def stages(workspace: Workspace) -> Iterator[Progress]:
    for analysis in workspace.analyses():
        has_errors = any(each.severity == "error" for each in analysis.diagnostics)
        is_playable = Stage.CHECK not in analysis.to_come and not has_errors
        unconfirmed = list(_followed(workspace, analysis.unconfirmed))
        unconfirmed = [each for each in unconfirmed if each not in analysis.diagnostics]
        said = verdict([*analysis.diagnostics, *unconfirmed], [analysis.explored])
        yield Progress(analysis.diagnostics, unconfirmed, is_playable, said)


def _followed(workspace: Workspace, earlier: list[Diagnostic]) -> Iterator[Diagnostic]:
    """In the texts as they are. Those that have been typed over are left out."""
    source_now = cache(workspace.source)
    for each in earlier:
        source = each.span.source
        with suppress(RulesError):
            if not source.text or is_workbook(source.name) or source_now(source.name).text == source.text:
                yield each
            elif span := followed(each.span, source_now(source.name)):
                yield replace(each, span=span)
