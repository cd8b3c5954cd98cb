"""The parts that every generated ruleset has, under the names that forms.py uses. Their contents vary."""

from tests.generated.expressions import expression, filled
from tests.generated.scope import Effect, Name, indented

NAMES = (
    Name("coins", "number", "var", Effect.READS),
    Name("gain", "action", "action", parameters=(Name("amount", "number", "let"),)),
)

WARES = "id,worth,copies\n1,2,3\n2,5,2\n"

BASICS = """
enum Good: fish, timber "Oak, sawn", spice, dried_fruit
enum Level: easy, hard
type Spot:
  x: number
  good: Good = fish
var coins "Coins" = 2
shared var reports = 0
action gain(amount: number) "Gain {amount}":
  require amount != 0 else "nothing to gain"
  coins += amount
""".strip().splitlines()


def seats(scope):
    return [
        f"shared option automas: number within 1..3 = {scope.pick(1, 2, 2, 3)}",
        "unique option colour: Good",
        "seats " + scope.maybe('"{colour} automa" ') + "= automas",
    ]


def cards_and_piles(scope):
    shared = scope.maybe("shared ", 0.3)
    return [
        "type Order:",
        *("  value: number", "  good: Good = timber", "  urgent: yes_no = no", "  spot: Spot = Spot(0)"),
        *("  effect: action = gain(2)", "  rows: list of action"),
        f"{shared}{scope.maybe('stand_in ', 0.2)}cards orders of Order:",
        *indented(line for id in range(1, scope.pick(5, 6, 7)) for line in (f"{id}:", *_card(scope))),
        f"{shared}pile deck of Order refills from discard",
        f"{shared}pile discard of Order",
        f"{scope.maybe('hidden ', 0.3)}pile hand[Good] of Order",
    ]


def _card(scope):
    return indented(
        [
            f"value: {scope.pick('1', '2', '2', '-3', '2 * 4')}",
            scope.maybe(f"good: {scope.pick('fish', 'spice')}"),
            scope.maybe("urgent: yes"),
            scope.maybe("spot: Spot(3, spice)"),
            scope.maybe(filled(scope, "effect: `action`"), 0.3),
            "rows:",
            *(filled(scope, "  - `action`") for _ in scope.times(1, 2)),
        ]
    )


def table(scope):
    goods = ("fish", "timber", "spice", "dried_fruit")
    rows = [f"| {good} | {scope.pick('', 0, 2, 5)} |" for good in goods]
    return ["table prices:", *indented(["| good | price: number = 1 |", *rows])]


def table_with_ranges(scope):
    rows = ["| yes | 0.. | 1 | 2 |", "| no | 0..1 | 0 | 3 |", f"| no | 2.. | {scope.pick(1, 4)} | 5 |"]
    return ["table bonus[late, turn]:", *indented(["| late | turn | easy | hard |", *rows])]


def track(scope):
    def effect():
        return scope.maybe(expression(scope.but(depth=1), "action"), 0.4)

    rows = [f"| {step} | {scope.pick(1, 2, 4)} | {effect()} | {effect()} |" for step in range(4)]
    heading = "| step | size | on_reach: optional action | on_leave: optional action |"
    return [f"{scope.maybe('shared ', 0.2)}track fleet:", *indented([heading, *rows])]


def graph(scope):
    joined = scope.pick("each - space in [-1, 1]", "each != space", "(each + space) mod 2 == 1")
    wall = scope.pick("coins mod 4", "count(discard)", "fleet.step", "score mod 4", "seat")
    blocked = scope.pick(f"min([space, other]) == {wall}", f"other == {wall}")
    lines = [
        f"joins other in [each for each in 1..5 if {joined}]",
        scope.maybe(f"blocked when {blocked}", 0.8),
        scope.maybe("at space, 0"),
    ]
    return ["graph road of space from 1..5:", *indented(lines)]


def errands(scope, copies):
    """Rules that a trial can hold: they neither ask nor wait, and their cards lie face up."""
    scope = scope.for_a_trial().but(depth=1)
    shared = scope.maybe("shared ", 0.3)
    wares = ' from "wares.csv"' if copies else ":\n  | id | worth |\n  | 1 | 2 |\n  | 2 | 5 |"
    moves = ("put stall.top on sold", "remove stall.bottom", "put wares[1] on sold", "remove wares[1]")
    forms = [
        f"{scope.maybe('shared ', 0.3)}var purse = 3",
        f"{scope.maybe('shared ', 0.3)}var stock[good in Good] = prices[good].price",
        "define stocked = sum([stock[good] for good in Good if good != fish])",
        *("type Ware:", "  worth: number", f"{shared}cards wares of Ware{wares}"),
        *(f"{shared}pile stall of Ware", f"{shared}pile sold of Ware"),
        *(
            "track ladder:",
            "  | step | on_reach | on_leave |",
            "  | 0 | | |",
            "  | 1 | haggle | haggle(-1) |",
        ),
        "  | 2 | restock(spice) | |",
        *("action haggle(extra: number = 1):", "  purse += random(1..6) + extra", "  require `yes_no`"),
        *("  tell `text`", '  score "Haggling" = `number` mod 5'),
        *("action restock(good: Good):", "  stock[good] += `number` mod 5", "  if count(stall) == 0:"),
        *("    put wares on stall", "  shuffle sold", "  purse += stall.top.worth"),
        f"  {scope.pick(*moves)}",
        *("action climb(steps: number):", "  as `a seat`:", "    ladder.step += steps - 1"),
        *("action retire:", "  reset stock", '  phase "Last":', "    if chance(30): end game"),
        *("var chalk = 0", f"{scope.maybe('shared ', 0.3)}var marks[Good] = 1"),
        "define marked = chalk + sum([marks[good] for good in Good if good != fish])",
        *("action tally(good: Good):", "  marks[good] += marked mod 3", "  require marked mod 2 == 0"),
        scope.pick("  chalk += 1", "  reset marks", "  coins += 1"),
        *("action plan:", "  if purse after haggle > 8 or can retire:", "    do restock(`Good`)"),
        *(f"{scope.maybe('once ')}when purse > 7:", "  purse -= 6", "  stock[timber] += 1"),
        *("module tolls when stocked mod 2 == 0:", "  after haggle:", "    stock[spice] += 1"),
    ]
    return [filled(scope, form) for form in forms]


def voyage(scope):
    """Rules that an `outline` can hold: they ask only for a yes or no, and use no chance and no cards."""
    tried = scope.pick("can haggle", "purse after plan > 6") if scope.trials else "yes"
    scope = scope.at_most(Effect.READS).but(depth=1)
    forms = [
        'question is_clear(space: number) "Is {space} clear?": yes_no',
        "action report_on(space: number):",
        *("  require `yes_no`", "  coins += space", "  tell `text`"),
        "decision sail of port from (`some number` if `yes_no` else none):",
        '  where port != `number` "reach a port"',
        '  prefer highest port "the farthest"',
        '  then report_on(port) "Sail."',
        "tree inland:",
        *("  if is_clear(`number`): do report_on(`number`) or else voyage", "  else: fail"),
        "tree voyage:",
        f"  if `yes_no` and {tried} or is_clear(`number`): do sail or else inland",
        f"  else: do sail {scope.pick('and also', 'and if so')} report_on(`number`)",
    ]
    return [filled(scope, form) for form in forms]
