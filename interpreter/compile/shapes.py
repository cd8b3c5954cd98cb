"""What is known about a closure. Calls are the main cost, so a simple part is folded into its user."""

from collections.abc import Callable, Sequence
from typing import Any

from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value


def _shaped(code: Code, shape: str, detail: object) -> Code:
    vars(code)[shape] = detail
    return code


def shape(code: Code | None, name: str) -> Any:
    return getattr(code, name, None)


def constant(value: Value) -> Code:
    return _shaped(lambda m, f: value, "constant", [value])


def is_constant(code: Code) -> bool:
    return shape(code, "constant") is not None


def value_of(code: Code) -> Value:
    return shape(code, "constant")[0]


def does_nothing(code: Code) -> bool:
    return is_constant(code) and value_of(code) is None


def guarding(guarded: Code, inner: Code) -> Code:
    return _shaped(guarded, "guards", inner)


def local_reader(slot: int) -> Code:
    return _shaped(lambda m, f: f[slot], "local", slot)


def state_reader(slot: int) -> Code:
    return _shaped(lambda m, f: m.state[slot], "slot", slot)


def keyed_reader(slot: int, local: int) -> Code:
    return _shaped(lambda m, f: m.state[slot][f[local]], "keyed", (slot, local))


def field_reader(slot: int, position: int) -> Code:
    """Of a local that is sure to hold a record."""
    return _shaped(lambda m, f: f[slot].values[position], "field", (slot, position))


def sequence(statements: Sequence[Code]) -> Code:
    """Runs the statements until one gives an ending."""
    codes = [part for code in statements for part in shape(code, "parts") or [code] if not does_nothing(part)]
    if len(codes) <= 1:
        return codes[0] if codes else constant(None)

    def block(m: Machine, f: Frame) -> Value:
        for code in codes:
            ending = code(m, f)
            if ending is not None:
                return ending
        return None

    return _shaped(block, "parts", codes)


def without_ending(code: Code) -> Code:
    """Runs the statements until one gives an ending, and then goes on."""
    if is_constant(code):
        return constant(None)
    codes = shape(code, "parts") or [code]

    def block(m: Machine, f: Frame) -> None:
        for code in codes:
            if code(m, f) is not None:
                return

    return block


def branch(condition: Code, body: Code, otherwise: Code) -> Code:
    """A comparison with a constant is made in place."""
    holds, left, fixed = shape(condition, "comparison") or (None, None, None)
    if holds and (slot := shape(left, "slot")):
        if does_nothing(otherwise):
            return lambda m, f: body(m, f) if holds(m.state[slot], fixed) else None
        return lambda m, f: body(m, f) if holds(m.state[slot], fixed) else otherwise(m, f)
    if not does_nothing(otherwise):
        return lambda m, f: body(m, f) if condition(m, f) else otherwise(m, f)
    if holds and (field := shape(left, "field")):
        owner, position = field
        return lambda m, f: body(m, f) if holds(f[owner].values[position], fixed) else None
    return lambda m, f: body(m, f) if condition(m, f) else None


def related(holds: Callable[[Value, Value], Value], left: Code, right: Code) -> Code:
    """`holds` of the two values, with a plain operand read in place."""
    if not is_constant(right):
        if (local := shape(left, "local")) is not None:
            return lambda m, f: holds(f[local], right(m, f))
        return lambda m, f: holds(left(m, f), right(m, f))
    return _shaped(_related_to(holds, left, value_of(right)), "comparison", (holds, left, value_of(right)))


def _related_to(holds: Callable[[Value, Value], Value], left: Code, fixed: Value) -> Code:
    if keyed := shape(left, "keyed"):
        values, key = keyed
        return lambda m, f: holds(m.state[values][f[key]], fixed)
    if (local := shape(left, "local")) is not None:
        return lambda m, f: holds(f[local], fixed)
    if slot := shape(left, "slot"):
        return lambda m, f: holds(m.state[slot], fixed)
    if field := shape(left, "field"):
        owner, position = field
        return lambda m, f: holds(f[owner].values[position], fixed)
    return lambda m, f: holds(left(m, f), fixed)
