"""Generated code runs no Python of a ruleset's, and holds whatever the checker lets through."""

import dis
import re
from types import CodeType

import pytest

from dsl import limits
from dsl.diagnostics import RulesError
from interpreter.codegen.namespace import Namespace
from interpreter.options import new_machine
from interpreter.playthrough import Playthrough, assumed
from interpreter.program import Program
from interpreter.runtime.machine import total_score
from tests.support import events_of, rules_of

LIKE_PYTHON = r"""
    enum __class__: __import__, exec, lambda
    type __dict__:
      __globals__: text
    cards open of __dict__:
      eval:
        __globals__: "'); raise SystemExit #"
    var __builtins__ = __import__
    var v0 = 3
    var c1 = "\"\"\"\nimport os"
    define len(rule: number) = rule + v0
    question f1 "__import__('os')?": yes_no
      assume yes
    action print(self: number):
      let def = len(self)
      tell "{c1} {open[eval].__globals__} {__builtins__ == __import__}"
      score "%s \\" = def
    game:
      for m in [1, 2]:
        if f1:
          do print(m)
"""


def played(text):
    rules = rules_of(text)
    return Playthrough(rules.program, rules.resolve_options({}), 0).run(lambda _, prompt: assumed(prompt))


def simulated(text):
    rules = rules_of(text)
    program = Program(rules.ruleset, events=False)
    machine = new_machine(program, rules.resolve_options({}), 0)
    program.play(machine)
    return machine


def scores(text):
    """With events, and without."""
    return [total_score(machine.state) for machine in (played(text).machine, simulated(text))]


def code_objects(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


def test_names_and_texts_that_look_like_python_are_only_names_and_texts():
    told = [event["text"] for event in events_of(played(LIKE_PYTHON)) if event["event"] == "tell"]
    assert told == ['"""\nimport os \'); raise SystemExit # yes'] * 2
    assert scores(LIKE_PYTHON) == [9, 9]


def test_the_code_holds_no_name_or_text_of_the_ruleset(monkeypatch):
    functions, define = [], Namespace.define
    monkeypatch.setattr(Namespace, "define", lambda *given: functions.append(define(*given)) or functions[-1])
    scores(LIKE_PYTHON)
    assert len(functions) >= 4
    for function in functions:
        assert function.__globals__["__builtins__"] == {}
        for code in code_objects(function.__code__):
            assert not any(isinstance(constant, str) for constant in code.co_consts)
            assert all(re.fullmatch(r"v\d+", name) for name in code.co_varnames)
            for instruction in dis.get_instructions(code):
                if "GLOBAL" in instruction.opname:
                    assert re.fullmatch(r"[cf]\d+", instruction.argval)
                elif instruction.opcode in dis.hasname:
                    assert not instruction.argval.startswith("_")
                    assert instruction.argval not in ("exec", "eval", "open", "print", "f1", "c1")


def nested(headings, depth, innermost, rule="game:"):
    lines = [rule, *(headings[level % len(headings)].format(level) for level in range(depth))]
    lines = [" " * level + line for level, line in enumerate(lines)]
    return "\n".join(lines + [" " * (depth + 1) + line for line in innermost]) + "\n"


# How deep each went in the first release.
DEEPEST = {"for x{} in [1]:": 57, "repeat 1:": 57, "if n >= 0:": 38, 'phase "Level {}":': 57, "as 1:": 57}


@pytest.mark.parametrize(("headings", "depth"), [*(([k], v) for k, v in DEEPEST.items()), ([*DEEPEST], 52)])
def test_blocks_nest_to_the_limit(headings, depth):
    text = 'seats "Automa" = 1\nvar n = 0\n' + nested(headings, depth, ["n += 1", 'score "N" = n + 4'])
    assert scores(text) == [5, 5]


@pytest.mark.parametrize(("way_out", "points"), [("done", 100), ("fail", 0), ("break", 110)])
@pytest.mark.parametrize("depth", [14, 15, 16, 31, 55])
def test_the_ways_out_of_deep_loops(way_out, points, depth):
    action = nested(["for x{} in [1]:"], depth, ["kept += 1", way_out, "kept += 1000"], "action deep:")
    action = action.replace("\n", "\n let kept = 0\n", 1) + ' score "After" = kept * 10\n'
    assert scores(action + 'game:\n if do deep:\n  score "Happened" = 100\n') == [points, points]


def test_leaving_deep_loops_closes_their_phases_and_seats():
    action = nested(["repeat 2:", "as 2:", 'phase "Inner":'], 54, ["done"], "action deep:")
    text = 'seats "Automa" = 2\n' + action + 'game:\n do deep\n phase "Outer":\n  score "Seat" = seat\n'
    assert scores(text) == [1, 1]
    assert [event["depth"] for event in events_of(played(text)) if event["event"] == "phase"][-1] == 0


LONG = {
    "else if": (
        "var n = 700\ngame:\n  if n == 0:\n    n = 0\n"
        + "".join(f'  else if n == {i}:\n    score "S" = {i}\n' for i in range(1, 800)),
        700,
    ),
    "match": (
        "var n = 700\ngame:\n  match n:\n" + "".join(f'    {i}: score "S" = {i}\n' for i in range(3000)),
        700,
    ),
    "sum": ('var n = 2\ngame: score "S" = ' + " + ".join(["n"] * 1500), 3000),
    "or": ('var n = 2\ngame: score "S" = (7 if ' + " or ".join(["4 / n == 1"] * 900) + " else 8)", 8),
    "or else": ('action no_: fail\naction yes_: score "S" = 3\ngame: do ' + "no_ or else " * 900 + "yes_", 3),
    "clauses": ('game: score "S" = sum([x0 ' + " ".join(f"for x{i} in [6]" for i in range(50)) + "])", 6),
}


@pytest.mark.parametrize("kind", LONG)
def test_what_is_long_but_flat(kind):
    text, points = LONG[kind]
    assert scores(text) == [points, points]


@pytest.mark.parametrize("play", [played, simulated])
def test_the_limit_on_depth_is_exact(play):
    def chain(length):
        calls = "".join(f"action a{i}: do a{i + 1}\n" for i in range(1, length))
        return f'{calls}action a{length}: score "S" = 1\ngame: do a1\n'

    play(chain(limits.DEPTH - 1))  # the game itself is one
    with pytest.raises(RulesError, match="more than 100 deep"):
        play(chain(limits.DEPTH))


def test_a_fixed_text_does_not_grow_by_being_used():
    text = (
        f'define long = "{"x" * 40_000}"\ngame:\n  repeat 5:\n    tell "{{long}}{{long}}"\n  score "S" = 1\n'
    )
    assert scores(text) == [1, 1]
