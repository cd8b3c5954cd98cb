"""Keeps words and numbers in their order where a page mixes left-to-right with right-to-left.

This is done on HTML alone, with `<bdi>`, so nothing of it can reach a save or the terminal.
"""

import re
from html import unescape

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_WORD = re.compile(r"[^\W\d_]+")
_SIGNED = re.compile(r"(?<![\w)])[-+\u2212]\d+")
# The pages' own HTML, in which every `<` and `>` of a text or an attribute is escaped.
_TOKEN = re.compile(
    r"<!--.*?-->|<(style|script|title|svg)\b.*?</\1>|<(?P<end>/?)(?P<tag>\w*)[^>]*>|(?P<text>[^<]+)",
    re.DOTALL,
)
_DIRECTION = re.compile(r'\sdir="(\w+)"')


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def direction_of(text: str) -> str | None:
    """That of most of its words, since the first may be a foreign name. None if it has no words."""
    votes = [has_right_to_left(word) for word in _WORD.findall(text)]
    if not votes:
        return None
    return "rtl" if 2 * sum(votes) + votes[0] > len(votes) else "ltr"


def isolated(html: str) -> str:
    """Sets apart each text that runs against its surroundings, and each number with a sign."""
    if 'dir="rtl"' not in html and not has_right_to_left(html):
        return html
    inside = [("", "ltr", False)]  # each open element, its direction, and whether it is set apart as a whole

    def visit(token: re.Match[str]) -> str:
        tag, direction, is_whole = inside[-1]
        if text := token["text"]:
            return _text(text, direction, is_whole)
        if token["end"]:
            while inside[1:] and inside.pop()[0] != token["tag"]:  # past any `<input>`, which has no end
                pass
        elif tag := token["tag"]:
            own = _DIRECTION.search(token[0]) if tag != "input" else None
            direction = own[1] if own else direction
            inside.append((tag, direction, is_whole or tag == "bdi" or direction == "auto"))
        return token[0]

    return _TOKEN.sub(visit, html)


def _text(text: str, around: str, is_whole: bool) -> str:
    words = text.strip()
    direction = around if is_whole or not words else direction_of(unescape(words)) or around
    html = words if direction == "ltr" else _SIGNED.sub(r'<bdi dir="ltr">\g<0></bdi>', words)
    return text.replace(words, html if direction == around else f'<bdi dir="{direction}">{html}</bdi>', 1)
