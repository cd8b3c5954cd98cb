"""Lets the parts of an SVG that are in `currentColor` take the colour of the text around them.

An image cannot see the page's colours, and an SVG that was written into the page could run scripts. So the
picture is drawn without those parts, and the page paints them through a mask. Both are still only images.
"""

import re
from typing import NamedTuple

from dsl.files.pictures import Picture

_CURRENT = re.compile(rb"currentcolor", re.IGNORECASE)
_OWN_COLOUR = re.compile(rb"""(?<![\w-])color\s*[:=]\s*+["']?+(?!currentcolor|inherit)""", re.IGNORECASE)
_FIXED_PAINT = re.compile(
    rb"""(?P<mask><mask\b)|(?P<end></mask)|(?P<name>(?<![\w-])(?:fill|stroke|stop-color|flood-color)\s*[:=]\s*+["']?+)"""
    rb"""(?!none|currentcolor|inherit|transparent|url)[^;"'}<]+""",
    re.IGNORECASE,
)


class Layers(NamedTuple):
    rest: Picture
    mask: Picture  # white where the text's colour shows


def layers(picture: Picture) -> Layers | None:
    """None if it has no such parts, or itself says what `currentColor` is."""
    content = picture.content
    if picture.media_type != "image/svg+xml" or not _CURRENT.search(content) or _OWN_COLOUR.search(content):
        return None
    is_in_a_mask = False  # of its own, whose colours say what is hidden

    def blackened(found: re.Match[bytes]) -> bytes:
        nonlocal is_in_a_mask
        if not found["name"]:
            is_in_a_mask = bool(found["mask"])
        return found["name"] + b"#000" if found["name"] and not is_in_a_mask else found[0]

    return Layers(
        picture._replace(content=_CURRENT.sub(b"transparent", content)),
        picture._replace(content=_CURRENT.sub(b"#fff", _FIXED_PAINT.sub(blackened, content))),
    )
