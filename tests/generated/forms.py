"""The shapes of expressions, by type. A type in backticks is a hole, and `T` is any one type of item.

The rules that these name, such as `orders` and `road`, are in every ruleset: see components.py.
Besides the language's types there are a few that keep a game from failing, such as `divisor`.
"""

from tests.generated.scope import SMALL

LEAVES = {
    "number": [
        "0",
        "1",
        "1",
        "2",
        "3",
        "5",
        "12",
        "(-1)",
        "(-7)",
        "score",
        "seat",
        "fleet.step",
        "random(1..6)",
    ],
    "yes_no": ["yes", "no", "chance(50)", "chance(80)", "(fleet.step > 1)", "(count(deck) > 2)"],
    "text": ['"a"', '"Coins"', '""', r'"\{é\\ \"b\"\n"'],
    "Good": ["fish", "timber", "dried_fruit", "Good.spice", "random(Good)"],
    "Order": ["orders[1]", "orders[2]", "orders[4]", "random(orders)"],
    "Spot": ["Spot(1)", "Spot(2, spice)", "Spot(good: timber, x: 2)"],
    "action": ["gain(1)"],
    "list of number": ["(1..3)", "[2, 0, 2]", "(3..1)", "seats"],
    "list of Good": ["Good", "[spice, fish]"],
    "list of Order": ["orders", "deck", "discard", "hand[fish]"],
    "list of T": ["[`T`]", "[`T`, `T`]"],
    "optional Order": ["deck.top", "discard.bottom"],
    "optional T": ["`T`"],
    SMALL: ["1", "2", "3", "random(1..3)"],
    "divisor": ["2", "3", "(-2)"],
    "how many": ["0", "1", "2", "3"],
    "percent": ["0", "30", "70", "100"],
    "a seat": ["1", "seat", "count(seats)", "random(seats)"],
    "pile": ["deck", "discard", "hand[`Good`]"],
    "some T": ["[`T`]", "[`T`, `T`]"],
    "ordering": ["<", "<=", ">", ">=", "==", "!="],
}

