"""The built-in functions and values: what each pass, the editor and the flowcharts know of them.

A new one needs a row here, its type in `dsl/check/calls.py` and its code in `codegen/builtin_calls.py`.
"""

from enum import Flag, auto
from typing import NamedTuple

from dsl.text.i18n import N_


class Trait(Flag):
    NONE = 0
    IN_TESTS = auto()  # and nowhere else
    READS_STATE = auto()
    ROLLS = auto()
    NEVER_FAILS = auto()
    MAKES_TEXT = auto()  # and fails only if that is too long
    LISTS_ITEMS = auto()  # its text names each of the `items`
    PICKS = auto()  # gives one or some of its `items`, and nothing else
    NO_LONGER = auto()  # gives a list that is no longer than its `items`
    UNSEEN = auto()  # picks by position alone, so cards stay face down
    ORDERLESS = auto()  # the order of its list makes no difference


class BuiltIn(NamedTuple):
    signature: str
    help: str
    traits: Trait = Trait.NONE
    example: str = ""  # for an error's hint, unless it takes one list
    of_one: str = ""  # a call with one argument, as a player reads it
    of_two: str = ""

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0].partition(":")[0]

    @property
    def parameters(self) -> list[str]:
        """Empty for a value, whose bare name gives it."""
        return self.signature.partition("(")[2].partition(")")[0].replace(",", "").split()

    @property
    def items_at(self) -> int:
        """Which argument its `items` are. From the end, since `first` and `last` may take a number too."""
        return self.parameters.index("items") - len(self.parameters)


_ROWS = (
    BuiltIn("abs(n): number", "The number without its minus.", Trait.NEVER_FAILS, example="abs(-2)",
            of_one=N_("the size of {value}")),
    BuiltIn("all(conditions): yes_no", "Whether every item is `yes`.", Trait.NEVER_FAILS | Trait.ORDERLESS),
    BuiltIn("and_list(items): text", "The items as `a, b and c`.", Trait.MAKES_TEXT | Trait.LISTS_ITEMS),
    BuiltIn("any(conditions): yes_no", "Whether at least one item is `yes`.",
            Trait.NEVER_FAILS | Trait.ORDERLESS),
    BuiltIn("asked(question): number", "In a test, how often it was asked.", Trait.IN_TESTS),
    BuiltIn("chance(percent): yes_no", "`yes` that many times in 100.", Trait.ROLLS, example="chance(50)",
            of_one=N_("a {value}% chance")),
    BuiltIn("count(items): number", "How many items there are.", Trait.NEVER_FAILS | Trait.ORDERLESS,
            of_one=N_("the number of {value}")),
    BuiltIn("distance(graph, a, b): optional number", "The fewest open steps from `a` to `b`.",
            example="distance(map, a, b)"),
    BuiltIn("distinct(items): list", "The first of each different item, in order.",
            Trait.NEVER_FAILS | Trait.PICKS | Trait.NO_LONGER, of_one=N_("{value} without repeats")),
    BuiltIn("divide_up(n, by): number", "One number divided by another, rounded up.",
            example="divide_up(7, 2)", of_two=N_("{left} divided by {right}, rounded up")),
    BuiltIn("first(items)", "The first item, or `none`. `first(n, items)` is a list of up to `n`.",
            Trait.PICKS | Trait.UNSEEN, of_one=N_("the first of {value}"),
            of_two=N_("the first {left} of {right}")),
    BuiltIn("game: action", "In a test, the whole `game:` block.", Trait.IN_TESTS),
    BuiltIn("happened(action): number", "In a test, how often it happened.", Trait.IN_TESTS),
    BuiltIn("joined(items, separator): text", "The items as one text.", Trait.MAKES_TEXT | Trait.LISTS_ITEMS,
            example='joined(xs, ", then ")'),
    BuiltIn("last(items)", "The last item, or `none`. `last(n, items)` is a list of up to `n`.",
            Trait.PICKS | Trait.UNSEEN, of_one=N_("the last of {value}"),
            of_two=N_("the last {left} of {right}")),
    BuiltIn("max(items)", "The highest item.", Trait.PICKS | Trait.ORDERLESS,
            of_one=N_("the highest of {value}")),
    BuiltIn("min(items)", "The lowest item.", Trait.PICKS | Trait.ORDERLESS,
            of_one=N_("the lowest of {value}")),
    BuiltIn("or_list(items): text", "The items as `a, b or c`.", Trait.MAKES_TEXT | Trait.LISTS_ITEMS),
    BuiltIn("path(graph, a, b): optional list", "The places on a shortest open way, with `b` but not `a`.",
            example="path(map, a, b)"),
    BuiltIn("plural(n, one, other): text", "The first text if `n` is 1, and else the second.",
            Trait.MAKES_TEXT),
    BuiltIn("position(x, items): optional number", "Where `x` first stands.", Trait.NEVER_FAILS,
            example="position(x, xs)", of_two=N_("the place of {left} in {right}")),
    BuiltIn("random(items)", "One item, picked by chance.", Trait.ROLLS | Trait.PICKS | Trait.UNSEEN,
            of_one=N_("a random one of {value}")),
    BuiltIn("ranked(choice): list", "All the allowed candidates of a `choice`, the best first.",
            example="ranked(best_good)", of_one=N_("all that could be {value}, the best first")),
    BuiltIn("reach(graph, a, n): list", "The places within `n` open steps of `a`, nearest first.",
            example="reach(map, a, 2)"),
    BuiltIn("reversed(items): list", "The list backwards.",
            Trait.NEVER_FAILS | Trait.PICKS | Trait.NO_LONGER | Trait.UNSEEN, of_one=N_("{value} backwards")),
    BuiltIn("rotated(items, x): list", "The list as a circle that begins with `x`.",
            Trait.PICKS | Trait.NO_LONGER, example="rotated(xs, x)",
            of_two=N_("{left}, going round from {right}")),
    BuiltIn("score: number", 'The total so far. `score("Label")` is one line of it.', Trait.READS_STATE),
    BuiltIn("seat: number", "The number of the automa that is acting.",
            Trait.READS_STATE | Trait.NEVER_FAILS),
    BuiltIn("seats: list of number", "The numbers of all the automas.",
            Trait.READS_STATE | Trait.NEVER_FAILS),
    BuiltIn("shuffled(items): list", "The items in a random order.",
            Trait.ROLLS | Trait.PICKS | Trait.NO_LONGER | Trait.UNSEEN,
            of_one=N_("{value} in a random order")),
    BuiltIn("sorted(items): list", "The items from the smallest to the largest.",
            Trait.NEVER_FAILS | Trait.PICKS | Trait.NO_LONGER, of_one=N_("{value} from lowest to highest")),
    BuiltIn("sum(numbers): number", "The total of the items.", Trait.ORDERLESS,
            of_one=N_("the total of {value}")),
)  # fmt: skip
BUILT_INS = {row.name: row for row in _ROWS}


def having(trait: Trait) -> frozenset[str]:
    return frozenset(name for name, row in BUILT_INS.items() if trait in row.traits)
