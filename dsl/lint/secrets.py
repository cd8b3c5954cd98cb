"""State that is not marked `hidden`, but that no screen can show."""

from collections.abc import Iterator

from dsl.diagnostics import Diagnostic
from dsl.lint.common import warning
from dsl.model import nodes
from dsl.model.ruleset import Model


def secret_state(model: Model) -> Iterator[Diagnostic]:
    for symbol, cause in model.secrets.state.items():
        if symbol.kind != "graph" and not symbol.marked("private"):
            message = (
                f"`{symbol.name}` could give away the hidden `{cause.name}`, so the player is not shown it"
            )
            hint = "mark it `hidden` too, or `tell` its new value after each change"
            yield warning("secret-state", message, symbol.node.name, hint)
    secret = model.secret_on_screens
    inner = {each for part in secret for each in nodes.walk(*nodes.children(part))}
    for part in secret - inner:
        message = "this could give away something hidden or face down, so it is shown only after the game"
        hint = "remove it, or add `# allow secret-state` if that is what you want"
        yield warning("secret-state", message, part, hint)
