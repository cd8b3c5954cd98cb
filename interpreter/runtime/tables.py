"""The rows of a table, a track or a set of cards. They are fixed, so every game shares them."""

from dataclasses import dataclass, field

from dsl.diagnostics import Diagnostic, RulesError
from dsl.model import symbols
from dsl.source import Span
from dsl.text.wording import listed
from interpreter.runtime.errors import MissingRow
from interpreter.runtime.values import Card, Value, shown


@dataclass(eq=False)
class Table:
    symbol: symbols.Data
    rows: tuple[Value, ...] = ()
    by_key: dict[Value, Value] = field(default_factory=dict)

    def row_for(self, keys: tuple[Value, ...], span: Span) -> Value:
        """The row for these keys, in a table that names its keys in brackets."""
        data = self.symbol
        assert data.index
        position = data.index.find([key.id if isinstance(key, Card) else key for key in keys])
        if position is None:
            wanted = ", ".join(shown(key, field.type) for key, field in zip(keys, data.keys, strict=True))
            raise MissingRow(
                Diagnostic(
                    "play-error", f"`{data.name}` has no row for {wanted}", span, "add one, or widen a range"
                )
            )
        return self.rows[position]

    def no_row(self, key: Value, span: Span) -> RulesError:
        data = self.symbol
        noun = "card" if data.kind == "cards" else "row for"
        known = listed((shown(each, data.key.type) for each in self.by_key), "and") or "none"
        return MissingRow(
            Diagnostic(
                "play-error",
                f"`{data.name}` has no {noun} {shown(key, data.key.type)}",
                span,
                f"it has {known}",
            )
        )
