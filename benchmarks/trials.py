"""A trial against the action itself, without events, as `simulate` plays."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.timing import best_of, seconds
from dsl.check import check
from dsl.files.bundle import Bundle, source_of
from interpreter.program import Program

PASSES = 2_000

RULES = """
automa "Trials"
language 1

enum Piece: scout, soldier, guard, fort
var pieces[1..{places}, Piece]: number within 0..9999 = 3000
var coins = 5000
var marches = 0
var seen = 0

define troops(place: number within 1..{places}) = pieces[place, scout] + pieces[place, soldier]

action earn:
  coins += 1

action march(origin: number within 1..{places}, goal: number within 1..{places}):
  require coins > 0 and troops(origin) > pieces[goal, guard]
  require pieces[goal, fort] > 0
  for piece in [scout, soldier]:
    let moving = min([1, pieces[origin, piece]])
    pieces[origin, piece] -= moving
    pieces[goal, piece] += moving
  if troops(goal) > pieces[goal, guard]:
    pieces[goal, guard] -= 1
  coins -= 1
  marches += 1

{trigger}

game:
  repeat {passes}:
    {line}
"""
# An action that may set off a trigger could do anything, so its trial needs a whole checkpoint.
TRIGGERS = {"": "", ", which a trigger watches": "when coins < 0:\n  seen = 0"}
ACTIONS = {"a march": "march(1, 2)", "a one-line action": "earn"}


def measure() -> Iterator[tuple[str, str]]:
    for where, trigger in TRIGGERS.items():
        for name, action in ACTIONS.items():
            figures = (_ratio(action, trigger, keys) for keys in (100, 10_000))
            yield f"A trial of {name} against the action{where}", "; ".join(figures)


def _ratio(action: str, trigger: str, keys: int) -> str:
    """Both rivals read the value that the action leaves."""
    lines = f"do {action}\n    seen = coins", f"seen = coins after {action}"
    done, tried = best_of(20, *(_game(line, trigger, keys) for line in lines))
    return f"{tried / done:.1f}× with {keys:,} keys (+{(tried - done) / PASSES * 1e6:.2f} µs)"


def _game(line: str, trigger: str, keys: int) -> Callable[[], float]:
    text = RULES.format(places=keys // 4, trigger=trigger, passes=PASSES, line=line)
    source = source_of(text.encode(), "rules.automa", "rules.automa")
    program = Program(check(Bundle((source,))), events=False)
    return lambda: seconds(partial(program.play, program.new_machine([{}], 0)))
