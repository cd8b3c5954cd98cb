"""A text on several lines is one message."""

import automa as api
from tests.translations.support import entries, fill, started, told

RULES = """
var coins = 2
game:
  tell (
    "Give it {coins} coins,"  # from the bank
    "and {*rest*}."
  )
"""


def test_a_long_text_is_translated_whole(tmp_path):
    path, message = started(tmp_path, RULES), "Give it {coins} coins, and {*rest*}."
    assert [each for each in entries(path) if "Give" in each or "rest" in each] == [message]
    fill(path, {message: "Repos, et {coins} pièces."})
    assert told(api.load(tmp_path, language="fr").start()) == ["Repos, et 2 pièces."]
