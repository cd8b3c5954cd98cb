"""The rules to play, from what lint has checked already."""

from automa.game.rules import Rules
from automa.project.findings import Findings, Stage
from dsl.check import analyse, secrets
from dsl.files.bundle import is_test_file
from dsl.model import nodes
from dsl.model.ruleset import Ruleset
from dsl.syntax.parser import Parser


def without_tests(found: Findings, parse: Parser, may_keep_helpers: bool = False) -> Rules:
    """For findings without errors. What test files declare could change a game, so it takes another check.

    Their helpers cannot, since only tests may use them.
    """
    in_tests = (each for each in found.model.declarations if is_test_file(each.span.source.name))
    if all(isinstance(each, nodes.Test) or (may_keep_helpers and _is_helper(each)) for each in in_tests):
        if found.stage is Stage.CHECK:
            secrets.find(found.model)
        return found.rules()
    bundle = found.bundle.for_play()
    return Rules("", bundle, Ruleset(**vars(analyse(bundle, parse)[0])))


def _is_helper(declaration: nodes.Declaration) -> bool:
    return isinstance(declaration, nodes.Routine) and declaration.kind in ("action", "define")
