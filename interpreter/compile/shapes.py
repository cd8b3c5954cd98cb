"""What is known about a closure. Calls are the main cost, so a simple part is folded into its user."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value

_MOST_NESTED = 20  # statements of a block that may become forks inside each other


class Shape(Enum):
    """Beside each is the detail that `shape` gives for it."""

    CONSTANT = auto()  # a list of the value
    LOCAL = auto()  # its slot in the frame
    SLOT = auto()  # its slot in the state
    KEYED = auto()  # the slot in the state, and the key's in the frame
    COUNT = auto()  # the pile's slot
    FIELD = auto()  # the record's slot in the frame, and the field's position
    GUARDS = auto()  # the code whose value is checked
    COMPARISON = auto()  # the relation, the left side's code and the right side's value
    PARTS = auto()  # the statements of a sequence
    REQUIRES = auto()  # the condition
    GOES_ON = auto()  # yes: see `never_ending`
    TICK = auto()  # counts for some probes: the detail is them, and how to make one tick of several
    SKIPPABLE = auto()  # yes: see `skippable`


def _shaped(code: Code, kind: Shape, detail: object) -> Code:
    setattr(code, kind._name_, detail)
    return code


def shape(code: Code | None, kind: Shape) -> Any:
    """The detail, or none if the code has no such shape."""
    return getattr(code, kind._name_, None)


def constant(value: Value) -> Code:
    return _shaped(lambda m, f: value, Shape.CONSTANT, [value])


def is_constant(code: Code) -> bool:
    return shape(code, Shape.CONSTANT) is not None


def value_of(code: Code) -> Value:
    return shape(code, Shape.CONSTANT)[0]


def does_nothing(code: Code) -> bool:
    return is_constant(code) and value_of(code) is None


def guarding(guarded: Code, inner: Code) -> Code:
    return _shaped(guarded, Shape.GUARDS, inner)


def local_reader(slot: int) -> Code:
    return _shaped(lambda m, f: f[slot], Shape.LOCAL, slot)


def state_reader(slot: int) -> Code:
    return _shaped(lambda m, f: m.state[slot], Shape.SLOT, slot)


def keyed_reader(slot: int, local: int, check_key: Code) -> Code:
    """The key is checked only once it has proved to be missing."""

    def read(m: Machine, f: Frame) -> Value:
        try:
            return m.state[slot][f[local]]
        except KeyError:
            return check_key(m, f)

    return _shaped(read, Shape.KEYED, (slot, local))


def pile_counter(slot: int) -> Code:
    return _shaped(lambda m, f: len(m.state[slot].cards), Shape.COUNT, slot)


def field_reader(slot: int, position: int) -> Code:
    """Of a local that is sure to hold a record."""
    return _shaped(lambda m, f: f[slot].values[position], Shape.FIELD, (slot, position))


def sequence(statements: Sequence[Code]) -> Code:
    """Runs the statements until one gives an ending."""
    codes = [
        part for code in statements for part in shape(code, Shape.PARTS) or [code] if not does_nothing(part)
    ]
    codes = _with_ticks_merged(codes)
    if len(codes) <= 1:
        return codes[0] if codes else constant(None)

    def block(m: Machine, f: Frame) -> Value:
        for code in codes:
            ending = code(m, f)
            if ending is not None:
                return ending
        return None

    return _shaped(
        _plain_block(codes) if all(shape(code, Shape.GOES_ON) for code in codes) else block,
        Shape.PARTS,
        codes,
    )


def tick(probes: tuple[int, ...], make: Callable[[tuple[int, ...]], Code]) -> Code:
    return never_ending(_shaped(make(probes), Shape.TICK, (probes, make)))


def _with_ticks_merged(codes: Sequence[Code]) -> list[Code]:
    """Statements that cannot end their block all run, so one count serves them."""
    merged: list[Code] = []
    open_tick = None
    for code in codes:
        own = shape(code, Shape.TICK)
        if own and open_tick is not None:
            merged[open_tick] = tick(shape(merged[open_tick], Shape.TICK)[0] + own[0], own[1])
            continue
        open_tick = len(merged) if own else open_tick if shape(code, Shape.GOES_ON) else None
        merged.append(code)
    return merged


def _plain_block(codes: Sequence[Code]) -> Code:
    first, second = codes[:2]

    def pair(m: Machine, f: Frame) -> None:
        first(m, f)
        second(m, f)

    def block(m: Machine, f: Frame) -> None:
        for code in codes:
            code(m, f)

    return never_ending(pair if len(codes) == 2 else block)


def requiring(condition: Code) -> Code:
    """Ends its action as not available, with no reason given, unless the condition holds."""
    return _shaped(lambda m, f: None if condition(m, f) else False, Shape.REQUIRES, condition)


def skippable(code: Code) -> Code:
    """Marks a statement that does nothing but, perhaps, end its action."""
    return _shaped(code, Shape.SKIPPABLE, True)


def never_ending(code: Code) -> Code:
    """Marks a statement that always gives none."""
    return _shaped(code, Shape.GOES_ON, True)


def without_ending(code: Code) -> Code:
    """Runs the statements until one gives an ending, and then goes on."""
    codes = shape(code, Shape.PARTS) or [code]
    if all(is_constant(each) or shape(each, Shape.SKIPPABLE) for each in codes):
        return constant(None)
    plain = next((place for place, each in enumerate(codes) if not shape(each, Shape.GOES_ON)), None)
    if plain is None:
        return code
    if (required := shape(codes[plain], Shape.REQUIRES)) and len(codes) <= _MOST_NESTED:
        fork = branch(required, without_ending(sequence(codes[plain + 1 :])), constant(None))
        return sequence([*codes[:plain], fork])

    def block(m: Machine, f: Frame) -> None:
        for code in codes:
            if code(m, f) is not None:
                return

    def pair(m: Machine, f: Frame) -> None:
        if first(m, f) is None:
            last(m, f)

    first, last = codes[0], codes[-1]
    return never_ending(pair if len(codes) == 2 else block)


def branch(condition: Code, body: Code, otherwise: Code) -> Code:
    """For an `if`, and for `a if condition else b`. A plain condition is tested in place."""
    code = _one_way(condition, body) if does_nothing(otherwise) else _two_ways(condition, body, otherwise)
    goes_on = all(shape(part, Shape.GOES_ON) or does_nothing(part) for part in (body, otherwise))
    return never_ending(code) if goes_on else code


def _one_way(condition: Code, body: Code) -> Code:
    holds, left, fixed = shape(condition, Shape.COMPARISON) or (None, None, None)
    if holds and (slot := shape(left, Shape.SLOT)):
        return lambda m, f: body(m, f) if holds(m.state[slot], fixed) else None
    if holds and (local := shape(left, Shape.LOCAL)) is not None:
        return lambda m, f: body(m, f) if holds(f[local], fixed) else None
    if holds and (field := shape(left, Shape.FIELD)):
        owner, position = field
        return lambda m, f: body(m, f) if holds(f[owner].values[position], fixed) else None
    if holds and left and not (shape(left, Shape.COUNT) or shape(left, Shape.KEYED)):
        return lambda m, f: body(m, f) if holds(left(m, f), fixed) else None
    return lambda m, f: body(m, f) if condition(m, f) else None


def _two_ways(condition: Code, body: Code, otherwise: Code) -> Code:
    slot = shape(condition, Shape.SLOT)
    if is_constant(body) and is_constant(otherwise):
        one, other = value_of(body), value_of(otherwise)
        if slot:
            return lambda m, f: one if m.state[slot] else other
        return lambda m, f: one if condition(m, f) else other
    if slot:
        return lambda m, f: body(m, f) if m.state[slot] else otherwise(m, f)
    return lambda m, f: body(m, f) if condition(m, f) else otherwise(m, f)


def related(holds: Callable[[Value, Value], Value], left: Code, right: Code) -> Code:
    """`holds` of the two values, with a plain operand read in place."""
    if not is_constant(right):
        if is_constant(left):
            first = value_of(left)
            return lambda m, f: holds(first, right(m, f))
        if (local := shape(left, Shape.LOCAL)) is not None:
            return lambda m, f: holds(f[local], right(m, f))
        return lambda m, f: holds(left(m, f), right(m, f))
    return _shaped(
        _related_to(holds, left, value_of(right)), Shape.COMPARISON, (holds, left, value_of(right))
    )


def _related_to(holds: Callable[[Value, Value], Value], left: Code, fixed: Value) -> Code:
    if keyed := shape(left, Shape.KEYED):
        values, key = keyed

        def keyed_holds(m: Machine, f: Frame) -> Value:
            try:
                return holds(m.state[values][f[key]], fixed)
            except KeyError:
                return left(m, f)  # says which key is wrong

        return keyed_holds
    if (local := shape(left, Shape.LOCAL)) is not None:
        return lambda m, f: holds(f[local], fixed)
    if pile := shape(left, Shape.COUNT):
        return lambda m, f: holds(len(m.state[pile].cards), fixed)
    if slot := shape(left, Shape.SLOT):
        return lambda m, f: holds(m.state[slot], fixed)
    if field := shape(left, Shape.FIELD):
        owner, position = field
        return lambda m, f: holds(f[owner].values[position], fixed)
    return lambda m, f: holds(left(m, f), fixed)


def first_passing(source: Code, local: int, condition: Code, steps: int) -> Code:
    """The first item for which the condition holds, or none. A fault in a later item is still met."""

    def first(m: Machine, f: Frame, items: Sequence[Value]) -> Value:
        passing = [f[local] for f[local] in items if condition(m, f)]
        return passing[0] if passing else None

    comparison: Any = shape(condition, Shape.COMPARISON) or (None, None, None)
    holds, left, fixed = comparison
    slot, key = shape(left, Shape.KEYED) or (0, None)

    def search(m: Machine, f: Frame) -> Value:
        items = source(m, f)
        m.steps -= steps * len(items)
        if key != local:
            return first(m, f, items)
        values = m.state[slot]
        for item in items:  # here only a missing key can be a fault
            if item not in values:
                return first(m, f, items)
        for item in items:
            if holds(values[item], fixed):
                return item
        return None

    return search
