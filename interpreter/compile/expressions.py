"""Compiles literals, names, calls, and the reading of records, lists and state."""

from dsl import limits, nodes, symbols, types
from dsl.nodes import Expr
from dsl.source import Span
from dsl.wording import counted, listed
from interpreter import piles
from interpreter.compile.linkage import Link
from interpreter.compile.lists import ListCompiler
from interpreter.compile.shapes import (
    Shape,
    constant,
    field_reader,
    local_reader,
    shape,
    state_reader,
)
from interpreter.compile.sizes import bounded, holds_only_cards
from interpreter.errors import is_none, play_error, too_large
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Record, Value, shown


class ExpressionCompiler(ListCompiler):
    cards_are_filled = False  # whether the code is sure to run only once every card has its fields

    def _number(self, expr: nodes.Number | nodes.YesNo) -> Code:
        return constant(expr.value)

    _yes_no = _number

    def _nothing(self, _: nodes.Nothing) -> Code:
        return constant(None)

    def _text(self, text: nodes.Text) -> Code:
        if all(isinstance(part, str) for part in text.parts):
            return constant(text.plain)
        parts = [part if isinstance(part, str) else self.words(part) for part in text.parts]
        longest = limits.TEXT_LENGTH

        def filled(m: Machine, f: Frame) -> str:
            words = ""
            for part in parts:
                words += part if isinstance(part, str) else part(m, f)
                if len(words) > longest:
                    raise too_large("text", longest, text.span)
            m.steps -= len(words) >> 2
            return words

        return filled

    def words(self, expr: Expr) -> Code:
        value, type = self.value(expr), self.ruleset.types[expr]
        if isinstance(type, types.Number):
            return lambda m, f: str(value(m, f))
        return value if type is types.TEXT else lambda m, f: shown(value(m, f), type)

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
        if slot := shape(pile, Shape.SLOT):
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
        is_sure = record is self.ruleset.types[expr.owner] and self.cards_are_filled
        if is_sure and (local := shape(owner, Shape.LOCAL)) is not None:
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

    def _draw(self, expr: nodes.Draw) -> Code:
        source, target, span = self.place(expr.source), self.place(expr.target), expr.span
        if (one := shape(source, Shape.SLOT)) and (other := shape(target, Shape.SLOT)):
            return self.probes.draws(lambda m, f: piles.draw(m, m.state[one], m.state[other], span))
        return self.probes.draws(lambda m, f: piles.draw(m, source(m, f), target(m, f), span))

    def _owned(self, expr: nodes.Owned) -> Code:
        return self.as_seat(self.value(expr.seat), self.value(expr.value), expr.seat.span)

    def as_seat(self, seat: Code, code: Code, span: Span) -> Code:
        """`span` is where an unknown seat is reported."""

        def run(m: Machine, f: Frame) -> Value:
            number = seat(m, f)
            return m.run_as(m.state_of(number, span), number, code, f)

        return run