COMPOUNDS = {
    "number": [
        *("(`number` + `number`)", "(`number` - `number`)", "(`number` * `number`)", "(-`number`)"),
        *("(`number` / `divisor`)", "(`number` mod `divisor`)", "(`number` - `number` + `number` * 2)"),
        *("(`number` * 3 / `divisor` mod 5)", "count(`list of T`)", "count(`pile`)", "sum(`list of number`)"),
        *("min(`some number`)", "max(`some number`)", "`Spot`.x", "`Order`.value", "`Order`.id"),
        *("prices[`Good`].price", "fleet.size", f"fleet[`{SMALL}`].size", 'score("Coins")', "score(`text`)"),
        *("sum([row.price for row in prices])", "abs(`number`)", "divide_up(`number`, `divisor`)"),
        *("bonus[`yes_no`, `how many`].easy", "bonus[`yes_no`, `how many`][(easy if `yes_no` else hard)]"),
    ],
    "yes_no": [
        *("(`number` `ordering` `number`)", "(`number` `ordering` `number`)", "(`Good` `ordering` `Good`)"),
        *("(`T` == `T`)", "(`T` != `T`)", "(`list of T` == `list of T`)", "(`optional T` != none)"),
        *("(`optional T` == `T`)", "(`T` in `list of T`)", "(`T` not in `list of T`)", "(not `yes_no`)"),
        *("(`yes_no` and `yes_no`)", "(`yes_no` or `yes_no`)", "(`yes_no` or not `yes_no` and `yes_no`)"),
        *("(`yes_no` and `yes_no` and `yes_no`)", "(`yes_no` or `yes_no` or `yes_no` or `yes_no`)"),
        *("any(`list of yes_no`)", "all(`list of yes_no`)", "chance(`percent`)", "`Order`.urgent"),
        *("(do `action`)", "(do `action`)", "(do `action`)", "(not do `action`)"),
    ],
    "text": [
        *("joined(`list of T`, `text`)", "and_list(`list of T`)", "or_list(`list of T`)"),
        'plural(`number`, "one coin", "some coins")',
    ],
    "Good": ["min(`some Good`)", "max(`some Good`)", "`Spot`.good", "`Order`.good"],
    "Order": [
        f"orders[`{SMALL}`]",
        "((draw deck onto `pile`) if count(deck) + count(discard) > 0 else orders[3])",
        "((draw deck onto discard) if count(deck) > 0 else `Order`)",
    ],
    "Spot": ["Spot(`number`)", "Spot(`number`, `Good`)", "Spot(good: `Good`, x: `number`)", "`Order`.spot"],
    "action": [
        *("(`action` or else `action`)", "(`action` and also `action`)", "(`action` and if so `action`)"),
        *("(`action` or else `action` or else `action`)", "(`action` and if so `action` and if so `action`)"),
    ],
    "list of number": [
        "(`how many`..`how many`)",
        f"reach(road, `{SMALL}`, `how many`)",
        f"(path(road, `{SMALL}`, `{SMALL}`) or else [0])",
        "reversed(road)",
        "sorted(`list of number`)",
    ],
    "list of Good": ["rotated(Good, `Good`)", "sorted(`list of Good`)"],
    "list of Order": ["`pile`"],
    "list of T": [
        *("[`T`, `T`, `T`]", "(`list of T` + `list of T`)", "(`list of T` + [`T`] + `list of T`)"),
        *("first(`how many`, `list of T`)", "reversed(`list of T`)", "last(`how many`, `list of T`)"),
        *("distinct(`list of T`)", "shuffled(`list of T`)", "(`list of T` - `list of T`)"),
        "(`list of T` + [`T`] - `list of T` + `list of T`)",
    ],
    "optional number": ["position(`T`, `list of T`)", f"distance(road, `{SMALL}`, `{SMALL}`)"],
    "optional Order": ["`pile`.top", "`pile`.bottom"],
    "optional T": ["(`T` if `yes_no` else none)", "first(`list of T`)", "last(`list of T`)"],
    SMALL: ["(`number` mod 3 + 1)"],
    "divisor": ["(`number` mod 4 + 1)"],
    "how many": ["(`number` mod 4)"],
    "percent": ["(`number` * 17 mod 101)"],
    "a seat": ["(`number` mod count(seats) + 1)"],
    "some T": ["([`T`] + `list of T`)", "(`list of T` + [`T`])"],
}

# What trials try, and the numbers that it changes: see `components.errands`.
ERRANDS = [
    *("haggle", "haggle(`number`)", "restock(`Good`)", "climb(`how many`)", "retire", "plan"),
    *("tally(`Good`)", "tally(spice)", "tally(timber)", "(tally(spice) or else tally(timber))"),
    *("(haggle or else climb(1))", "(restock(`Good`) and also plan)", "(retire and if so haggle)"),
]
AFTER_AN_ERRAND = [
    "`number`",
    "purse",
    "stock[`Good`]",
    "stocked",
    "marked",
    "marked",
    "ladder.step",
    "count(stall)",
    "score",
]

# For `T` itself.
OF_ITEMS = ["random(`some T`)", "`some T`[1]"]

# Each of these may stop the game. Adding a var's value keeps the checker from seeing that beforehand.
RISKY = {
    "number": ["(`number` * 99999999 * 9999999)"],
    "Order": ["(draw `pile` onto `pile`)", "orders[coins + `number`]"],
    "list of number": ["rotated(`list of number`, `number`)"],
    "some T": ["`list of T`"],
    **{type: ["(coins + `number`)"] for type in (SMALL, "divisor", "how many", "percent", "a seat")},
}
RISKY_OF_ITEMS = ["`optional T`", "`list of T`[`how many`]"]
