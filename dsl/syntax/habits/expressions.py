"""Numbers, comparisons and other values."""

import re
from fractions import Fraction

from dsl.syntax.habits.parts import (
    ARGUMENT,
    COMPARE,
    NAME,
    PLACE,
    RANGE,
    VALUE,
    Habit,
    compared,
    maybe,
    sure,
)

_WHOLE = "numbers are whole"
_CONDITIONAL = "the value comes first, then `if` and `else`"
_NO_BRACKETS = "what has no parameters is named without brackets"


def _scaled(value: str, factor: Fraction) -> str:
    times = f" * {factor.numerator}" if factor.numerator != 1 else ""
    return value + times + (f" / {factor.denominator}" if factor.denominator != 1 else "")


def _fraction(text: str) -> Fraction:
    return Fraction(text.rstrip("% ").replace(",", ".")) / (100 if text.endswith("%") else 1)


def _conditional(found: re.Match[str]) -> str:
    condition, then, otherwise = (found[part].strip() for part in ("if", "then", "else"))
    condition = compared(condition)
    written = f"{then} if {condition} else {otherwise}"
    is_alone = re.search(r"(^|[^<>=!]= ?|\(|^tell )$", found.string[: found.start()]) and re.match(
        r"$|\)", found.string[found.end() :]
    )
    return written if is_alone and " if " not in then + condition else f"({written})"


def _words(meant: str, *habits: str, why: str = "") -> Habit:
    return sure(rf"(?i)(?<=[\w)\]\"]) (?:{'|'.join(habits)}) (?=[-\w(\[\"])", f" {meant} ", why)


_DECIMAL = r"(?<![\w.])(?:\d*\.\d+(?![.\d])|\d+ ?%(?! ?[\w(]))"
NUMBERS = (
    sure(r"(?<![\w.])(\d+)\.00?\b", r"\1", _WHOLE),
    sure(r"(?<=chance\()(\d+) ?(?:%|percent)(?=\))", r"\1", "`chance` counts in hundredths"),
    maybe(
        r"(?<=chance\()0?\.\d+", lambda m: str(round(_fraction(m[0]) * 100)), "`chance` counts in hundredths"
    ),
    maybe(r"\bchance (\d+) ?%?", r"chance(\1)"),
    maybe(rf" ?\* ?({_DECIMAL}|\d+,\d\d?$)", lambda m: _scaled("", _fraction(m[1])), _WHOLE),
    maybe(rf" ?/ ?({_DECIMAL})", lambda m: _scaled("", 1 / (_fraction(m[1]) or Fraction(1))), _WHOLE),
    maybe(
        rf"({_DECIMAL}|\b\d+ ?%(?= of ))(?: ?\* ?| of )({VALUE})",
        lambda m: _scaled(m[2], _fraction(m[1])),
        _WHOLE,
    ),
    maybe(r"(?<![\w.(])(\d+) ?%(?=:|$| (?:and|or)\b)", r"chance(\1)", "that is yes so many times in 100"),
    sure(r"(?: % |(?<=[\w)\]])%)(?=[\w(])(?!of\b)", " mod ", "`mod` gives the remainder"),
    maybe(r"\b\d{1,3}(?:[, ]\d{3})+\b", lambda m: re.sub(r"\D", "", m[0]), "a number has only digits"),
    maybe(
        rf"({VALUE}) ?(?:\^|\*\*) ?([23])\b",
        lambda m: f"({' * '.join([m[1]] * int(m[2]))})",
        "there is no sign for a power",
    ),
    maybe(r"\b([1-4])[dD](\d+)\b", lambda m: " + ".join([f"random(1..{m[2]})"] * int(m[1])), "a die"),
    maybe(r"(?i)\broll (?:an? |the )?(?:1?d(\d+)|die|dice)\b", lambda m: f"random(1..{m[1] or 6})", "a die"),
    sure(r"(?<=[\w)\]]) x (?=[\w(])|(?<=\d)x(?=\d)|(?<=[\w)\]]) x(?=\d)", " * ", "`*` multiplies"),
    _words("*", "times", "multiplied by"),
    maybe(r"(?<=\d) (?:points? )?(?:per|for each|for every) ", " * "),
    _words("/", "divided by"),
    _words("+", "plus"),
    _words("-", "minus"),
    _words("mod", "modulo"),
    maybe(rf"\bhalf (?:of )?({VALUE})", r"\1 / 2"),
    maybe(rf"\b(?:twice|double) ({VALUE})", r"2 * \1"),
)

