"""Puts pictures and formatted texts into a page.

A picture goes into the page itself, as data, so the exported app needs no server for it. It is always drawn
as an image, for which a browser runs no script and fetches nothing.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from itertools import count, groupby

from markupsafe import Markup, escape

from automa.presentation.direction import direction_of, has_right_to_left
from automa.presentation.markup import Block, Run, blocks
from automa.presentation.text_colour import layers
from dsl.files.pictures import Picture
from dsl.model.ruleset import Look
from dsl.text import i18n
from interpreter.runtime.values import Words

_NOTHING = Markup()
_APART = Markup('<bdi dir="{}">{}</bdi>')


class Gallery:
    """The pictures of one page. A small one may stand in many places, so it is written only once."""

    def __init__(
        self, looks: Mapping[str, Look] | None = None, find: Callable[[str], Picture | None] = lambda _: None
    ) -> None:
        self._looks, self._find = looks or {}, cache(find)
        self._used: dict[tuple[str, bool], int] = {}
        self._masks = count()

    def illustration(self, file: str | None, words: Words) -> Markup | None:
        """None if the picture is gone."""
        if not (picture := self._find(file) if file else None):
            return None
        image = Markup('<img class="illustration" src="{}" alt="{}">')
        if not (split := layers(picture)):
            return image.format(_address(picture), words)
        return Markup('<div class="layers">{}<svg aria-hidden="true">{}</svg></div>').format(
            image.format(_address(split.rest), words), self._in_text_colour(split.mask, "100%")
        )

    def _in_text_colour(self, mask: Picture, size: str) -> Markup:
        return Markup(
            '<mask id="mask-{0}"><image width="{1}" height="{1}" href="{2}"/></mask>'
            '<rect width="{1}" height="{1}" fill="currentColor" mask="url(#mask-{0})"/>'
        ).format(next(self._masks), size, _address(mask))

    def reference(self, file: str | None, is_large: bool = False) -> str | None:
        """For a `<use>`, in a box of 1 by 1, or in any if it `is_large`. None if the picture is gone."""
        if not file or not self._find(file):
            return None
        return f"#picture-{self._used.setdefault((file, is_large), len(self._used))}"

    def symbol(self, file: str | None, sign: str | None = None) -> Markup:
        """To stand beside the words that it means."""
        if reference := self.reference(file):
            return Markup(
                '<svg class="symbol" viewBox="0 0 1 1" aria-hidden="true"><use href="{}"/></svg>'
            ).format(reference)
        return Markup('<span class="symbol" aria-hidden="true">{}</span>').format(sign) if sign else _NOTHING

    def definitions(self) -> Markup:
        """For the end of the page."""
        images = _NOTHING.join(self._definition(number, *used) for used, number in self._used.items())
        return images and Markup('<svg class="unseen" aria-hidden="true"><defs>{}</defs></svg>').format(
            images
        )

    def _definition(self, number: int, file: str, is_large: bool) -> Markup:
        picture = self._find(file)
        assert picture
        split = None if is_large else layers(picture)
        return Markup('<g id="picture-{0}"><image width="{1}" height="{1}" href="{2}"/>{3}</g>').format(
            number,
            "100%" if is_large else "1",
            _address(split.rest if split else picture),
            self._in_text_colour(split.mask, "1") if split else "",
        )

    def inline(self, runs: list[Run]) -> Markup:
        """Where directions may mix, the text keeps its own as a whole, and so does each of its values."""
        language, words = i18n.current(), "".join(run.words for run in runs)
        if "rtl" not in (language.chosen.direction, language.rules.direction) and not has_right_to_left(
            words
        ):
            return self._stressed(runs)
        own = " ".join(run.words for run in runs if run.value is None)
        direction = direction_of(own) or direction_of(words) or "ltr"
        found = []
        for value, group in groupby(runs, lambda run: run.value):
            parts = list(group)
            words, html = "".join(run.words for run in parts), self._stressed(parts)
            inner = direction_of(words) or ("ltr" if words.startswith("-") else direction)
            found.append(html if value is None or inner == direction else _APART.format(inner, html))
        return _APART.format(direction, _NOTHING.join(found)) if found else _NOTHING

    def _stressed(self, runs: Iterable[Run]) -> Markup:
        found = []
        for is_stressed, group in groupby(runs, lambda run: run.is_stressed):
            html = _NOTHING.join(map(self._run, group))
            found.append(Markup("<strong>{}</strong>").format(html) if is_stressed else html)
        return _NOTHING.join(found)

    def _run(self, run: Run) -> Markup:
        if reference := self.reference(run.file):
            sign = '<svg class="sign" viewBox="0 0 1 1" role="img" aria-label="{}"><use href="{}"/></svg>'
            return Markup(sign).format(run.words, reference)
        look = self._looks.get(run.member or "")
        if symbol := look and self.symbol(look.picture):
            return Markup('<span class="member">{}</span>{}').format(symbol, run.words)
        return escape(run.words)


current: ContextVar[Gallery] = ContextVar("gallery")


def _address(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{b64encode(picture.content).decode()}"


def rich(words: Words) -> Markup:
    if type(words) is str:
        return escape(words)
    lead, *items = blocks(words)
    lists = (_list(list(group)) for _, group in groupby(items, lambda item: item.marker[-1]))
    return current.get().inline(lead.runs) + _NOTHING.join(lists)


def _list(items: list[Block]) -> Markup:
    if items[0].marker == "check":
        whole, each = (
            '<ul class="checklist">{}</ul>',
            '<li><label><input type="checkbox"><span>{1}</span></label></li>',
        )
    elif items[0].marker == "-":
        whole, each = '<ul class="list">{}</ul>', "<li>{1}</li>"
    else:
        whole, each = '<ol class="list">{}</ol>', '<li value="{0}">{1}</li>'
    inline = current.get().inline
    return Markup(whole).format(
        _NOTHING.join(Markup(each).format(item.marker[:-1], inline(item.runs)) for item in items)
    )
