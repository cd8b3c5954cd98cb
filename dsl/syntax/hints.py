"""Hints for syntax errors that no repair of one line can mend. `habits` has those that one can."""

import re
from collections.abc import Sequence

from lark import Token

from grammar import keywords

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS)}
NUMBER_WORDS |= {"eleven": "11", "twelve": "12", "twenty": "20", "once": "1", "twice": "2", "thrice": "3"}

_BREAK_IN_BRACKETS = "a line may break only inside brackets: put ( and ) around the whole expression"
_CHAIN = f"(?:{'|'.join(sorted(keywords.CHAINS))})"
_DECLARES = "|".join(sorted(keywords.MEMBERS - {"var", "graph"} | {"module"}))
_SCREENS = 'at the left margin, write `face card of Order:`, `panel "Ship":`, `glance:` or `page "Battles":`'

# Matched against the line's tokens with single spaces between them, and ▸ before the one that does not fit.
_HINTS = (
    (r"^▸(before|after|replace) ", "a hook stands inside a `module` block"),
    (rf'^({_DECLARES}|once) ▸\w|^test ▸"|^when ▸\w', "a declaration starts at the left margin"),
    (
        r"(^|: )(end|end_game|stop|quit|exit) ▸($|the |game$)",
        "`end game` stops the game; a block needs no `end`",
    ),
    (r"^do .*\bend ▸game\b", "`end game` is a line of its own, without `do`: `if not do build: end game`"),
    (r'^(game|ending) ▸"…"', 'this block has no label; for a heading, put `phase "Scoring":` inside it'),
    (r"^▸?(end|ending) ▸?:", "`ending:` stands at the left margin, after `game:`"),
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
    (r'^checklist (▸"…"|"…" ▸)', 'end the line with `:`, and indent each item under it: `- "Take 2 coins."`'),
    (
        r'^enum \w+ : (.* , )?(▸"…"|\w+ ▸[:=] "…")',
        'a member is a name and then its label: `easy "Gentle", hard`',
    ),
    (r"^(\w+ )?(option|question) .*▸from\b", "`from` stands on an indented line of its own, under this one"),
    (
        r"\( .*▸= > |lambda ▸",
        "there are no functions as values: write `[c.cost for c in deck if c.cost > 2]`",
    ),
    (r"^return ▸", "`done` ends an action, and a `define` gives a value"),
    (r"^(before|after|replace) \w+ ▸\(", "leave out the brackets: a hook sees the parameters by their names"),
    (r"^question \w+( \(.*\))? ▸:", 'the text comes before the type: `question ready "Ready?": yes_no`'),
    (r"^(- )?\w+ : \w+ ▸\w+( \w|$)", "a text stands between double quotes"),
    (r"^\w+( \. \w+| \[ [^\]]* \])+ ▸$", "to run an action, put `do` first; to set a value, add `= …`"),
    (r"^do .*▸if\b", "put the choice in brackets: `do (a if condition else b)`"),
    (r"^do .*▸(and|or|then)\b", "actions are joined by `or else`, `and also` or `and if so`"),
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
    (
        r"\d \. ▸\d|\d ▸\. \d",
        "numbers are whole: count in halves or tenths, or multiply and then divide, as in `x * 3 / 2`",
    ),
    (r" [<>]=? .*▸([<>]=?|[=!]=) ", "compare two values at a time: `a < b and b < c`"),
    (
        r"^▸?(import|include|from \w+ ▸?import)\b",
        "remove this line: all rule files in the folder are read together",
    ),
    (r"^end ▸(turn|action|phase|round)$", "`done` ends an action, and `end game` stops the game"),
    (r"^shuffle \w+ ▸(into|in|with|back)\b", "first `put` the cards `on` the pile, and then `shuffle` it"),
    (r"^seed ▸", 'it stands in the heading: `test "it builds" seed 3:`'),
    (r"^continue ▸$", "there is no `continue`: put the rest of the loop under an `if`"),
    (
        r"^pass ▸$",
        "a block cannot be empty: write `done` to end an action, or `do pass` to run one of that name",
    ),
    (r"^(try|except|catch|finally) ▸", "to try one action and then another, write `do a or else b`"),
    (
        r"(^|= )ask ▸",
        'declare it at the left margin, as in `question ready "Ready?": yes_no`, and use its name',
    ),
    (
        r"^(given|let) .*▸, |^\w+ [-+]?= .*(▸, \w+ |and \w+ ▸)[-+]?=( |$)",
        "put each statement on a line of its own",
    ),
    (r"^(let |var )?\w+ ▸, \w+ ", "give each name its value on a line of its own"),
    (r"^(let \w+|(given|answer|define) \w+) ▸$", "give it a value: end the line with `=` and the value"),
    (r"\bdraw \d+ ▸", "one card is drawn at a time: `repeat 2: draw deck onto discard`"),
    (r"[=(] [^:]* if (?!.* else ).*▸($|\))", "say what the value is otherwise: `a if condition else b`"),
    (r"\[ [^\]]*▸: ", "there are no slices: write `first(items)`, or `[items[n] for n in 1..3]`"),
    (r"\. \w+ ▸\( ", "a value has no methods: write `count(items)`, or `[x for x in items if …]`"),
    (r"^▸else\b", "an `else` lines up with its `if`, or with the cases of its `match`"),
)
ALL = frozenset(hint for _, hint in _HINTS)


def advice(line: Sequence[Token], failed_at: int) -> str | None:
    words = ['"…"' if token.type == "STRING" else " ".join(token.split()) for token in line]
    marked = " ".join([*words[:failed_at][-200:], "▸" + " ".join(words[failed_at:][:3])])
    return next((hint for pattern, hint in _HINTS if re.search(pattern, marked)), None)
