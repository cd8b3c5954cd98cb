"""Finds how large a card's text can be, without a browser.

It lays out the card's HTML as `static/cards.css` does, with the widths of the fonts that the file brings
along. A doubt counts as taking more room. In the browser, `static/fit.js` measures again.
"""

import json
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from itertools import groupby
from pathlib import Path

from automa.printing.paper import Size

SMALLEST = 6.0  # points; below this a text is not readable at the table
COMFORTABLE = 8.0  # a set's cards share one size, but no card pulls the others below this
STEP = 0.5

_POINT = 25.4 / 72  # in millimetres
_PADDING = 3.5  # millimetres between the cut and the text
_FOOTER = 8.0  # points
_SPARE = 0.5  # millimetres, since browsers round
# The others are in ems.
_LINE = 1.25
_GAP = 0.4
_TITLE = 1.2
_TITLE_PADDING = 0.3
_INDENT = 1.6
_SIGN = 1.2
_PICTURE = 3.5
_BOX = 0.25  # padding and border of a place in a row, or of a table's cell
_NARROWEST_PLACE = 4.0
_UNKNOWN_LETTER = 1.3

_INLINE = {"span", "strong", "svg", "use", "dt", "dd", "b", "bdi"}
_BOLD = {"strong", "b", "dd", "th", "h2", "h3", "h4", "h5", "h6", "caption"}
_BOLD_CLASSES = {"title", "flag", "chain"}
_PICTURE_IN_TEXT = "\ufffc"
_WORDS = re.compile(r"\n|[ \t]+|[^ \t\n]+")

_Letter = tuple[str, bool]  # and whether it is bold


@dataclass
class _Element:
    tag: str
    classes: set[str]
    children: list["_Element | str"] = field(default_factory=list)

    @property
    def elements(self) -> list["_Element"]:
        return [child for child in self.children if isinstance(child, _Element)]


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", set())]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open.append(_Element(tag, set((dict(attrs).get("class") or "").split())))
        self.open[-2].children.append(self.open[-1])
        if tag == "input":
            self.open.pop()

    def handle_endtag(self, tag: str) -> None:
        self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def largest_size(card: Size) -> float:
    """Even a card with three words gets no more."""
    return max(COMFORTABLE, min(20, round(min(card) / 4.5)))


def fitting_size(html: str, card: Size) -> float | None:
    """In points. None if the text may not fit even at the smallest size."""
    parser = _Parser()
    parser.feed(html)
    text, footer = parser.open[0].elements
    title, body = text.elements
    width = card.width - 2 * _PADDING
    small = _FOOTER * _POINT
    room = card.height - 2 * _PADDING - _SPARE - _height(footer, width / small, True) * small

    def overflows(size: float) -> bool:
        em = size * _POINT
        top = (_height(title, width / em / _TITLE, True) + _TITLE_PADDING) * _TITLE
        return (top + _height(body, width / em) + 2 * _GAP) * em > room

    sizes = [SMALLEST + STEP * steps for steps in range(int((largest_size(card) - SMALLEST) / STEP) + 1)]
    return None if overflows(SMALLEST) else sizes[bisect_left(sizes, True, 1, key=overflows) - 1]


def _height(element: _Element, width: float, is_bold: bool = False) -> float:
    """Both in ems."""
    is_bold = _is_bold(element, is_bold)
    if "illustration" in element.classes:
        return _PICTURE
    if "places" in element.classes:
        return _side_by_side(element.elements, width, max(1, int(width / _NARROWEST_PLACE)))
    if element.tag == "tr":
        return _side_by_side(element.elements, width, len(element.elements))
    width -= _INDENT * (element.tag in ("ol", "ul"))
    heights: list[float] = []
    for is_block, group in groupby(element.children, _is_block):
        if is_block:
            heights += (_height(each, width, is_bold) for each in group if isinstance(each, _Element))
        elif lines := _lines(list(_letters(list(group), is_bold, "words" in element.classes)), width):
            heights.append(lines * _LINE)
    is_spaced = element.tag in ("ol", "ul", "dl") or element.classes & {"body", "parts"}
    return sum(heights) + _GAP * len(heights[1:]) * bool(is_spaced)


def _side_by_side(boxes: list[_Element], width: float, most: int) -> float:
    columns = min(most, len(boxes)) or 1
    heights = [_height(box, width / columns - 2 * _BOX) + 2 * _BOX for box in boxes]
    return sum(max(heights[first : first + columns]) for first in range(0, len(heights), columns))


def _is_block(child: _Element | str) -> bool:
    return isinstance(child, _Element) and (child.tag not in _INLINE or "illustration" in child.classes)


def _is_bold(element: _Element, inherited: bool) -> bool:
    is_marked = element.tag in _BOLD or bool(element.classes & _BOLD_CLASSES)
    return (inherited or is_marked) and "operator" not in element.classes


def _letters(children: list[_Element | str], is_bold: bool, keeps_lines: bool) -> Iterator[_Letter]:
    for child in children:
        if isinstance(child, str):
            yield from ((letter, is_bold) for letter in (child if keeps_lines else child.replace("\n", " ")))
        elif "unseen" not in child.classes:
            yield from [(_PICTURE_IN_TEXT, is_bold)] * (child.tag == "svg")
            yield from _letters(child.children, _is_bold(child, is_bold), keeps_lines)
            # What the style sheet adds: a margin, a frame, a colon or a comma.
            if child.classes & {"symbol", "chip"} or child.tag == "dt":
                yield ":", is_bold
            yield from [(" ", is_bold)] * (child.tag == "dt")
            yield from [("M", is_bold)] * bool(child.classes & {"id", "badge"})


def _lines(letters: list[_Letter], width: float) -> int:
    """Breaks at spaces, and inside a word that is longer than a line."""
    text = "".join(letter for letter, _ in letters)
    lines, used, space = 0, 0.0, 0.0
    for found in _WORDS.finditer(text):
        widths = [_width(*letter) for letter in letters[found.start() : found.end()]]
        if found[0] == "\n":
            lines, used = lines + 1, 0.0
        elif found[0][0] in " \t":
            space = widths[0]
        elif used and used + space + sum(widths) <= width:
            used += space + sum(widths)
        else:
            lines, used = lines + bool(used), 0.0
            for each in widths:
                lines, used = (lines + 1, each) if used and used + each > width else (lines, used + each)
    return lines + bool(used)


@cache
def _width(letter: str, is_bold: bool) -> float:
    if letter == _PICTURE_IN_TEXT:
        return _SIGN
    if letter in (known := letter_widths(is_bold)):
        return known[letter]
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0.0
    return 1.05 if unicodedata.category(letter).startswith("L") else _UNKNOWN_LETTER


@cache
def letter_widths(is_bold: bool) -> dict[str, float]:
    """In ems. The file lists the letters of each font by their width, in thousandths of an em."""
    fonts = json.loads((Path(__file__).with_name("static") / "widths.json").read_bytes())
    groups = [*fonts["bold" if is_bold else "regular"].items(), *fonts["signs"].items()]
    return {letter: int(width) / 1000 for width, letters in groups for letter in letters}
