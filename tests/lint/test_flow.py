"""Each case ends the lines that must be reported with `#! CODE`. Any other finding fails it."""

import re
from textwrap import dedent

import pytest

from dsl.lint import lint
from tests.support import bundle_of

KNOWN = """
enum Side: red, green, blue
option side: Side = red
option level: number within 1..5 = 1
var coins = 0
question open "Open?": yes_no
question has(which: Side) "Has {which}?": yes_no
action gain:
  coins += 1
action buy:
  require coins > 2
  coins -= 2
type Card:
  effect: action = buy
cards all_cards of Card:
  | id |
  | 1  |
"""

CASES = {
    "fallbacks": """
        action wrapper:
          require do gain
        tree either:
          if open: do gain
          else: do buy or else gain
        cards more of Card:
          | id | effect           |
          | 2  | gain or else buy | #! dead-fallback
        game:
          do buy or else gain
          do gain or else buy  #! dead-fallback
          do wrapper or else buy  #! dead-fallback
          do either or else buy  #! dead-fallback
          do (buy and also gain) or else buy  #! dead-fallback
          do (buy and if so gain) or else buy
    """,
    "parts and functions": """
        var row: list of number within 0..3 = [0]
        game:
          while row[1] < 3:
            row[1] += 1
          row[1] = 9  #! cut-off
          let mine = [1]
          mine[1] = 2
          mine[0] = divide_up(1, 0)  #! out-of-range out-of-range
    """,
    "the end of the game": """
        action win:
          end game
          do gain  #! unreachable-code
        when coins > 9:
          do win
        game:
          while yes:
            if open: end game
          while yes:
            do gain
          while yes:  #! endless-loop
            tell "Again."
        ending:
          do gain or else buy  #! dead-fallback
    """,
    "a replacement may refuse": """
        module mean when side == red:
          replace gain:
            do usual or else buy  #! dead-fallback
            require open
        game:
          do gain or else buy
    """,
    "a tree being walked is not available": """
        tree one:
          if open: do gain
          else: do two or else gain
        tree two:
          do one or else gain
    """,
    "actions made of dos": """
        action both:
          do buy
          do buy
        game:
          do both
          do both or else gain  #! always-happens
          do both and if so gain  #! always-happens
          if do both: do gain  #! always-happens
          do buy or else both
    """,
    "late requires": """
        hidden var tried = no
        action direct:
          coins -= 1
          require open  #! late-require
        action through_another:
          do gain
          require open  #! late-require
        action in_a_loop:
          repeat 2: coins -= 1
          require open  #! late-require
        action only_sometimes:
          if open: coins += 1
          do buy
          require coins > 3
        action with_a_note:
          tried = yes
          require open
    """,
    "cases": """
        game:
          match side:  #! missing-case
            red: do gain
            green, red: do buy  #! unreachable-code
          match side:
            red, green, blue: do gain
            else: do buy  #! unreachable-code
          match coins:
            1..5: do gain
            3: do buy  #! unreachable-code
            5..6: do buy
    """,
    "conditions and endings": """
        tree pick:
          if coins > 3: do buy
          else if coins > 3 and open: do gain  #! unreachable-leaf
          else: fail
        action stop:
          if open: done
          else: fail
          do gain  #! unreachable-code
        action changed_between:
          if coins > 3:
            do buy
            if coins > 3: do buy
            else: do gain
    """,
    "circles": """
        tree one:  #! tree-circle
          if open: do two
          else: fail
        tree two:
          do one
        tree three:
          do one
    """,
    "questions": """
        tree twice:
          if open: do gain
          else if has(red): do buy
          else if has(green): do buy
          else if open: do buy  #! repeated-question
          else: fail
        tree once_on_each_path:
          if coins == 1 and open: do gain
          else if coins == 2 and open: do buy
          else: fail
        action after_an_instruction:
          require open
          tell "Knock."
          require open
          require open  #! repeated-question
        action other_argument:
          let which = red
          require has(which)
          which = blue
          require has(which)
    """,
    "piles": """
        pile deck of Card refills from discard
        pile discard of Card
        pile stock of Card refills from spare
        pile spare of Card
        pile hand of Card
        game:
          put all_cards on spare
          draw stock onto hand
          draw deck onto discard  #! never-filled
          draw discard onto hand
    """,
    "piles that are only read": """
        pile shown of Card
        pile row[Side] of Card
        pile spare of Card
        pile hand of Card
        pile full of Card
        pile idle of Card
        game:
          put all_cards on full
          tell "{full.top} and {shown.top}."  #! never-filled
          tell "{count(shown)}"
          for card in row[red]:  #! never-filled
            do card.effect
          put spare on hand  #! never-filled
          tell "{hand.top}"
    """,
    "loops": """
        var fame = 0
        var rounds = 0
        var over = no
        when coins > 5:
          fame += 1
        event stop "Stop":
          over = yes
        game:
          while rounds < 3:  #! endless-loop
            repeat 2:
              do gain
              break
          while fame < 3:
            do gain
          while not over:
            wait "Play."
          while open:
            tell "Again."
          let left = 3
          while left > 0:
            left -= 1
    """,
    "replacements": """
        define speed = 1
        module reds when side == red and level < 3:
          replace speed = 2
        module others when side in [green, blue]:
          replace speed = 3
        module strong_reds when level >= 3 and not (side != red):
          replace speed = 4
        module on_top when level == 1:
          replace speed = usual + 1
        module blues when side == blue:
          replace speed = 5  #! hidden-replace
    """,
    "comments": """
        # allow the player to pass
        cards more of Card:
          | id | effect           |
          | 2  | gain or else buy | # allow dead-fallback it is printed so
        game:
          do gain or else buy  # allow dead-fallback, for now
          do gain  # allow dead-fallback #! needless-allow
          do gain  # allow nonsense #! needless-allow
          tell "# allow nonsense"
    """,
    "errors hide no warning and cause none": """
        pile deck of Card
        pile hand of Card
        action earn:
          coin += 1  # allow unknown-name #! unknown-name needless-allow
        game:
          put all_cards on decks  #! unknown-name
          draw deck onto hand
          while coins < 3:
            do earn
          do gain or else buy  #! dead-fallback
    """,
}

