"""`automa list`."""

from automa.cli.common import say


def list_rulesets() -> None:
    """List the bundled automas."""
    from automa.game.rules import bundled
    from automa.project import Project

    for name, folder in bundled().items():
        say(f"{name:<10} {Project.at(folder).heading()[0]}")
