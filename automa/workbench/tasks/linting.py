"""Checks the project after an edit."""

from collections.abc import Iterator
from dataclasses import dataclass

from automa.project.findings import Stage
from automa.workbench.workspace import Workspace
from dsl.diagnostics import Diagnostic


@dataclass(frozen=True)
class Progress:
    problems: list[Diagnostic]
    unconfirmed: list[Diagnostic]  # found in an earlier text, by the stages to come
    is_playable: bool  # the check is over, and found no errors


def stages(workspace: Workspace) -> Iterator[Progress]:
    for analysis in workspace.analyses():
        has_errors = any(each.severity == "error" for each in analysis.diagnostics)
        is_playable = Stage.CHECK not in analysis.to_come and not has_errors
        yield Progress(analysis.diagnostics, analysis.unconfirmed, is_playable)
