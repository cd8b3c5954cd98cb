"""What lint has to say of a ruleset that is about to be shared."""

from contextlib import suppress

from automa.cli.common import show_diagnostic
from automa.cli.lint import linted
from dsl.diagnostics import RulesError


def show_warnings(ruleset: str, games: int | None) -> None:
    """And notes. Which errors stand in its way is the command's own business."""
    from automa.game.rules import locate
    from automa.project import Project

    with suppress(RulesError), Project.at(locate(ruleset)).cached() as project:
        project.called = ruleset
        for diagnostic in linted(project, games).diagnostics:
            if diagnostic.severity != "error":
                show_diagnostic(diagnostic, err=True)
