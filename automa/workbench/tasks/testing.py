"""Runs the project's own tests."""

from collections.abc import Iterator

from automa.workbench.workspace import Workspace
from interpreter.coverage import Group, coverage_of, described, percentage


def run(workspace: Workspace) -> Iterator[dict[str, object]]:
    """Each test's outcome, and then the coverage."""
    probes, outcomes = workspace.project.test(with_coverage=True, describe=workspace.describe)
    for each in outcomes:
        yield {"title": each.title, "place": each.test.title.span, "failure": each.failure, "line": each.line}
    groups = coverage_of(probes)
    yield {"percentage": percentage(groups), "groups": list(map(_group, groups))}


def _group(group: Group) -> dict[str, object]:
    missed = [{"label": described(probe), "place": probe.span} for probe in group.missed]
    return {"heading": group.heading, "reached": group.reached, "total": group.total, "missed": missed}
