"""Quotes, comments and signs from word processors and other languages."""

import re

from dsl.syntax.habits.parts import (
    COMPARE,
    FREE,
    IN_QUOTES,
    NAME,
    NO_END,
    RANGE,
    START,
    TEXT,
    VALUE,
    maybe,
    one_text,
    quoted,
    sure,
)

_COMMENT = "a comment starts with `#`"


def _at_least(found: re.Match[str]) -> str:
    is_a_function = (
        re.search(r"\b(\w+)\)? ?=>.*\b\1\b", found.string) and "(" in found.string[: found.start()]
    )
    return found[0] if is_a_function else ">="


# These see the line as it is, since its texts cannot be told from the rest yet.
CURLY = sure("[“”„‟″]", '"', IN_QUOTES)

QUOTES = (
    sure(r"^(?://+|/\*+|<!--|--+(?= ))\s*(.*?)\s*(?:\*/|-->)?$", r"# \1", _COMMENT),
    sure(rf"(?<!:)// *({NAME}['’]?\w*,? {FREE}.*)", r"# \1", _COMMENT),
    sure(r"^[-=*_~/]{3,}.*", r"# \g<0>", _COMMENT),
    maybe(r"^(?:'|;+|%|(?i:rem\b|note:|comment:?|todo:?)) *([^']*)$", r"# \1", _COMMENT),
    sure(r"^(?:'''|\"\"(?=\"))\"?(.*?)(?:'''|\"\"\")$", r"# \1", _COMMENT),
    sure(r"(?:''|\"\"(?=\"))['\"]?([^\"]+?)(?:'''?|\"\"\")", r'"\1"', IN_QUOTES),
    sure(r"[“„«] ?(.*?) ?[”“»]", lambda m: quoted(m[1]), IN_QUOTES),
    sure(r"`([^`]*)`", lambda m: quoted(m[1].replace("${", "{")), IN_QUOTES),
    sure(r"(?<!\w)f?['‘’‚´](.*?)['’‘´](?!\w)", lambda m: '"' + m[1].replace('"', '\\"') + '"', IN_QUOTES),
)
UNPAIRED = (
    maybe(r"(?<!\S)['‘]([^\"]*)\"|\"([^\"]*)['’](?=\W*$)", r'"\1\2"', IN_QUOTES),
    maybe(r'^(\w+ )([^"]+)"(:?)$', r'\1"\2"\3', "a text needs a quote at each end"),
    maybe(r'(?<= )(?<=else )([^"]+)"$', r'"\1"', "a text needs a quote at each end"),
    maybe(r'(?<!\S)"([^"]*?)( = .*|: [^"]*|:|\)|)$', r'"\1"\2', "a text needs a quote at each end"),
    maybe(r'(?<!\S)"([^"]*)$', r'"\1"', "a text needs a quote at each end"),
    maybe(rf'({TEXT})"', r"\1", "one quote ends a text"),
)

SIGNS = (
    maybe(r"(?<=\d)[–—](?=\d)", "..", RANGE),
    sure(r"(?<!\d)[–—]|[–—](?!\d)|[−‐‑]", "-", "a plain minus sign"),
    sure("≥", ">="),
    sure("≤", "<="),
    sure(r"≠|<>|!==|=/=|~=|(?<![=<>])=!", "!=", "`!=` means “is not”"),
    sure("[×✕·∗]", "*"),
    sure("÷", "/"),
    sure("[！-～]", lambda m: chr(ord(m[0]) - 0xFEE0), "the plain sign"),
    sure(r"^[•◦▪‣·*] *(?=\")", "- ", "start an item with `- ` or `1. `"),
    sure(r"^(\d+)\)? (?=\")", r"\1. ", "start an item with `- ` or `1. `"),
    sure(r" ?(?:…|\.\.\.) ?(?=[\w(])", "..", RANGE),
    sure(r"= ?>(?!=)|> =", _at_least, "`>=` means “at least”"),
    sure(r"= ?<(?!=)|< =", "<=", "`<=` means “at most”"),
    sure(r"===|= =", "==", COMPARE),
    sure(r"([-+!]) =", r"\1="),
    sure(r" ?&& ?", " and "),
    sure(r" ?\|\| ?", " or "),
    maybe(
        rf"{START}((?:tell|wait|phase) |.* else |.*[^=]= )({VALUE}(?: ?& ?{VALUE})+)",
        one_text,
        "braces put a value into a text",
    ),
    maybe(r" ?& ?", " and "),
    maybe(r"(?<=.) \| ", " or "),
    sure(rf"! ?({VALUE})(?! ?[-+*/<>=!])", r"not \1"),
    sure(r"\s*;+$", "", "a line needs no `;`"),
    sure(r"(?<=[\w)\]\"])[.,]$|(?<=:):$", "", "no sign follows at the end of the line"),
    sure(r"^(?!\|).*\|.*", r"| \g<0>", "a row starts with `|`"),
    maybe(
        r"^[^|]*[,;\t][^|]*$",
        lambda m: "| " + re.sub(r" *[,;\t] *", " | ", m[0]) + " |",
        "cells stand between `|` signs",
    ),
    sure(r"(?:^|(?<=[(,] )|(?<=\())\+(?=\d+\b)", "", "a number needs no `+`"),
    sure(rf"\bf({TEXT})", r"\1", "every text may hold values in braces"),
    sure(r"/\* ?(.*?) ?\*/$", r"# \1", _COMMENT),
    maybe(r"//(?= ?[\d(])", "/", "`/` rounds down"),
    maybe(r"(?://|(?<= )--(?= )) ?(.*)", r"# \1", f"{_COMMENT}, and `/` divides"),
    sure(
        r"^\}? ?(.*?) ?\{$",
        lambda m: m[1] and m[1].rstrip(":") + ":",
        "a block is indented under a `:`, without braces",
    ),
    sure(r"^[})]*\};?$", "", "a block is what is indented, without braces"),
    sure(r"(?i)^(?:end ?_?(?:if|for|while|action|phase|repeat|match|test|loop)|fi|wend)$", "", NO_END),
    maybe(r"^((?:if|else|for|while|repeat)\b.*?) ?\{ ?(.*?);? ?\}$", r"\1: \2", "no braces"),
    maybe(r"(?<![\w\"])[$@](?=\w)|(?<=\d)[$€£]|[€£](?=\d)", "", "a name or a number has no sign"),
)
