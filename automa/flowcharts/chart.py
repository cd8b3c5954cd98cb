"""A flowchart, in no format yet."""

from __future__ import annotations

import re
from dataclasses import dataclass
from textwrap import wrap
from typing import Literal

from dsl.source import Span
from dsl.text.wording import printable

Kind = Literal["start", "question", "action", "tree", "end"]

WIDTH = 42
_PLACEHOLDER = re.compile(r"\[[^][]{1,24}\]")
_NOT_IN_XML = str.maketrans("\ufffe\uffff", "\ufffd\ufffd")
_GLUE = "\0"  # keeps a short placeholder on one line
COLOURS: dict[Kind, str] = {
    "start": "#d9d9d9",
    "question": "#fff3c4",
    "action": "#dcf2dc",
    "tree": "#d8e8fb",
    "end": "#f5f5f5",
}


@dataclass(frozen=True, eq=False)
class Box:
    kind: Kind
    heading: str
    paragraphs: tuple[str, ...] = ()
    exits: tuple[tuple[str, Box], ...] = ()  # each arrow's label, and where it leads
    span: Span | None = None  # where its words are written; one of the places, if paths share it


@dataclass(frozen=True)
class Chart:
    title: str
    start: Box

    @property
    def boxes(self) -> list[Box]:
        """Each once, from the start down."""
        found, known = [self.start], {self.start}
        for box in found:
            for _, target in box.exits:
                if target not in known:
                    known.add(target)
                    found.append(target)
        return found


def wrapped(*paragraphs: str) -> list[str]:
    lines = [line for paragraph in paragraphs for line in paragraph.translate(_NOT_IN_XML).splitlines()]
    glued = [_PLACEHOLDER.sub(lambda found: found[0].replace(" ", _GLUE), printable(line)) for line in lines]
    return [part.replace(_GLUE, " ") for line in glued for part in wrap(line, WIDTH, break_on_hyphens=False)]
