"""The built-in values and functions."""

from collections.abc import Callable, Sequence

from dsl import limits, nodes, symbols, types
from dsl.nodes import Expr
from dsl.source import Span
from interpreter import chance
from interpreter.compile.base import BaseCompiler
from interpreter.compile.shapes import Shape, keyed_reader, pile_counter, shape, state_reader
from interpreter.errors import play_error, too_large
from interpreter.graphs import Graph
from interpreter.machine import SCORES, SEAT, Code, Frame, Machine
from interpreter.values import Value, shown

Items = tuple[Value, ...]

_OF_A_LIST: dict[str, Callable[[Items], Value]] = {
    "all": all,
    "any": any,
    "reversed": lambda items: items[::-1],
}


def ranks(type: types.Type) -> dict[Value, int] | None:
    """The order of an enum's members; none for numbers, which have their own."""
    type = types.present(type)
    return (
        {member: rank for rank, member in enumerate(type.members)} if isinstance(type, types.Enum) else None
    )


class FunctionCompiler(BaseCompiler):
    def built_in_value(self, name: str, span: Span) -> Code:
        if name == "seat":
            return lambda m, f: m.state[SEAT]
        if name == "seats":
            return lambda m, f: tuple(range(1, len(m.states) + 1))
        return lambda m, f: _total(m, [points for _, points in m.state[SCORES]], span)

    def built_in_function(self, call: nodes.Call) -> Code:
        if function := _OF_A_LIST.get(call.callee.text):
            items = self.value(call.arguments[0])

            def of_a_list(m: Machine, f: Frame) -> Value:
                found = items(m, f)
                m.steps -= len(found)
                return function(found)

            return of_a_list
        code: Code = getattr(self, f"_function_{call.callee.text}")(call, *call.arguments)
        return code

    def items(self, expr: Expr) -> Code:
        """Like `value`, for a list that is only looked at: a pile's cards need no copy."""
        if isinstance(self.ruleset.place(expr), symbols.Pile):
            pile = self.place(expr)
            if slot := shape(pile, Shape.SLOT):
                return lambda m, f: m.state[slot].cards
            return lambda m, f: pile(m, f).cards
        return self.value(expr)

    def place(self, expr: Expr) -> Code:
        """What a `var` or a pile holds, under its keys if it has any."""
        symbol = self.ruleset.place(expr)
        slot = self.linkage.slot(symbol)
        if not isinstance(expr, nodes.Index):
            return state_reader(slot)
        key = self.key(expr)
        if (local := shape(shape(key, Shape.GUARDS) or key, Shape.LOCAL)) is not None:
            return keyed_reader(slot, local, key)
        return lambda m, f: m.state[slot][key(m, f)]

    def key(self, expr: nodes.Index) -> Code:
        """A key that the `var` or pile is sure to have: one value, or a tuple of them."""
        symbol = self.ruleset.place(expr)
        assert symbol
        parts = [self._key_part(symbol, key, part) for key, part in zip(symbol.keys, expr.keys, strict=True)]
        if len(parts) == 3:
            one, two, three = parts
            return lambda m, f: (one(m, f), two(m, f), three(m, f))
        if len(parts) == 2:
            first, second = parts
            return lambda m, f: (first(m, f), second(m, f))
        return parts[0] if len(parts) == 1 else lambda m, f: tuple([part(m, f) for part in parts])

    def _key_part(self, symbol: symbols.Keyed, key: symbols.Key, expr: Expr) -> Code:
        code, cards = self.value(expr), key.values
        if not isinstance(cards, symbols.Data):
            return code

        def card_of_the_set(m: Machine, f: Frame) -> Value:
            card = code(m, f)
            if card.cards is not cards:
                raise play_error(f"`{symbol.name}` has no value for a card of `{card.cards.name}`", expr.span)
            return card

        sets = sum(data.record is cards.record for data in self.linkage.tables)
        return card_of_the_set if sets > 1 else code

    def not_empty(self, call: nodes.Call, expr: Expr) -> Code:
        items = self.items(expr)

        def checked(m: Machine, f: Frame) -> Value:
            found = items(m, f)
            if not found:
                raise play_error(
                    f"`{call.callee.text}` of an empty list", call.span, "check its `count` first"
                )
            m.steps -= len(found)
            return found

        return checked

    def _function_chance(self, _: nodes.Call, expr: Expr) -> Code:
        if isinstance(expr, nodes.Number) and expr.value <= 100:
            share = expr.value / 100
            return lambda m, f: m.random() < share
        percent = self.value(expr)

        def roll(m: Machine, f: Frame) -> bool:
            wanted: int = percent(m, f)
            if not 0 <= wanted <= 100:
                raise play_error(f"{wanted} is out of range", expr.span, "a chance is within 0..100")
            return m.random() < wanted / 100

        return roll

    def _function_count(self, _: nodes.Call, expr: Expr) -> Code:
        if isinstance(self.ruleset.place(expr), symbols.Pile) and (
            slot := shape(self.place(expr), Shape.SLOT)
        ):
            return pile_counter(slot)
        items = self.items(expr)
        return lambda m, f: len(items(m, f))

    def graph(self, name: Expr) -> Graph:
        symbol = self.ruleset.meanings[name]
        assert isinstance(symbol, symbols.Graph)
        return self.linkage.graphs[symbol]

    def _function_distance(self, _: nodes.Call, name: Expr, origin: Expr, target: Expr) -> Code:
        graph, start, end = self.graph(name), self.value(origin), self.value(target)

        def distance(m: Machine, f: Frame) -> int | None:
            distances, place = graph.distances(m, start(m, f), origin.span), end(m, f)
            if place not in distances:
                graph.check(place, target.span)
            return distances.get(place)

        return distance

    def _function_reach(self, _: nodes.Call, name: Expr, origin: Expr, steps: Expr) -> Code:
        graph, start, most = self.graph(name), self.value(origin), self.value(steps)

        def reach(m: Machine, f: Frame) -> Items:
            distances, limit = graph.distances(m, start(m, f), origin.span), most(m, f)
            m.steps -= len(distances) >> 1
            return tuple([place for place, distance in distances.items() if 0 < distance <= limit])

        return reach

    def _function_first(self, _: nodes.Call, how_many: Expr, expr: Expr) -> Code:
        number, items = self.value(how_many), self.items(expr)

        def first(m: Machine, f: Frame) -> Items:
            wanted = number(m, f)
            if wanted < 0:
                raise play_error(f"{wanted} is out of range", how_many.span, "`first` takes 0 or more")
            found = tuple(items(m, f)[:wanted])
            m.steps -= len(found)
            return found

        return first

    def _function_joined(self, call: nodes.Call, expr: Expr, between: Expr) -> Code:
        items, separator = self.value(expr), self.value(between)
        list_type = types.present(self.ruleset.types[expr])
        assert isinstance(list_type, types.List)

        def joined(m: Machine, f: Frame) -> str:
            words = [shown(item, list_type.item) for item in items(m, f)]
            glue: str = separator(m, f)
            length = sum(map(len, words)) + len(glue) * (len(words) - 1)
            if length > limits.TEXT_LENGTH:
                raise too_large("text", limits.TEXT_LENGTH, call.span)
            m.steps -= len(words) + length // 8
            return glue.join(words)

        return joined

    def _function_max(self, call: nodes.Call, expr: Expr) -> Code:
        extreme = max if call.callee.text == "max" else min
        items, order = self.not_empty(call, expr), ranks(self.ruleset.types[call])
        if order:
            return lambda m, f: extreme(items(m, f), key=order.__getitem__)
        return lambda m, f: extreme(items(m, f))

    _function_min = _function_max

    def _function_position(self, _: nodes.Call, wanted: Expr, expr: Expr) -> Code:
        item, items = self.value(wanted), self.items(expr)

        def position(m: Machine, f: Frame) -> int | None:
            sought, found = item(m, f), items(m, f)
            m.steps -= len(found) >> 2
            return found.index(sought) + 1 if sought in found else None

        return position

    def _function_random(self, call: nodes.Call, expr: Expr) -> Code:
        items = self.not_empty(call, expr)
        return lambda m, f: chance.pick(m.random, items(m, f))

    def _function_rotated(self, _: nodes.Call, expr: Expr, start: Expr) -> Code:
        items, item = self.value(expr), self.value(start)

        def rotated(m: Machine, f: Frame) -> Value:
            found, first = items(m, f), item(m, f)
            try:
                position = found.index(first)
            except ValueError:
                message = f"the list cannot start at {shown(first, types.UNKNOWN)}, which is not in it"
                raise play_error(message, start.span) from None
            m.steps -= len(found)
            return found[position:] + found[:position]

        return rotated

    def _function_score(self, call: nodes.Call, expr: Expr) -> Code:
        label = self.value(expr)

        def score(m: Machine, f: Frame) -> Value:
            wanted = label(m, f)
            m.steps -= len(m.state[SCORES])
            return _total(m, [points for name, points in m.state[SCORES] if name == wanted], call.span)

        return score

    def _function_sum(self, call: nodes.Call, expr: Expr) -> Code:
        items, span = self.value(expr), call.span
        return lambda m, f: _total(m, items(m, f), span)


def _total(m: Machine, numbers: Sequence[int], span: Span) -> int:
    m.steps -= len(numbers)
    total = sum(numbers)
    if not -limits.NUMBER <= total <= limits.NUMBER:
        raise too_large("number", limits.NUMBER, span)
    return total
