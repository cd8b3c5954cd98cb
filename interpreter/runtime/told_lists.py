"""A `tell` with a numbered list, of which some items may be left out."""

from collections.abc import Iterator

from dsl.model import nodes
from dsl.text import markup
from interpreter.runtime.templates import Insert, Piece, Written
from interpreter.runtime.values import Text, Value


def bullet_of(part: str | nodes.Expr) -> markup.Bullet | None:
    """The one that starts an item at this part of a text, with or without a condition."""
    if isinstance(part, nodes.Conditional) and isinstance(part.then, nodes.Text) and part.then.parts:
        part = part.then.parts[0]
    return part if isinstance(part, markup.Bullet) else None


def is_numbered(text: nodes.Text) -> bool:
    return any(bullet.endswith(". ") for bullet in filter(None, map(bullet_of, text.parts)))


class NumberedList(Written):
    def pieces(self, values: tuple[Value, ...]) -> Iterator[Piece]:
        bullets = self._bullets(values)
        for piece in super().pieces(values):
            for inner in _opened(piece):
                yield next(bullets) if isinstance(inner, markup.Bullet) else inner

    def _bullets(self, values: tuple[Value, ...]) -> Iterator[markup.Bullet]:
        """Those of the items that are shown."""
        inserts, numbering = self.inserts(values), markup.Numbering()
        for part in self.node.parts:
            if bullet := bullet_of(part):
                is_shown = isinstance(part, str) or bool(inserts[part].value)
                marker = numbering.marker(bullet.strip(), is_shown)
                if is_shown:
                    yield type(bullet)(f"\n{marker} ")


def _opened(piece: Piece) -> list[Piece]:
    """An item with a condition is a text of its own."""
    if isinstance(piece, Insert) and type(piece.value) is Text:
        inner = list(piece.value.pieces())
        if inner and isinstance(inner[0], markup.Bullet):
            return inner
    return [piece]