_IS = "(?:is |are )?"
COMPARISONS = (
    _words(
        ">=", f"{_IS}(?:at least|(?:greater|more|bigger) (?:than )?or equal(?: to)?|not? (?:less|fewer) than)"
    ),
    _words(
        "<=", f"{_IS}(?:at most|(?:less|fewer|smaller) (?:than )?or equal(?: to)?|not? (?:more|greater) than)"
    ),
    _words(">", f"{_IS}(?:(?:greater|more|bigger|higher|larger) than|above|exceeds|(?<=is )over)"),
    _words("<", f"{_IS}(?:(?:less|fewer|smaller|lower) than|below|under)"),
    sure(rf"(?:is|==?) ({VALUE}) or (?:more|higher|greater)\b", r">= \1"),
    sure(rf"(?:is|==?) ({VALUE}) or (?:less|fewer|lower)\b", r"<= \1"),
    maybe(r"(?:is|==?) (\d+)\+(?=:|$| [a-z])", r">= \1"),
    maybe(rf"(?:is )?between ({VALUE}) and ({VALUE})", r"in \1..\2", RANGE),
    maybe(rf"({VALUE}) is (not )?empty\b", lambda m: f"count({m[1]}) {'>' if m[2] else '=='} 0"),
    maybe(rf"({VALUE}) is (even|odd)\b", lambda m: f"{m[1]} mod 2 == {int(m[2] == 'odd')}"),
    sure(r"\bis ((?:not )?in\b|[<>]=?)", r"\1"),
    _words("!=", "(?:is |does )?not equals?(?: to)?", "is not", "isn['’]?t", "doesn['’]?t equal", "not ==?"),
    _words("==", f"{_IS}equals?(?: to)?", "is(?! (?:not|an?|at|more|less|greater) )", why=COMPARE),
    maybe(rf"({VALUE}) (?:contains|includes|has) ({VALUE})", r"\2 in \1"),
    maybe(rf"({PLACE})\.(?:contains|includes|has)\(({ARGUMENT})\)", r"\2 in \1"),
    maybe(rf"({VALUE} [<>]=? ({VALUE})) ([<>]=?) ", r"\1 and \2 \3 ", "compare two values at a time"),
    maybe(
        rf"(({VALUE}) (?:[<>]=?|[=!]=) {VALUE} (?:and|or)) (?=[<>]|[=!]=)",
        r"\1 \2 ",
        "name the value in each comparison",
    ),
)

EXPRESSIONS = (
    sure(
        rf"\b(?i:if)\((?P<if>{ARGUMENT})[,;](?P<then>{ARGUMENT})[,;](?P<else>{ARGUMENT})\)",
        _conditional,
        _CONDITIONAL,
    ),
    maybe(
        r"(?:(?<=[^<>=!]= )|(?<=^tell )|^(?!.*(?:[^<>=!]= |tell )))(?P<if>[^?]+?) \? (?P<then>[^:]+):"
        r"(?P<else>.+)",
        _conditional,
        _CONDITIONAL,
    ),
    maybe(
        rf"(?<=\()(?P<if>{ARGUMENT.removesuffix('+')}?) \? (?P<then>[^:]+):(?P<else>{ARGUMENT})",
        _conditional,
        _CONDITIONAL,
    ),
    sure(
        r"(?<=[= (])if (?P<if>.+?)(?: then|:) (?P<then>.+?) (?:else|otherwise):? (?P<else>[^()]+)(?=\)|$)",
        _conditional,
        _CONDITIONAL,
    ),
    sure(r"(?i)\b(and|or)(\([^()]*[,;][^()]*\))", lambda m: re.sub(r" ?[,;] ?", f" {m[1].lower()} ", m[2])),
    sure(rf"\bmod\(({VALUE}), ?({VALUE})\)", r"(\1 mod \2)"),
    sure(r"(?<==) ?=(?=[A-Z]+\()| =(?<== =)(?=\w)", " ", "a formula needs no `=` of its own"),
    maybe(r";(?=[^()]*\))", ",", "commas stand between arguments"),
    sure(rf"\b(?:random\.randint|randint)\(({ARGUMENT}), ?({ARGUMENT})\)", r"random(\1..\2)"),
    sure(r"\brandom\.choice\(", "random("),
    maybe(
        r"\b(?:Math\.random|random\.random|(?i:rand))\(\) ?< ?(0?\.\d+)",
        lambda m: f"chance({round(_fraction(m[1]) * 100)})",
    ),
    maybe(r"\b(?:Math\.random|random\.random|(?i:rand|random|roll\w*))\(\)", "random(1..6)", "that is a die"),
    sure(r"\b[Mm]ath\.(?=(?:min|max|abs)\()", ""),
    maybe(rf"\b[Mm]ath\.ceil\(({VALUE}) ?/ ?({VALUE})\)", r"divide_up(\1, \2)"),
    maybe(r"\b[Mm]ath\.(?:floor|round|trunc)(?=\()", "", "`/` rounds down"),
    maybe(rf"({PLACE})\.(?:length|size|count|len)\(\)", r"count(\1)"),
    maybe(rf"(?:\bthe )?\b(?:number|count|size|length) of (?:cards in )?({VALUE})", r"count(\1)"),
    sure(rf"(?<=\w)\(({ARGUMENT} for \w+ in {ARGUMENT})\)", r"([\1])", "a list stands in square brackets"),
    maybe(
        rf"(?<=[(,])( ?{NAME}) ?= ?(?!=)(?=[^()]*\))(?![^()]*\).*:$)",
        r"\1: ",
        "an argument is named with `:`",
    ),
    sure(r"\{([\w.]+)\}", r"\1", "braces belong inside a text"),
    maybe(r"(?<=[= ])[({]([^(){}:]*,[^(){}:]*)[)}]", r"[\1]", "a list stands in square brackets"),
    maybe(
        rf"(^from | in |(?<![=<>!])= )({VALUE}(?:, ?{VALUE})+)(?=:?$)",
        r"\1[\2]",
        "a list stands in square brackets",
    ),
    sure(r"(?<=[\w)\]]) (?:to|through|thru) (?=\d)|(?<=\d) (?:to|through|thru) (?=[\w(])", "..", RANGE),
    maybe(rf"({NAME})['’]s ({NAME})", r"\1.\2"),
    maybe(r"(?<=\w)(?:->|::)(?=\w)|\b(?:self|this)\.", lambda m: "" if m[0][0].isalpha() else "."),
    sure(r"(?<=\w) ?\(\)", "", _NO_BRACKETS),
)