UNUSED = {
    "changes to parts": """
        type Spot:
          x: number
        var spots = [Spot(1)]
        hidden var unread = [0]  #! unused
        action move(spot: Spot):
          tell "From {spot.x}."
          spot.x += 1  #! unused
        game:
          unread[1] = 2
          for spot in spots:
            spot.x = 2  #! unused
          for spot in spots:
            spot.x = 2
            do move(spot)
    """,
    "names": """
        var shown = 0
        var idle = 0  #! unused
        hidden var secret = 0  #! unused
        enum Mood: calm, angry
        action tested:  #! unused
          shown += 1
        action pay(amount: number):  #! unused
          let spare = 1  #! unused
          secret += 1
          tell "{calm}"
        event report "Report":
          shown = 0
        game:
          do pay(1)
        test "t":
          do tested
    """,
    "a faulty use is a use": """
        action colonize:
          tell "Go."
        action advance:
          tell "Go."
        action broken:
          do advance or  #! syntax
        game:
          do colonise  #! unknown-name
    """,
}


def compare(text, ignored=()):
    bundle = bundle_of(text if "game:" in text else text + "game:\n  do gain\n")
    lines = enumerate(bundle.rules[0].lines, 1)
    expected = [(n, code) for n, line in lines for code in line.partition("#!")[2].split()]
    found = [each for each in lint(bundle)[1] if each.code not in ignored]
    assert sorted((each.line, each.code) for each in found) == sorted(expected)
    assert all(each.hint for each in found if each.severity == "warning")


@pytest.mark.parametrize("name", CASES)
def test_flow(name):
    compare(KNOWN + dedent(CASES[name]), ignored=("unused", "always-holds", "never-holds"))


@pytest.mark.parametrize("name", UNUSED)
def test_unused(name):
    compare(dedent(UNUSED[name]))


@pytest.mark.parametrize("name", CASES)
def test_a_spoilt_name_is_reported_not_raised(name):
    text = KNOWN + dedent(CASES[name])
    for word in list(re.compile(r"\b(gain|side|open|deck|coins)\b").finditer(text, len(KNOWN)))[::2]:
        found = lint(bundle_of(f"{text[: word.start()]}zzz{text[word.end() :]}"))[1]
        assert any(each.severity == "error" for each in found)


def test_a_long_chain_of_actions():
    chain = "".join(f"action a{n}:\n  require do a{n + 1}\n" for n in range(1200))
    compare(chain + 'action a1200:\n  tell "End."\ngame:\n  do a0 or else a1  #! dead-fallback\n')
