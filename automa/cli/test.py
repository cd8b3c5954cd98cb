"""`automa test`."""

from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import RulesetArgument, say, show_diagnostic
from dsl.text.wording import shortened
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from interpreter.runtime.probes import Probes
    from interpreter.testing import Outcome


def test(
    ruleset: RulesetArgument,
    coverage: Annotated[bool, typer.Option("--coverage", help="List what no test reached.")] = False,
    fail_under: Annotated[
        float | None,
        typer.Option(metavar="N", help="Fail if the tests reach less than N percent. Implies --coverage."),
    ] = None,
) -> None:
    """Run a ruleset's own tests."""
    from automa.game.rules import locate
    from automa.project import Project

    if fail_under is not None and not 0 <= fail_under <= 100:
        raise InputError(f"--fail-under takes a percentage from 0 to 100, not {fail_under:g}")
    counting = coverage or fail_under is not None
    with Project.at(locate(ruleset)).cached() as project:
        probes, outcomes = project.test(counting)
    results = list(map(_shown, outcomes))
    passed, failed = results.count(True), results.count(False)
    enough = not counting or _show_coverage(probes, fail_under or 0)
    say(f"\n{passed} passed, {failed} failed", colour="red" if failed else "green", bold=True)
    raise typer.Exit(0 if enough and not failed else 1)


def _shown(outcome: "Outcome") -> bool:
    """Whether it passed."""
    if outcome.failure is None:
        say(f"ok    {outcome.title}")
        return True
    say(f"FAIL  {outcome.title}  ({outcome.test.span.at})", colour="red")
    if outcome.line:
        say(f"      while running `{shortened(outcome.line.text)}`  ({outcome.line.at})")
    show_diagnostic(outcome.failure)
    return False


def _show_coverage(probes: "Probes", least: float) -> bool:
    from interpreter.coverage import coverage_of, described, percentage

    groups = coverage_of(probes)
    for group in groups:
        if group.missed:
            say(f"\n{group.heading} that no test reached", bold=True)
        for probe in group.missed:
            say(f"  {probe.span.at}  {described(probe)}")
    say()
    for group in groups:
        say(f"{group.heading:<12}{group.reached:>5} of {group.total}")
    reached = percentage(groups)
    say(f"Coverage: {reached:g}%", bold=True)
    if reached < least:
        say(f"That is under the {least:g}% that --fail-under asks for.", colour="red")
    return reached >= least
