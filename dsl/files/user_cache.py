"""The folder for what is slow to build: the parser's tables, and checked rulesets."""

import os
from pathlib import Path


def folder() -> Path | None:
    """None if it cannot be made. It holds pickles, so it is private, and never relative to a ruleset."""
    from platformdirs import user_cache_path

    try:
        path = Path(os.environ.get("AUTOMA_CACHE") or user_cache_path("automa", appauthor=False))
        if not path.is_absolute():
            return None
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return path
