"""Works out the cards, tables and tracks. They are fixed, so every game shares them."""

from dsl import symbols
from dsl.constants import written_key
from dsl.diagnostics import fault
from interpreter.compile.expressions import ExpressionCompiler
from interpreter.compile.linkage import Linkage
from interpreter.machine import OWN_CARDS, SHARED_CARDS, Machine
from interpreter.values import Action, Card, Record, Value, shown


def make_keys(linkage: Linkage) -> None:
    """Cards and steps exist before any rule is compiled; their fields are filled in afterwards."""
    for data, table in linkage.tables.items():
        keys = [key for row in data.rows if (key := written_key(data.key_of(row))) is not None]
        if data.kind == "track":
            table.by_key.update(dict.fromkeys(keys))
        elif data.kind == "cards":
            home = SHARED_CARDS if data.marked("shared") else OWN_CARDS
            table.by_key.update({id: Card(data, id, home) for id in keys})
            table.rows = tuple(table.by_key.values())
            linkage.cards += table.rows


def fill(linkage: Linkage) -> None:
    machine = Machine([[]], 0)
    for data in linkage.ruleset.start_order:
        if not isinstance(data, symbols.Data):
            continue
        table = linkage.tables[data]
        rows = (_values(linkage, machine, data, position) for position in range(len(data.rows)))
        if data.kind == "cards":
            for card, values in zip(table.rows, rows, strict=True):
                card.values = linkage.probes.on_card(card, values)
                _note_actions(linkage, card)
            continue
        table.rows = tuple(Record(data.record, values) for values in rows)
        for node, row in zip(data.rows, table.rows, strict=True):
            if table.by_key.get(key := row.values[0]) is not None:
                raise fault(
                    "duplicate-key", f"`{data.name}` has two rows for {shown(key, data.key.type)}", node.span
                )
            table.by_key[key] = row


def _note_actions(linkage: Linkage, card: Card) -> None:
    for name, value in zip(card.type.fields, card.values, strict=True):
        for position, item in enumerate(value if isinstance(value, tuple) else (value,), 1):
            if isinstance(item, Action):
                place = {"card": card.id, "set": card.cards.name, "field": name, "position": position}
                linkage.printed_on[id(item)] = place


def _values(linkage: Linkage, machine: Machine, data: symbols.Data, position: int) -> tuple[Value, ...]:
    compiler = ExpressionCompiler(linkage, on_a_card=True)
    return tuple(compiler.framed(compiler.field_values(data.rows[position], data.record))(machine, []))
