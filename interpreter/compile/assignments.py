"""Compiles changes to locals, `var`s and tracks."""

from collections.abc import Callable

from dsl import limits, nodes, symbols, types
from dsl.nodes import Expr
from dsl.source import Span
from interpreter.compile.expressions import ExpressionCompiler
from interpreter.compile.sizes import concatenated
from interpreter.errors import is_none, out_of_steps, too_large
from interpreter.machine import SEAT, Code, Frame, Machine
from interpreter.values import Value, exported

Store = Callable[[Machine, Value, Value], None]  # takes the key, if there is one, and the value


def limited(type: types.Type, span: Span) -> Callable[[Value], Value] | None:
    """What keeps a number within the ends of its `var`."""
    inner = types.present(type)
    if not isinstance(inner, types.Number):
        return None
    low, high = (inner.within[0], inner.within[-1]) if inner.within else (-limits.NUMBER, limits.NUMBER)

    def limit(value: Value) -> Value:
        if value is None or low <= value <= high:
            return value
        if inner.within is None:
            raise too_large("number", limits.NUMBER, span)
        return low if value < low else high

    return limit


class AssignmentCompiler(ExpressionCompiler):
    def _assign(self, assign: nodes.Assign) -> Code:
        target = assign.target
        combine = self.combiner(assign)
        value = self.value(assign.value)
        if symbol := self.ruleset.place(target) or self.ruleset.track(target):
            return self.stored(symbol, target, value, combine, assign.span)
        local = self.local(target)
        limit = limited(self.ruleset.types[target], assign.span) if combine else None

        def assign_local(m: Machine, f: Frame) -> None:
            new = combine(m, f[local], value(m, f)) if combine else value(m, f)
            f[local] = limit(new) if limit else new

        return assign_local

    def combiner(self, assign: nodes.Assign) -> Callable[[Machine, Value, Value], Value] | None:
        """What `+=` or `-=` makes of the old value and the new."""
        if assign.operator == "=":
            return None
        type, span = self.ruleset.types[assign.target], assign.target.span
        is_list = isinstance(types.present(type), types.List)
        joined = self.sized(assign.target, lambda m, lists: concatenated(m, lists, span))
        sign = 1 if assign.operator == "+=" else -1

        def combine(m: Machine, old: Value, change: Value) -> Value:
            if old is None:
                raise is_none(span)
            return joined(m, [old, change]) if is_list else old + sign * change

        return combine

    def stored(
        self,
        symbol: symbols.Declared,
        target: Expr,
        value: Code,
        combine: Callable[[Machine, Value, Value], Value] | None,
        span: Span,
        silent: bool = False,
    ) -> Code:
        slot = self.linkage.slot(symbol)
        store = self.storer(symbol, span, silent)
        if isinstance(symbol, symbols.Data) and not silent:
            store = self.walker(symbol, store, span)
        key = self.key(target) if isinstance(target, nodes.Index) else None

        def assign(m: Machine, f: Frame) -> None:
            which = key(m, f) if key else None
            if combine:
                old = m.state[slot][which] if key else m.state[slot]
                store(m, which, combine(m, old, value(m, f)))
            else:
                store(m, which, value(m, f))

        return assign

    def storer(self, symbol: symbols.Declared, span: Span, silent: bool) -> Store:
        slot, shared, watched = (
            self.linkage.slot(symbol),
            symbol.marked("shared"),
            symbol in self.linkage.watched,
        )
        keyed = isinstance(symbol, symbols.Keyed) and bool(symbol.keys)
        type = symbol.value_type
        if isinstance(symbol, symbols.Data):
            steps = list(self.linkage.tables[symbol].by_key)
            type = types.Number(range(steps[0], steps[-1] + 1))
        limit, derived = limited(type, span), self.linkage.derived_slots(symbol)
        extra = {"hidden": True} if symbol.marked("hidden") else {}

        def store(m: Machine, key: Value, value: Value) -> None:
            if limit:
                value = limit(value)
            holder, place = (m.state[slot], key) if keyed else (m.state, slot)
            old, holder[place] = holder[place], value
            if shared and not keyed:
                for state in m.states:
                    state[slot] = value
            if derived and old != value:
                for state in m.states:
                    for stale in derived:
                        state[stale] = None
            if watched:
                m.unsettled = True
            if m.listener and not silent and old != value:
                where = {"key": exported(key)} if keyed else {}
                seat = None if shared else m.state[SEAT]
                m.emit("change", span, seat, name=symbol.name, **where, to=m.logged(value), **extra)

        if not self.probes.all or not isinstance(symbol, symbols.Data):
            return store
        track, marked = symbol, self.probes.marked

        def counted(m: Machine, key: Value, value: Value) -> None:
            store(m, key, value)
            marked(track, m.state[slot])

        return counted

    def walker(self, track: symbols.Data, store: Store, span: Span) -> Store:
        """Moves the marker one row at a time, running the rows' effects."""
        slot, rows = self.linkage.slot(track), self.linkage.tables[track].by_key
        moves = self.linkage.slot((track, "moves"))
        lowest, highest = min(rows), max(rows)
        on_reach, on_leave = (
            track.record.position(name) if name in track.record.fields else None
            for name in ("on_reach", "on_leave")
        )
        settle, shared = self.linkage.triggers.settle, track.marked("shared")

        def walk(m: Machine, _: Value, goal: int) -> None:
            goal = min(max(goal, lowest), highest)
            state = m.state
            counter = m.states[0] if shared else state
            while (step := state[slot]) != goal:
                m.steps -= 4
                if m.steps < 0:
                    raise out_of_steps(span)
                row, column = (step + 1, on_reach) if goal > step else (step, on_leave)
                store(m, None, step + 1 if goal > step else step - 1)
                this_move = counter[moves] = (counter[moves] or 0) + 1
                if column is not None and (effect := rows[row].values[column]):
                    reason = m.reason
                    effect.run(m, [])
                    m.reason = reason
                if m.unsettled:
                    settle(m)
                if counter[moves] != this_move:
                    return

        return walk
