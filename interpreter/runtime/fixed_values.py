"""The values that a test's `answer` gives a `define`. They lie in a slot, so that a trial uses none up."""

from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Value

Arguments = tuple[Value, ...]


def queue(m: Machine, slot: int, arguments: Arguments | None, values: tuple[Value, ...]) -> None:
    """Without `arguments`, they are for any."""
    others = [each for each in m.states[0][slot] or () if each[0] != arguments]
    m.states[0][slot] = (*others, (arguments, values))


def take(m: Machine, slot: int, arguments: Arguments) -> tuple[Value, ...]:
    """The next value in a tuple, which is empty if none is fixed. The last is used again and again."""
    for wanted in (arguments, None):
        for given, values in m.states[0][slot] or ():
            if given == wanted:
                queue(m, slot, given, values[1:] or values)
                return (values[0],)
    return ()
