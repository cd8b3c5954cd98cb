"""Small pieces that messages are made of."""

import re
from collections.abc import Iterable
from itertools import islice

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_CANDIDATES = 2000  # each is compared with every misspelt word


def printable(text: str) -> str:
    """The text without the control characters that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def listed(items: Iterable[object], last: str = "or", most: int = 15) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(items: Iterable[object], last: str = "or") -> str:
    return listed((f"`{item}`" for item in items), last)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun.lstrip("`")[:1].lower() in "aeiou" else f"a {noun}"


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def spaced(name: object) -> str:
    return str(name).replace("_", " ")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    first = len(words) - len(words.lstrip("¿¡"))
    return words[: first + 1].upper() + words[first + 1 :]


FIRST_COPY = " (copy 1)"  # where a bare id would mean any copy


def copy_name(id: object, number: int) -> str:
    """Where the copies of a card must be told apart."""
    return f"{id} (copy {number})" if number > 1 else str(id)


def folded(text: str) -> str:
    """A name as people type it, made comparable: letter case, spaces and hyphens do not count."""
    return re.sub(r"[\s_-]+", "_", text.strip()).replace("’", "'").casefold()


def near_match(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in islice(known, _MOST_CANDIDATES) if name != word}
    matches = get_close_matches(word.casefold()[:80], by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    match = near_match(word, known)
    return f"did you mean `{match}`?" if match else None
