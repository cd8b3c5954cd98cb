"""Hints for common syntax errors, most of them habits from other languages."""

import re
from collections.abc import Sequence

from lark import Token

from grammar import keywords

_BREAK_IN_BRACKETS = "a line may break only inside brackets: put ( and ) around the whole expression"
_CHAIN = f"(?:{'|'.join(sorted(keywords.CHAINS))})"
_DECLARES = "|".join(sorted(keywords.MEMBERS - {"var", "graph"} | {"module"}))
_SCREENS = 'at the left margin, write `face card of Order:`, `panel "Ship":`, `glance:` or `page "Battles":`'
_TYPES = "number|text|yes_no|list|optional"

# Matched against the line's tokens with single spaces between them, and ▸ before the one that does not fit.
_HINTS = (
    (r"^▸(before|after|replace) ", "a hook stands inside a `module` block"),
    (r"^▸let ", "outside a block, write `var` for state or `define` for a value that is worked out"),
    (r"▸/ /|/ ▸/|^▸/ \*|^▸- -", "a comment starts with `#`"),
    (r"^var ▸\w+ [=:]", "inside a block, write `let`; a `var` is declared at the left margin"),
    (rf'^({_DECLARES}|once) ▸\w|^test ▸"|^when ▸\w', "a declaration starts at the left margin"),
    (
        r"(^|: )(end|end_game|stop|quit|exit) ▸($|the |game$)",
        "`end game` stops the game; a block needs no `end`",
    ),
    (r"^do .*\bend ▸game\b", "`end game` is a line of its own, without `do`: `if not do build: end game`"),
    (r'^(game|ending) ▸"…"', 'this block has no label; for a heading, put `phase "Scoring":` inside it'),
    (r"^▸?(end|ending) ▸?:", "`ending:` stands at the left margin, after `game:`"),
    (r'^define \w+ "…" ▸\(', 'the label comes after the parameters: `define worth(n: number) "Worth" = …`'),
    (r'[(,] \w+ : [^(),]*▸"…"', 'the label comes before the type: `lost "How many?": number`'),
    (
        r"(^|: )(show ▸?move|move ▸?(\w+ )?▸?from)\b",
        "to draw a move on a map, write `show move from a to b on my_graph`",
    ),
    (r'^▸?(face|panel|page|glance) ▸?(:|"…"|\w+ (of|"…"))', _SCREENS),
    (r"^face ▸?\w+ ▸?(:|\w)", _SCREENS),
    (r"^(panel|page) ▸\w", _SCREENS),
    (
        r'^picture ▸?[\w"]',
        'write `picture coin "coins" from "coin.svg"`, or as a line `picture "Words" from "a.png"`',
    ),
    (r'^row ▸?("…"|of |\w+ (in|from) )', 'write `row "Space {space}" of space from 1..5:`'),
    (r"^▸color ", "write `colour`"),
    (r'^▸\* "…"|^\d+ ▸(\) )?"…"', "start an item with `- ` or `1. `"),
    (r'^checklist (▸"…"|"…" ▸)', 'end the line with `:`, and indent each item under it: `- "Take 2 coins."`'),
    (
        r'^enum \w+ : (.* , )?(▸"…"|\w+ ▸[:=] "…")',
        'a member is a name and then its label: `easy "Gentle", hard`',
    ),
    (r"^(\w+ )?(option|question) .*▸from\b", "`from` stands on an indented line of its own, under this one"),
    (r"^from [^\[(]*▸,", "a list stands in square brackets: `from [1, 2, 3]`"),
    (r"^return ▸", "`done` ends an action, and a `define` gives a value"),
    (r"^(elif|elsif|elseif) ▸", "write `else if`"),
    (r"^(before|after|replace) \w+ ▸\(", "leave out the brackets: a hook sees the parameters by their names"),
    (r'^question .*" ▸$', "end it with the type of the answer, as in `: yes_no` or `: number within 0..4`"),
    (r"^question \w+( \(.*\))? ▸:", 'the text comes before the type: `question ready "Ready?": yes_no`'),
    (rf"^({_DECLARES}|var|let) \w+ ▸- \w", "join the words of a name with `_`, as in `my_coins`"),
    (rf"^({_DECLARES}|var|let) ▸\d+ \w", "a name cannot start with a digit"),
    (r"^\w+ ▸[*/] =", "only `+=` and `-=` exist: write `x = x * 2`"),
    (r"^(tell|wait) \w+ ▸\w|^(phase|fail|test|automa) ▸\w", "a text stands between double quotes"),
    (r"^(- )?\w+ : \w+ ▸\w+( \w|$)", "a text stands between double quotes"),
    (
        rf'^({_DECLARES}|var|let) \w+ ▸(?!({_TYPES})\b)[a-z]\w*( \w+)? ([=:"(\[]|of\b)',
        "join the words of a name with `_`, as in `my_coins`",
    ),
    (r"^\w+( \. \w+| \[ [^\]]* \])+ ▸$", "to run an action, put `do` first; to set a value, add `= …`"),
    (r"[\w)\]] ▸x( [\w(]|\d)", "to multiply, write `*`"),
    (r"\d ▸to [\w(]|\w ▸to \d", "write a range with two full stops: `1..4`"),
    (r"^do .*▸if\b", "put the choice in brackets: `do (a if condition else b)`"),
    (r"^do .*▸(and|or|then)\b", "actions are joined by `or else`, `and also` or `and if so`"),
    (rf"{_CHAIN} ▸do\b", "one `do` runs the whole chain: `do a or else b`"),
    (rf"^▸(and|or|\+) |( and| or| \+|{_CHAIN}) ▸$", _BREAK_IN_BRACKETS),
    (r"\( [^\[]*▸for ", "a list stands in square brackets: `sum([x for x in xs])`"),
    (
        r" for .*▸(sort|order|ordered|by)\b|sorted ▸",
        "to sort, end with `sorted by`: `[c for c in deck sorted by c.cost]`",
    ),
    (
        r"^[^\[]*▸sorted by\b",
        "`sorted by` ends a `for` line, or a list in square brackets: `[c for c in deck sorted by c.cost]`",
    ),
    (
        r"sorted by [^\[(]*▸,",
        "put several keys in round brackets: `sorted by (cost, -size)`",
    ),
    (r"sorted by .*▸(if|for)\b|sorted by .* if .*▸\]", "`sorted by` comes last, after every `for` and `if`"),
    (
        r"sorted by .*▸(desc|descending|reversed)\b",
        "for the largest first, sort by the negative: `sorted by -c.cost`",
    ),
    (r"▸is\b", "to compare two values, write `==` or `!=`"),
    (r"^(if|else|while|require|expect) .*▸= ", "to compare two values, write `==`"),
    (r"\d \. ▸\d|\d ▸\. \d", "numbers are whole"),
    (r"\( ▸\)", "what has no parameters is named without brackets"),
    (r" [<>]=? .*▸([<>]=?|[=!]=) ", "compare two values at a time: `a < b and b < c`"),
    (r"^▸else\b", "an `else` lines up with its `if`, or with the cases of its `match`"),
    (r"^repeat .*▸times :", "write only the number: `repeat 3:`"),
)


def advice(line: Sequence[Token], failed_at: int) -> str | None:
    words = ['"…"' if token.type == "STRING" else " ".join(token.split()) for token in line]
    marked = " ".join([*words[:failed_at][-200:], "▸" + " ".join(words[failed_at:][:3])])
    return next((hint for pattern, hint in _HINTS if re.search(pattern, marked)), None)
