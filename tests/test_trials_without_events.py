"""Without events a simple trial takes a shorter way, which must give the same values."""

import pytest

from tests.test_codegen import scores

RULES = """
    seats = 2
    var coins = 3
    var sold[1..3] = 1
    shared var stock[1..2] = 5
    shared var price = 2
    var bonus = 0
    var alarm = 0
    var seen = 0
    define total = sum([sold[n] for n in 1..3]) + sum([stock[n] for n in 1..2]) + coins
    action sell(n: number within 1..3):
      sold[n] += 1
      sold[n] += 1
      stock[1] -= 1
      coins += price
      require n < 3
    action clear:
      reset sold
    action haggle:
      price += 1
    action ring:
      alarm = 1
    action roll:
      coins = random(1..10000)
    when alarm == 1:
      bonus += 7
    action pay:
      coins -= 1
    module tax when price > 1:
      after pay:
        stock[2] -= 2
    game:
      {}
      score "Value" = {}
"""


@pytest.mark.parametrize(
    ("before", "value", "expected"),
    [
        ("seen = total", "total after sell(1) * 100 + total", 1916),
        ("seen = total after sell(1)", "total + total of 2", 32),
        ("seen = total of 2 after sell(1)", "seen * 100 + total of 2", 1516),
        ("do sell(2)", "total after clear * 100 + total", 1719),
        ("seen = 1 if can sell(3) else 2", "seen * 10 + sold[3]", 21),
        ("seen = price after haggle", "seen * 100 + price * 10 + price of 2", 322),
        ("seen = total after pay", "seen * 100 + total", 1316),
        ("seen = bonus after ring", "seen * 10 + bonus", 70),
    ],
)
def test_a_trial_gives_its_value_and_leaves_nothing(before, value, expected):
    assert scores(RULES.format(before, value)) == [expected, expected]


def test_a_later_trial_rolls_the_same():
    with_events, without = scores(RULES.format("seen = coins after sell(1)", "coins after roll"))
    assert with_events == without
