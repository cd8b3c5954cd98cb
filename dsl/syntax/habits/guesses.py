"""Repairs that would make almost any line parse. They come last, and no other follows one."""

import re

from dsl.syntax.habits.parts import (
    BRACKETS,
    COMPARE,
    FREE,
    IN_QUOTES,
    NAME,
    ONE_WORD,
    PLAIN,
    START,
    TEXT,
    joined,
    maybe,
    quoted,
)
from dsl.text.wording import near_match
from grammar import keywords


def _respelt(found: re.Match[str]) -> str:
    """Two letters that changed places count as near, even in a short word."""
    turned = (word for word in sorted(keywords.ALL) if sorted(word) == sorted(found[0]))
    return next(turned, None) or near_match(found[0], sorted(keywords.ALL)) or found[0]


_PROSE = rf"^{PLAIN}(?:,? [\w{{}}'’-]+){{2,}}[.!?]?$"
TOLD = maybe(
    _PROSE, lambda m: f"tell {quoted(m[0])}", "or start the line with `#`, if it is a note to yourself"
)

GUESSES = (
    maybe(r"(?<=[\w)\]\"])[:?!]$|\?(?=:)", "", "that sign does not belong"),
    maybe(r"(?<![-+<>=!])=(?![=<>])", "==", COMPARE),
    maybe(r"(?<![=<>!])==", "=", "one `=` gives a value"),
    maybe(rf"\b{PLAIN}\b(?=[ :]|$)(?! [-+]?= )", _respelt),
    maybe(
        rf"{START}({PLAIN}(?:\.\w+|{BRACKETS})*(?: (?:or else|and also|and if so) .*)?)$",
        r"do \1",
        "to run an action, put `do` first",
    ),
    maybe(rf"{START}({TEXT})$", r"tell \1"),
    maybe(rf"^({PLAIN}(?:\(.*\))?(?: {TEXT})?:)$", r"action \1"),
    maybe(
        r"^(tell|wait|fail|help|automa|ask|heading|require .* else) (?!.*\")(.+)",
        lambda m: f"{m[1]} {quoted(m[2])}",
        IN_QUOTES,
    ),
    maybe(r"^(phase|test) (?!.*\")(.+?):?$", lambda m: f"{m[1]} {quoted(m[2])}:", IN_QUOTES),
    maybe(rf"^(question {NAME}(?:\(.*\))?) ([^\"]+)(?=: )", r'\1 "\2"', IN_QUOTES),
    maybe(
        r'^((?:tell|wait|help|require .* else) )"(.*".*)"$',
        lambda m: m[1] + quoted(m[2]),
        'a quote inside a text is written `\\"`',
    ),
    maybe(
        rf"(^|(?<=[ (\[.]))({PLAIN}(?:[ -]{FREE})+?)(?=$|[:(),.\]]| [-+*/<>=!\"]| "
        rf"(?:and|or|else|in|on|onto)\b)",
        joined,
        ONE_WORD,
    ),
    maybe(rf"^((?:do|given|answer|shuffle) )({NAME}(?:[ -]{FREE})+)", joined, ONE_WORD),
    maybe(
        rf"(?<=[\w\")\]])(?<!\bin)(?<!\bof) (?=(?:\d|\"|{PLAIN}).*[)\]])", ", ", "commas stand between items"
    ),
    maybe(
        rf"\b(\d+) ?({PLAIN}|\()",
        lambda m: f"{m[1]} * {m[2]}" if " " not in m[0] else m[1],
        "a number stands alone, and `*` multiplies",
    ),
    maybe(
        r"^(if .+?|else) (?=(?:tell|do|wait|done|fail|end|break)\b|\w+ [-+]?= )",
        r"\1: ",
        "a `:` follows the condition",
    ),
    TOLD,
    maybe(rf"(?=[A-Z]){_PROSE}", r"# \g<0>", "a note to yourself starts with `#`"),
)
