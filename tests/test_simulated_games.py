"""A simulated game must be the game that `run --auto` plays with the same seed."""

import json
from collections import Counter

import pytest

from automa.game.rules import load_rules
from automa.simulation.simulator import Plan, Simulator
from tests.support import automa, write_rules

CARDS = """
    type Order:
      pay: number
    cards orders of Order:
      | id | pay |
      | 1  | 2   |
      | 2  | 9   |
    pile deck of Order
    pile played of Order
"""
FROM_A_FILE = """
    var coins = 0
    type Order:
      effect: action
    cards orders of Order from "orders.csv"
    action gain(n: number):
      score "Gain" = n
    game:
      coins = 5
      score "Start" = 3
      for order in orders:
        do order.effect
"""
GAMES = {
    "a file's cards read a var and a label": FROM_A_FILE,
    "a var that only adds to itself": """
    var told: optional number = none
    game:
      told = 0
      told += random(1..6)
      tell "{told}"
      score "Die" = random(1..6)
    """,
    "an unread var's change is still a moment for triggers": CARDS
    + """
    var coins = 0
    var noted = no
    when count(played) > 0:
      coins += 5
    action take(order: Order):
      noted = yes
      score "Coins" = coins
    game:
      put orders on deck
      do take(draw deck onto played)
    """,
    "a fault in a later candidate": """
    var last = 0
    choice pick of n from [1, last]:
      where 6 / n > 1
    game:
      last = random(0..1)
      score "Pick" = pick
    """,
    "a later candidate that is no key": """
    var built[1..2] = 1
    choice pick of n from [1, random(2..3)]:
      where built[n] > 0
    game:
      repeat 2:
        score "Pick" = pick
    """,
    "deep rules inside each other": "    var n = 1\n    define d9 = n\n"
    + "".join(f"    define d{i} = {'-(' * 50}d{i + 1}{')' * 50}\n" for i in range(9))
    + '    game:\n      score "Deep" = d0\n',
    "a long line of fixed defines": "    define d90 = 1\n"
    + "".join(f"    define d{i} = 1 + d{i + 1}\n" for i in range(90))
    + '    game:\n      score "Long" = d0\n',
    "a long loop that seldom calls a large rule": "    var n = 0\n"
    + "".join(f"    action a{i}:\n" + "      n += 1\n" * 60 for i in range(15))
    + "    game:\n      repeat 70000:\n        if n == 0:\n"
    + "".join(f"          do a{i}\n" for i in range(15))
    + '      score "N" = n\n',
    "locals of rules compiled in their caller's place": """
    define pair(a: number, b: number) = a * 10 + b
    define spread(a: number) = sum([pair(a, y) for y in 1..a])
    action bump(n: number, by: number):
      n += by
      for i in [1, 2]:
        i += n
        score "Bump" = i
      require n > 3
      if n > 5:
        done
      score "Middle" = n
    action twice(n: number):
      do bump(n, n)
      do bump(by: n, n: 1)
      score "Kept" = n
    game:
      let x = random(1..4)
      for k in [1, 2, 3]:
        do twice(x) and if so twice(k)
        x = pair(pair(0, k), pair(0, x)) mod 4
        score "Spread" = spread(spread(1) - 9) + spread(x)
      do twice(2)
    """,
    "remembered defines with seats, modules and tracks": """
    shared option automatas: number within 1..3 = 2
    seats "Automata" = automatas
    var coins = 0
    shared var boom = no
    track fame:
      | step | bonus |
      | 0    | 0     |
      | 1    | 7     |
    define total = sum([coins of s for s in seats]) + fame.bonus + seat
    define scaled(n: number) = sum([total for i in 1..n])
    module booming when boom:
      replace total = usual * 2
    when total > 12:
      score "Rich" = 100
    game:
      repeat 3:
        for s in seats:
          as s:
            coins += random(1..3)
            score "Total" = total + scaled(2) of 1
            fame.step = random(0..1)
            score "Fame" = scaled(2)
            boom = chance(50)
            score "Boom" = scaled(2)
    """,
    "assumed events and answers keep to their own chance": """
    var coins = 0
    question rich "Over {random(1..6)}?": yes_no
    question size "How many?": number within 1..6
      assume (random(1..6) if rich else 1)
    event raid "Raid":
      assume rich and chance(70)
      coins += size
    event gift(n: number within 1..3) "Gift":
      assume chance(n * 30)
      coins += n * random(1..6)
    game:
      repeat 4:
        phase "Round {random(1..6)}":
          wait "Go on, {size}."
          tell "{rich}"
      score "Coins" = coins * 10 + random(1..6)
    """,
}


def counted_in(events):
    kinds = {"try": "action", "result": "happened", "ask": "question", "draw": "card", "trigger": "trigger"}
    return Counter(
        kinds[each["event"]] for each in events if each["event"] in kinds and each.get("done", True)
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_simulated_game_is_the_game_that_is_run(name, tmp_path):
    (tmp_path / "orders.csv").write_text('id,effect\n1,gain(coins)\n2,"gain(score(""Start""))"\n')
    rules = write_rules(tmp_path, GAMES[name])
    full, bare = (Simulator(load_rules(rules), Plan(score_only=only)) for only in (False, True))
    for seed in range(3):
        run = automa("run", rules, "--auto", "--json", "--seed", seed)
        tally, scored = full.play([seed]), bare.play([seed])
        assert tally.failed == scored.failed == run.status
        if not run.status:
            events = [json.loads(line) for line in run.out.splitlines()]
            points = sum(each["points"] for each in events if each["event"] == "score")
            assert tally.score.total == scored.score.total == points
            counts = Counter()
            for probe, count in zip(full.program.probes.all, tally.counts, strict=True):
                counts[probe.kind] += count * (probe.kind not in ("leaf", "fallback", "card action"))
            assert +counts == counted_in(events)


def test_a_fault_in_an_outline_fails_the_games_that_reach_it(tmp_path):
    rules = write_rules(
        tmp_path, 'action roll:\n  tell "{random(1..6)}"\ngame:\n  if chance(50): outline roll'
    )
    failing = [seed for seed in range(10) if automa("run", rules, "--auto", "--seed", seed).status]
    assert 0 < len(failing) < 10
    result = automa("simulate", rules, "--games", 10, "--json")
    assert [failure["seed"] for failure in json.loads(result.out)["failures"]] == failing


def test_a_fault_in_an_outline_is_reported_before_a_later_one(tmp_path):
    rules = 'var zero = 0\naction roll:\n  tell "{random(1..6)}"\ngame:\n  outline roll\n  zero = 1 / zero'
    result = automa("simulate", write_rules(tmp_path, rules), "--games", 1, "--json")
    assert "because it uses chance" in json.loads(result.out)["failures"][0]["error"]


def test_games_that_fail_to_start_leave_the_others(tmp_path):
    rules = write_rules(tmp_path, 'var share = 6 / (1 - random(0..1))\ngame: score "S" = share')
    failing = [seed for seed in range(10) if automa("run", rules, "--auto", "--seed", seed).status]
    assert 0 in failing and len(failing) < 10
    result = automa("simulate", rules, "--games", 10, "--json")
    assert [failure["seed"] for failure in json.loads(result.out)["failures"]] == failing
