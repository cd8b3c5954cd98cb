"""A column of yeses and blanks holds no `none`."""

import pytest

from dsl.lint import lint
from tests.support import bundle_of


def codes(heading, line):
    table = f"table t:\n  | key | {heading} |\n  | 1 | yes |\n  | 2 | |\n"
    return [each.code for each in lint(bundle_of(f"{table}game:\n  for row in t:\n    {line}\n"))[1]]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('if row.solo == none: tell "a"', "never-holds"),
        ('tell "{[each.key for each in t if none != each.solo]} {row.key}"', "always-holds"),
        ('match row.solo:\n      none: tell "a"\n      else: tell "b"', "never-holds"),
    ],
)
def test_comparing_it_with_none(line, code):
    assert codes("solo", line) == [code]
    assert codes("solo: optional yes_no", line) == []
