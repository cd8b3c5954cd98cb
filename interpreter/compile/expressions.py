"""Compiles each kind of expression."""

import operator
from collections.abc import Callable

from dsl import limits, nodes, symbols, types
from dsl.check.constants import ARITHMETIC
from dsl.nodes import Expr
from dsl.source import Span
from dsl.wording import counted, listed
from interpreter import piles
from interpreter.compile.actions import ActionCompiler
from interpreter.compile.functions import ranks
from interpreter.compile.linkage import Link
from interpreter.compile.shapes import (
    branch,
    constant,
    field_reader,
    is_constant,
    local_reader,
    related,
    shape,
    state_reader,
    value_of,
)
from interpreter.compile.sizes import bounded, concatenated, holds_lists, holds_only_cards
from interpreter.errors import is_none, out_of_steps, play_error, too_large
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Record, Value, shown, size

Relation = Callable[[Value, Value], bool]

_RELATIONS: dict[str, Relation] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}
_SHORT = 100  # a list that costs no more to search than any other step


class ExpressionCompiler(ActionCompiler):
    def _number(self, expr: nodes.Number | nodes.YesNo) -> Code:
        return constant(expr.value)

    _yes_no = _number

    def _nothing(self, _: nodes.Nothing) -> Code:
        return constant(None)

    def _text(self, text: nodes.Text) -> Code:
        if all(isinstance(part, str) for part in text.parts):
            return constant(text.plain)
        parts = [
            (constant(part), types.TEXT)
            if isinstance(part, str)
            else (self.value(part), self.ruleset.types[part])
            for part in text.parts
        ]

        def filled(m: Machine, f: Frame) -> str:
            words = ""
            for part, type in parts:
                words += shown(part(m, f), type)
                if len(words) > limits.TEXT_LENGTH:
                    raise too_large("text", limits.TEXT_LENGTH, text.span)
            m.steps -= len(words) >> 2
            return words

        return filled

    def _name(self, name: nodes.Name) -> Code:
        if target := self.target(name):
            return self.use(name, target)
        symbol = self.ruleset.meanings[name]
        match symbol:
            case symbols.Local():
                return local_reader(self.local(name))
            case symbols.Member():
                return constant(symbol.name)
            case symbols.NamedCard():
                return constant(self.linkage.tables[symbol.cards].by_key[symbol.name])
            case symbols.TypeName(type=types.Enum() as enum):
                return constant(tuple(enum.members))
            case symbols.Data():
                table = self.linkage.tables[symbol]
                return lambda m, f: table.rows
            case symbols.Graph():
                graph = self.linkage.graphs[symbol]
                return lambda m, f: graph.places
            case symbols.BuiltIn():
                return self.built_in_value(symbol.name, name.span)
            case symbols.Pile():
                return self.copy_of_pile(name)
        return state_reader(self.linkage.slot(symbol))

    def copy_of_pile(self, expr: Expr) -> Code:
        pile = self.place(expr)
        if slot := shape(pile, "slot"):
            return lambda m, f: tuple(m.state[slot].cards)
        return lambda m, f: tuple(pile(m, f).cards)

    def use(self, expr: Expr, link: Link) -> Code:
        if self.names_an_action(expr):
            return self.action_value(expr, link)
        return self.called(link, expr)

    def _call(self, call: nodes.Call) -> Code:
        if target := self.target(call):
            return self.use(call, target)
        if isinstance(self.ruleset.callee(call), symbols.BuiltIn):
            return self.built_in_function(call)
        return self._fields(call)

    def _fields(self, expr: Expr) -> Code:
        record = self.ruleset.types[expr]
        assert isinstance(record, types.Record)
        values = self.field_values(expr, record)

        def new_record(m: Machine, f: Frame) -> Record:
            return Record(record, tuple(values(m, f)))

        return new_record if holds_only_cards(record) else bounded(new_record, expr.span)

    def field_values(self, expr: Expr, record: types.Record) -> Code:
        given = self.ruleset.arguments[expr]
        defaults = []
        for field, value in zip(record.fields.values(), given, strict=True):
            compiler = ExpressionCompiler(self.linkage, on_a_card=True)
            defaults.append(compiler.framed(compiler.optional(None if value else field.default)))
        return self.arguments(expr, defaults)

    def _attribute(self, expr: nodes.Attribute) -> Code:
        name, span = expr.name.text, expr.owner.span
        if expr in self.ruleset.meanings:
            return constant(name)
        if track := self.ruleset.track(expr):
            slot, table = self.linkage.slot(track), self.linkage.tables[track]
            if name == "step":
                return state_reader(slot)
            column = track.record.position(name)
            return lambda m, f: table.by_key[m.state[slot]].values[column]
        record = types.present(self.ruleset.types[expr.owner])
        if not isinstance(record, types.Record):
            pile, end = self.place(expr.owner), 0 if name == "top" else -1
            return lambda m, f: cards[end] if (cards := pile(m, f).cards) else None
        owner, position = self.value(expr.owner), record.position(name)
        is_sure = record is self.ruleset.types[expr.owner] and self.linkage.fixed is not None
        if is_sure and (local := shape(owner, "local")) is not None:
            return field_reader(local, position)

        def field(m: Machine, f: Frame) -> Value:
            found = owner(m, f)
            try:
                return found.values[position]
            except AttributeError:
                if found is None:
                    raise is_none(span) from None
                raise play_error("this card's fields are not known yet", span, "declare it earlier") from None

        return field

    def _index(self, expr: nodes.Index) -> Code:
        if place := self.ruleset.place(expr):
            return self.copy_of_pile(expr) if isinstance(place, symbols.Pile) else self.place(expr)
        key = self.value(expr.keys[0])
        if isinstance(data := self.ruleset.meanings.get(expr.owner), symbols.Data):
            return self.row(data, key, expr.keys[0].span)
        items = self.items(expr.owner)

        def item(m: Machine, f: Frame) -> Value:
            found, position = items(m, f), key(m, f)
            if not 0 < position <= len(found):
                hint = f"it has {counted(len(found), 'item')}, and the first is [1]"
                raise play_error(f"`{expr.owner.span.text}` has no item {position}", expr.span, hint)
            return found[position - 1]

        return item

    def row(self, data: symbols.Data, key: Code, span: Span) -> Code:
        by_key = self.linkage.tables[data].by_key

        def row(m: Machine, f: Frame) -> Value:
            wanted = key(m, f)
            try:
                return by_key[wanted]
            except KeyError:
                noun = "card" if data.kind == "cards" else "row for"
                known = listed((shown(each, data.key.type) for each in by_key), "and") or "none"
                message = f"`{data.name}` has no {noun} {shown(wanted, data.key.type)}"
                raise play_error(message, span, f"it has {known}") from None

        return row

    def _list(self, expr: nodes.List) -> Code:
        if all(isinstance(self.ruleset.meanings.get(item), symbols.Member) for item in expr.items):
            return constant(tuple(self.ruleset.meanings[item].name for item in expr.items))
        if len(expr.items) == 1:
            only = self.value(expr.items[0])
            return self.sized(expr, lambda m, f: (only(m, f),))
        items = self.values(expr.items)
        return self.sized(expr, lambda m, f: tuple(items(m, f)))

    def sized(self, expr: Expr, code: Code) -> Code:
        """Lists of lists or of texts can outgrow the limit with few items of their own."""
        type = types.present(self.ruleset.types[expr])
        item = types.present(type.item) if isinstance(type, types.List) else type
        return bounded(code, expr.span) if holds_lists(item) else code

    def _comprehension(self, expr: nodes.Comprehension) -> Code:
        gather = self.gatherer(expr, 0)

        def comprehension(m: Machine, f: Frame) -> Value:
            found: list[Value] = []
            gather(m, f, found)
            return tuple(found)

        return self.sized(expr, comprehension)

    def gatherer(
        self, expr: nodes.Comprehension, level: int
    ) -> Callable[[Machine, Frame, list[Value]], None]:
        clause, before = expr.clauses[level], self.extra_nodes
        source, local = self.value(clause.source), self.local(clause.name)
        condition = self.value(clause.condition) if clause.condition else None
        inner = self.gatherer(expr, level + 1) if level + 1 < len(expr.clauses) else None
        item = self.value(expr.item) if inner is None else constant(None)
        each = self.charge(expr.item, clause, since=before) - 3
        takes_all = condition is None and shape(item, "local") == local

        def gather(m: Machine, f: Frame, found: list[Value]) -> None:
            items = source(m, f)
            m.steps -= each * len(items)
            if m.steps < 0:
                raise out_of_steps(expr.span)
            if takes_all:
                found += items
            for f[local] in () if takes_all else items:
                if condition is None or condition(m, f):
                    if inner is None:
                        found.append(item(m, f))
                    else:
                        inner(m, f, found)
            if len(found) > limits.LIST_ITEMS:
                raise too_large("list", limits.LIST_ITEMS, expr.span)

        return gather

    def _range(self, expr: nodes.Range) -> Code:
        low, high = self.value(expr.low), self.value(expr.high)

        def numbers(m: Machine, f: Frame) -> Value:
            first, last = low(m, f), high(m, f)
            if last - first >= limits.LIST_ITEMS:
                raise too_large("list", limits.LIST_ITEMS, expr.span)
            found = tuple(range(first, last + 1))
            m.steps -= len(found) >> 2
            return found

        return numbers

    def _negate(self, expr: nodes.Negate) -> Code:
        value = self.value(expr.value)
        return lambda m, f: -value(m, f)

    def _not(self, expr: nodes.Not) -> Code:
        value = self.value(expr.value)
        if slot := shape(value, "slot"):
            return lambda m, f: not m.state[slot]
        return lambda m, f: not value(m, f)

    def _arithmetic(self, expr: nodes.Arithmetic) -> Code:
        first, *rest = [self.value(operand) for operand in expr.operands]
        if isinstance(self.ruleset.types[expr], types.List):
            return self.sized(
                expr, lambda m, f: concatenated(m, [code(m, f) for code in (first, *rest)], expr.span)
            )
        steps = [(ARITHMETIC[sign], code) for sign, code in zip(expr.operators, rest, strict=True)]
        lowest, highest = -limits.NUMBER, limits.NUMBER

        def add(m: Machine, f: Frame) -> Value:
            total = first(m, f) + second(m, f)
            if not lowest <= total <= highest:
                raise too_large("number", limits.NUMBER, expr.span)
            return total

        second = rest[0]
        if expr.operators == ("+",):
            return add

        def calculate(m: Machine, f: Frame) -> Value:
            total = first(m, f)
            for function, operand in steps:
                try:
                    total = function(total, operand(m, f))
                except ZeroDivisionError:
                    raise play_error("this divides by zero", expr.span) from None
                if not lowest <= total <= highest:
                    raise too_large("number", limits.NUMBER, expr.span)
            return total

        return calculate

    def _logic(self, expr: nodes.Logic) -> Code:
        operands = [self.value(operand) for operand in expr.operands]
        deciding = expr.operator == "or"
        operands = [code for code in operands if not (is_constant(code) and value_of(code) is not deciding)]
        if not operands or is_constant(operands[0]):
            return constant(deciding if operands else not deciding)
        if len(operands) == 1:
            return operands[0]
        if len(operands) == 2:
            left, right = operands
            return (
                (lambda m, f: left(m, f) or right(m, f))
                if deciding
                else lambda m, f: left(m, f) and right(m, f)
            )

        if len(operands) == 3 and not deciding:
            one, two, three = operands
            return lambda m, f: one(m, f) and two(m, f) and three(m, f)

        def logic(m: Machine, f: Frame) -> Value:
            for operand in operands:
                if operand(m, f) is deciding:
                    return deciding
            return not deciding

        return logic

    def relation(self, expr: nodes.Comparison) -> Relation:
        relation = _RELATIONS[expr.operator]
        if expr.operator[0] in "<>" and (order := ranks(self.ruleset.types[expr.left])):
            return lambda left, right: relation(order[left], order[right])
        return relation

    def bounds(self, expr: nodes.Range) -> Callable[[Machine, Frame, Value], bool]:
        """Whether a number is in the range, however wide: no list is made."""
        ends = self.values((expr.low, expr.high))

        def contains(m: Machine, f: Frame, number: Value) -> bool:
            low, high = ends(m, f)
            return number is not None and low <= number <= high

        return contains

    def _comparison(self, expr: nodes.Comparison) -> Code:
        if expr.operator in ("in", "not in") and isinstance(expr.right, nodes.Range):
            number, contains, wanted = self.value(expr.left), self.bounds(expr.right), expr.operator == "in"
            return lambda m, f: contains(m, f, number(m, f)) is wanted
        holds, left, right = self.relation(expr), self.value(expr.left), self.value(expr.right)
        type = types.present(self.ruleset.types[expr.right])
        if not isinstance(type, types.List):
            return related(holds, left, right)
        is_nested = holds_lists(types.present(type.item))
        if is_constant(right) and size(value_of(right)) < _SHORT:
            return related(holds, left, right)

        def among(m: Machine, f: Frame) -> Value:
            one, items = left(m, f), right(m, f)
            m.steps -= len(items) >> 2
            return (one in items) is wanted

        wanted = expr.operator == "in"
        if expr.operator in ("in", "not in") and not is_nested:
            return among

        def with_a_list(m: Machine, f: Frame) -> Value:
            one, items = left(m, f), right(m, f)
            m.steps -= size(items) if is_nested else len(items or ()) >> 2
            return holds(one, items)

        return with_a_list

    def _conditional(self, expr: nodes.Conditional) -> Code:
        condition, then, otherwise = (
            self.value(part) for part in (expr.condition, expr.then, expr.otherwise)
        )
        if is_constant(condition):
            return then if value_of(condition) else otherwise
        return branch(condition, then, otherwise)

    def _draw(self, expr: nodes.Draw) -> Code:
        source, target, span = self.place(expr.source), self.place(expr.target), expr.span
        if (one := shape(source, "slot")) and (other := shape(target, "slot")):
            return self.probes.draws(lambda m, f: piles.draw(m, m.state[one], m.state[other], span))
        return self.probes.draws(lambda m, f: piles.draw(m, source(m, f), target(m, f), span))

    def _owned(self, expr: nodes.Owned) -> Code:
        seat, value = self.value(expr.seat), self.value(expr.value)

        def owned(m: Machine, f: Frame) -> Value:
            number = seat(m, f)
            return m.run_as(m.state_of(number, expr.seat.span), number, value, f)

        return owned
