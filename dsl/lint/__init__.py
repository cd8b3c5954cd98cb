"""Warnings: rules that can be played, but probably do not say what their author meant."""

from collections.abc import Callable, Iterable

from dsl.analysis import playable
from dsl.check import find_errors
from dsl.check.secrets import find as find_secrets
from dsl.diagnostics import Diagnostic, in_order
from dsl.files.bundle import Bundle
from dsl.lint import (
    activation,
    blanks,
    branches,
    cascades,
    cycles,
    modules,
    piles,
    placeholders,
    questions,
    ranges,
    secrets,
    slips,
    suppressions,
    unused,
)
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model
from dsl.source import Source, Span
from dsl.syntax.parser import Parser, parse_file

Rule = Callable[[Model], Iterable[Diagnostic]]

RULES: tuple[Rule, ...] = (
    activation.always_happening,
    activation.late_requires,
    blanks.compared_with_none,
    branches.missing_members,
    branches.unreachable,
    cycles.tree_cycles,
    cycles.endless_loops,
    playable.no_game,
    modules.hidden_replacements,
    piles.never_filled,
    placeholders.without_braces,
    questions.repeated_questions,
    ranges.check,
    secrets.secret_state,
    slips.slips,
    unused.lost_changes,
    unused.unused_names,
)

# The warnings that a comment can silence.
WARNINGS = (
    *("always-happens", "always-holds", "cut-off", "dead-fallback", "endless-loop", "extra-column"),
    "hidden-replace",
    *("late-require", "likely-slip", "missing-case", "missing-row", "never-filled", "never-holds", "no-game"),
    *("repeated-question", "secret-state", "tree-circle", "unreachable-code", "unreachable-leaf", "unused"),
    *("broken-claim", "limit", "play-error"),
)


def lint(bundle: Bundle, parse: Parser = parse_file) -> tuple[Model, list[Diagnostic]]:
    """All that can be understood of the files, and every error and warning in them."""
    return finish(bundle, *find_errors(bundle, parse))


def finish(bundle: Bundle, model: Model, errors: list[Diagnostic]) -> tuple[Model, list[Diagnostic]]:
    """The rest of `lint`, after `find_errors`."""
    if not errors:
        find_secrets(model)
    # An owner's cards need not use all that the ruleset's own do.
    rules = [rule for rule in RULES if not (bundle.replacements and rule is unused.unused_names)]
    found = list(cascades.independent(model, errors, (each for rule in rules for each in rule(model))))
    warnings = [each for each in (*found, *model.warnings) if each.severity == "warning"]
    is_complete = not (errors or bundle.replacements)
    kept = suppressions.apply(bundle.rules, warnings, WARNINGS, is_complete, _from_lines(model, bundle))
    kept += bundle.guessed_encodings()
    model.derived.clear()  # an editor keeps the model, and needs little of it
    return model, in_order([*errors, *(each for each in found if each.severity == "error"), *kept])


def _from_lines(model: Model, bundle: Bundle) -> dict[Source, Span]:
    """Where the rules name each data file: a sheet has no place for an `# allow` comment."""
    written = ((data.node.content, data.name) for data in model.all(symbols.Data))
    keys = {bundle.data_key(file, name): file.span for file, name in written if isinstance(file, nodes.Text)}
    return {source: keys[key] for key, source in bundle.data.items() if key in keys}
