"""The parts of a text that a screen draws specially.

Each is a string of the plain words that stand for it, so whatever does not draw a text need not know of them.
"""


class Emphasis(str):
    """Empty. It stands at both ends of the words that are stressed."""


class Bullet(str):
    """Starts an item of a list, as in "\\n- " or "\\n2. "."""

    line: int


class Checkbox(Bullet):
    """Starts an item of a checklist."""


class Sign(str):
    """A picture among words."""

    file: str  # from the top of the ruleset's folder


class Numbering:
    """Counts the items that are shown, from the number that their list's first item is written with."""

    def __init__(self) -> None:
        self._written: int | None = None  # on the latest item
        self._next = 0
        self._is_interrupted = False

    def marker(self, written: str, is_shown: bool) -> str:
        """Takes the marker of every line in turn. After another kind of line, a list may start again."""
        if not written.endswith("."):
            self._is_interrupted = True
            return written
        number = int(written[:-1])
        if self._written is None or (self._is_interrupted and number <= self._written):
            self._next = number
        self._written, self._is_interrupted, shown = number, False, self._next
        self._next += is_shown
        return f"{shown}."
