"""The small ruleset that a new automa starts from."""

import re
from pathlib import Path

from dsl.files.bundle import SUFFIX
from dsl.text.wording import printable

STARTER = Path(__file__).parent.parent / "starter" / "rules.automa"


def starter_rules(name: str) -> str:
    """The name gives the automa its title."""
    words = " ".join(printable(name).removesuffix(SUFFIX).replace("_", " ").split()) or "My automa"
    title = re.sub(r'[\\"{]', r"\\\g<0>", words[0].title() + words[1:])
    return STARTER.read_text(encoding="utf-8").replace('"TITLE"', f'"{title}"')
