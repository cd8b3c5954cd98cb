"""Slips are reported with a fix that leaves the rules clean, and real arithmetic is not reported."""

from textwrap import indent

import pytest

from dsl.lint import lint
from tests.support import HEADER, bundle_of


def rules(line):
    start = "var coins = 5\ntype Spot:\n  x: number\n  y: number = 0\n"
    return f"{start}game:\n{indent(line, '  ')}\n"


def slips(text):
    found = lint(bundle_of(text))[1]
    assert all(each.severity == "warning" for each in found), found
    return [each for each in found if each.code == "likely-slip"]


def fixed(text):
    (slip,) = slips(text)
    whole, span = HEADER + text, slip.fix.span
    return (whole[: span.start] + slip.fix.text + whole[span.end :]).removeprefix(HEADER)


CASE = "match coins:\n  {}: coins += 1\n  else: coins += 2"


@pytest.mark.parametrize(
    ("line", "written", "meant"),
    [
        (CASE, "1-3", "1..3"),
        (CASE, "1 - 3", "1..3"),
        (CASE, "6..4", "4..6"),
        (CASE, "1/2", "1, 2"),
        (CASE, "1,000", "1000"),
        ("if coins {}: coins += 1", "== 1-3", "in 1..3"),
        ("if coins {}: coins += 1", "!= 1-3", "not in 1..3"),
        ("if coins in {}: coins += 1", "[1-3]", "1..3"),
        ("if coins in {}: coins += 1", "3..1", "1..3"),
        ("if coins in [{}, 6]: coins += 1", "1-3", "1, 2, 3"),
        ("repeat {}: coins += 1", "1-3", "random(1..3)"),
        ("for n in {}: coins += n", "3..1", "reversed(1..3)"),
        ("if chance({}): coins += 1", "1/2", "50"),
        ("if chance({}): coins += 1", "2 / 3", "67"),
        ("if chance({}): coins += 1", "1/coins", "100/coins"),
        ("coins = {}", "1/2 * coins", "coins / 2"),
        ("coins = {}", "2 / 3 * (coins + 1)", "(coins + 1) * 2 / 3"),
        ("coins += sum([{}])", "1,000, 2,500", "1000, 2500"),
        ("coins += sum([{}])", "5, 2,500", "5, 2500"),
        ("coins += sum([{}])", "1,000,000", "1000000"),
        ("coins += sum([{}])", "1, 000", "1000"),
        ("coins += sum([{}])", "-1,050", "-1050"),
        ("let spot = Spot({})", "1,000", "1000"),
        ("coins {} 1", "=-", "-="),
        ("coins {}1", "=-", "-="),
    ],
)
def test_a_slip_has_a_fix(line, written, meant):
    assert fixed(rules(line.format(written))) == rules(line.format(meant))
    assert not slips(rules(line.format(meant)))


def test_a_range_as_a_key_becomes_a_row_for_each():
    table = "table rolls:\n  | roll | coins |\n{}  | 4    | 2     |\n"
    rows = "".join(f"  | {key}    | 1     |  # low\n" for key in (1, 2, 3))
    assert fixed(table.format("  | 1-3  | 1     |  # low\n")) == table.format(rows)


def test_a_dash_where_a_list_is_needed_is_an_error_with_the_same_advice():
    (error,) = (
        each for each in lint(bundle_of(rules("for n in 1-3: coins += n")))[1] if each.code != "unused"
    )
    assert (error.code, error.hint) == ("type-mismatch", "did you mean `1..3`?")


def test_a_slip_with_no_one_spelling_has_only_a_hint():
    (slip,) = slips(rules("coins = coins * (2/3)"))
    assert slip.fix is None and "x * 2 / 3" in slip.hint


@pytest.mark.parametrize(
    "line",
    [
        *("coins = -1", "coins=-1", "coins -= 1", "coins = 1-3", "coins = coins-1", "coins = 5-3"),
        *("coins = 7/2", "coins = coins * 1/2", "coins = coins/2", "coins = 100 / 3 * coins"),
        *("coins = sum([100,200,300])", "coins = sum([1, 200])", "coins = sum([1,2,3])"),
        *("coins = sum([1 - 3, 2])", "coins = sum([coins-1, 5-3])", "coins = sum(1..0)"),
        *("let spot = Spot(1,200)", 'let words = ["1,000", "1-3"]', "if coins == 1 - 3: coins = 0"),
        *("if chance(100/3): coins = 0", "if chance(coins/2): coins = 0", "if chance(100/coins): coins = 0"),
        *(CASE.format(values) for values in ("-3", "1,2", "10-1", "-3..-1", "100,200")),
    ],
)
def test_real_arithmetic_is_quiet(line):
    assert not slips(rules(line))


def warnings(text):
    return [(each.code, each.span.text) for each in lint(bundle_of(text))[1]]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("near or else coins + 1", [("likely-slip", "near or else coins")]),
        ("2 * near or else 1", [("likely-slip", "near or else 1")]),
        ("(1 + near or else 2)", [("likely-slip", "near or else 2")]),
        ("(near or else coins) + 1", []),
        ("near or else (coins + 1)", []),
        ("(near) or else (coins) + 1", [("likely-slip", "(near) or else (coins)")]),
        ("near or else -1", []),
        ("coins or else near", [("dead-fallback", "near")]),
        ("near or else 0 or else 1", [("dead-fallback", "1")]),
    ],
)
def test_or_else_between_values(value, expected):
    assert warnings(f"var coins = 5\nvar near: optional number\ngame:\n  coins += {value}\n") == expected
