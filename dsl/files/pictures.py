"""Reads a ruleset's pictures. They are no part of a save, and a game goes on without them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from dsl import limits
from dsl.diagnostics import Diagnostic, RulesError, fault
from dsl.files.bundle import Bundle
from dsl.model.ruleset import Model
from dsl.source import Span, whole_file

ICON = "icon.png"  # the app's, if a ruleset's folder has it

_STARTS = {"image/png": rb"\x89PNG\r\n", "image/jpeg": rb"\xff\xd8\xff", "image/webp": rb"(?s)RIFF....WEBP"}
_SVG = "{http://www.w3.org/2000/svg}"
# Browsers act on these namespaces only. Drawing programs keep their settings in others.
_ACTIVE = (_SVG, "{http://www.w3.org/1999/xhtml}", "{http://www.w3.org/1998/Math/MathML}")
_XLINK = "{http://www.w3.org/1999/xlink}"
_HANDLER = re.compile("on[a-z]+", re.IGNORECASE)
_ONLY_WORDS = re.compile(r"\{.*|id|class|content|title|alt|(?:data|aria)-.*")
_FETCHES = re.compile(r"""@import|url\(\s*+["']?+(?!#|data:)""", re.IGNORECASE)


class Picture(NamedTuple):
    media_type: str
    content: bytes


def read(bundle: Bundle, name: str, span: Span) -> Picture:
    """Raises RulesError at `span`."""
    picture = recognised(bundle.files.read(name, span))
    if len(picture.content) > limits.PICTURE_BYTES:
        message = f"`{name}` is larger than {limits.PICTURE_BYTES // 1000} kB"
        raise fault("limit", message, span, "scale it down: 800 pixels are wide enough for a card")
    if picture.media_type not in _STARTS and (objection := _objection_to_svg(picture.content)):
        raise fault("unreadable-file", f"`{name}` {objection[0]}", span, objection[1])
    return picture


def recognised(content: bytes) -> Picture:
    kinds = (media_type for media_type, start in _STARTS.items() if re.match(start, content))
    return Picture(next(kinds, "image/svg+xml"), content)


def find(bundle: Bundle, name: str) -> Picture | None:
    with suppress(RulesError):
        return read(bundle, name, whole_file(name))
    return None


def faults(bundle: Bundle, model: Model) -> Iterator[Diagnostic]:
    size = 0
    for name, span in model.pictures.items():
        try:
            size += len(read(bundle, name, span).content)
        except RulesError as error:
            yield from error.diagnostics
        if size > limits.ALL_PICTURES_BYTES:
            message = f"with `{name}`, the pictures take more than {limits.ALL_PICTURES_BYTES // 10**6} MB"
            yield Diagnostic("limit", message, span, "scale them down")
            return


@lru_cache(maxsize=64)
def _objection_to_svg(content: bytes) -> tuple[str, str] | None:
    """Browsers run and fetch nothing for an SVG that is shown as an image. This tells its author so."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        hint = f"as an SVG, it has a fault: {error}" if b"<svg" in content else "save it as one of those"
        return "is not an SVG, PNG, JPEG or WebP picture", hint
    if root.tag != f"{_SVG}svg":
        return "is not an SVG that browsers draw", f'it must begin with <svg xmlns="{_SVG[1:-1]}"'
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        given = element.items() if element.tag.startswith(_ACTIVE) else ()
        named = ((name.removeprefix(_XLINK), value.strip()) for name, value in given)
        attributes = [(name, value) for name, value in named if not _ONLY_WORDS.fullmatch(name)]
        if tag == "script" or any(_HANDLER.fullmatch(name) for name, _ in attributes):
            return "holds a script", "save it as a plain SVG"
        styles = [*(value for _, value in attributes), (element.text or "") * (tag == "style")]
        links = (value for name, value in attributes if value and name in ("href", "src"))
        if any(map(_FETCHES.search, styles)) or not all(link.startswith(("#", "data:")) for link in links):
            return "refers to another file or to a web address", "embed what it needs, or remove the link"
    return None
