"""Two games that differ only in hidden state show the same screens, until the rules tell the difference."""

import re
from itertools import count
from random import Random

import pytest

from automa.game.rules import load_rules
from automa.game.session import Session
from dsl.diagnostics import RulesError
from interpreter.playthrough import answered, reported
from interpreter.runtime import events
from interpreter.runtime.prompts import Question
from tests.generated.scope import indented
from tests.support import automa, write_rules

DECLARED = """
hidden var greed "Greed": number within 1..9 = random(1..9)
hidden track menace:
  | step | on_reach |
  | 0    |          |
  | 1    |          |
  | 2    | erupt    |
  | 3    | rest     |
var coins "Coins" = 0
var heard "Heard" = 0
type C:
  n: number
cards cs of C:
  | id | n |
  | 1  | 1 |
  | 2  | 3 |
  | 3  | 7 |
  | 4  | 9 |
cards omens of C:
  | id | n |
  | 5  | 1 |
  | 6  | 9 |
pile sky of C
pile deck of C
hidden pile hand of C
pile discard of C
table sizes:
  | k | v |
  | 0 | 0 |
action erupt:
  tell "It erupts."
action rest "Rest":
  done
action aim(n: number) "Aim at {n}":
  help "It aims at {n}."
  require n > 4 else "{n} is too low"
action boast "Boast":
  tell "It boasts of {greed}."
  require greed > 4 else "it is modest"
action hoard "Hoard":
  coins += greed
action listen(n: number) "Listen":
  heard += n
action stir "Stir":
  menace.step += 1
action gamble "Gamble":
  coins += random(1..9)
hidden var luck = 0
define gain = coins after hoard - coins
choice best "The best" of n from 1..9:
  where can aim(n + greed)
  prefer highest woken after listen(n)
tree weigh(is_so: yes_no) "Weigh":
  if is_so: do rest
  else: fail "it is not so"
tree ponder "Ponder":
  if can boast: do rest
  else if coins after hoard > 2: do aim(5)
  else: fail
hidden var woken = 0
when heard > greed:
  woken += 1
  tell "It wakes."
"""
HELP = '  help "Greed is {greed}."\n'  # which ends a run, so most questions have none
QUESTIONS = "".join(f'question q{n} "Is {n} true?": yes_no\n' + HELP * (n % 4 == 3) for n in range(40))
SETUP = [
    "menace.step = greed / 5",
    "put omens on sky",
    "shuffle sky",
    "put cs on deck",
    "shuffle deck",
    "draw deck onto hand",
]

# WORDS are new each time. A face-down card is looked at only to tell something, as a player would turn it up.
LINES = [
    'tell "WORDS"',
    "menace.step += 1",
    "heard += 3",
    "coins += 1",
    "coins += greed",
    "do aim(greed) or else rest",
    "do aim(hand.top.n) or else rest",
    'tell "WORDS {greed / 5}"',
    'if can boast: tell "WORDS"',
    "do weigh(can boast)",
    "do weigh(gain > 4)",
    "do weigh(woken after listen(5) > 0)",
    "do weigh(menace.step after stir > 1)",
    "luck = coins after gamble\ndo weigh(luck > 4)",
    "do ponder",
    "do aim(best or else 0)",
    'if greed > 4: tell "WORDS"',
    'if menace.step > 0: tell "WORDS"',
    'if sky.top.n > 4: tell "WORDS"',
    'if 4 in hand: tell "WORDS"',
    'put hand on discard\ntell "WORDS {discard}"\nput discard on hand',
    'put [c for c in cs if c.n < greed and c in deck] on hand\nput hand on deck\ntell "WORDS {count(deck)}"\n'
    "draw deck onto hand",
    'put [c for c in hand if c.n > 4] on discard\ntell "WORDS {count(discard)}"\nput discard on hand',
]
LAST_LINES = [
    'score "S" = sizes[greed].v',
    'let x = hand.top.n\ntell "{sizes[x].v}"',
    'tell "{sizes[greed].v}"',
]


def ruleset(seed):
    """Each line in turn is the first to follow a question: in the game, and then in an outline."""
    dice, numbers = Random(seed), count()
    is_outlined, first = divmod(seed, len(LINES))

    def worded(line):
        return re.sub("WORDS", lambda _: f"Words {next(numbers)}.", line).split("\n")

    def unless(lines):
        return [f"if not q{next(numbers) % 40}:", *indented(lines)]

    def block(depth):
        nests = [depth and dice.random() < 0.7 for _ in range(dice.randint(1, 2))]
        parts = [unless(block(depth - 1)) if each else worded(dice.choice(LINES)) for each in nests]
        return [line for part in parts for line in part]

    plan = unless([*worded(LINES[first]), *unless(['tell "So be it."'])])
    game = [*SETUP, "outline plan" if is_outlined % 2 else "do plan"]
    for stop in ("Go.", "End."):
        game += [*unless(block(2)), f'wait "{stop}"']
    game += dice.choice(LAST_LINES).split("\n")
    return DECLARED + QUESTIONS + "\n".join(["action plan:", *indented(plan), "game:", *indented(game), ""])


def told(game):
    """All that the rules themselves have said, or laid in the open."""
    said = (events.Tell, events.Ask, events.Wait, events.Put)
    return [
        game.as_json(event)
        for event in game.events
        if isinstance(event, said) and not (event.hidden or event.span.text.startswith("outline"))
    ]


def states(rules, seed, answers):
    """What has been told at each prompt, with the reply to it. After a fault, that is its place."""
    try:
        session = Session(rules, rules.resolve_options({}), seed)
        for answer in answers:
            is_asked = isinstance(session.prompt, Question)
            yield told(session.game), ("y" if answer else "n") if is_asked else ""
            session.move(answered(session.prompt, answer) if is_asked else reported(None))
    except RulesError as error:
        yield error.diagnostics[0].span.at, None


def screens(path, seed, replies):
    looks = "help\nwhy\nwhy all\nstate\n"
    typed = looks + "".join(f"{reply}\n{looks}" for reply in replies)
    result = automa("play", path, "--seed", seed, input=typed)
    return re.sub(r"Seed: \d+|--resume \S+|fault-\w+", "", result.out + result.err)


@pytest.mark.parametrize("number", range(2 * len(LINES)))
def test_screens_differ_only_after_the_rules_have_told_the_difference(number, tmp_path):
    path, dice = write_rules(tmp_path, ruleset(number)), Random(number)
    rules, answers = load_rules(path), [dice.random() < 0.2 for _ in range(30)]
    first, *others = (list(states(rules, seed, answers)) for seed in range(3))
    for seed, other in enumerate(others, 1):
        pairs = list(zip(first, other, strict=False))
        same = next((at for at, (one, two) in enumerate(pairs) if one != two), len(pairs))
        if same:
            replies = [reply for _, reply in first[: same - 1]]
            assert screens(path, 0, replies) == screens(path, seed, replies)
