"""Load an automa's rules and play them. Only the names in `__all__` are public; see docs/api.md."""

from typing import TYPE_CHECKING, Any

__all__ = [
    "AutomaError",
    "Game",
    "InputError",
    "Question",
    "RulesError",
    "Ruleset",
    "SaveError",
    "Wait",
    "load",
    "restore",
]

if TYPE_CHECKING:
    from automa.api import Game, Question, Ruleset, Wait, load, restore
    from automa.game.saves.save_format import SaveError
    from dsl.diagnostics import AutomaError, RulesError
    from interpreter.runtime.errors import InputError
else:

    def __getattr__(name: str) -> Any:
        """The engine is imported on first use, so that `automa --help` need not wait for it."""
        if name not in __all__:
            raise AttributeError(f"module 'automa' has no attribute '{name}'")
        from automa import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
