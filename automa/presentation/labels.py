"""Values, and lines of the rules, with the labels that the author gave in place of names."""

from collections import defaultdict
from collections.abc import Iterator

from dsl.model import messages, nodes, symbols, types
from dsl.model.ruleset import Model, Ruleset, per_model
from dsl.source import Source, Span
from dsl.text.i18n import _
from dsl.text.wording import spaced
from interpreter.playthrough import Playthrough
from interpreter.runtime.values import Json, shown
from interpreter.runtime.wording import labelled


def in_words(value: Json, type: types.Type) -> str:
    """A value as JSON holds it."""
    inner = types.present(type)
    match value:
        case list() if value:
            return ", ".join(in_words(item, types.item_of(inner) or types.UNKNOWN) for item in value)
        case dict():
            return ", ".join(
                f"{field_label(inner, name)} {in_words(each, types.field_of(inner, name))}"
                for name, each in value.items()
            )
    kind = inner if isinstance(inner, types.Enum | types.Record) else types.UNKNOWN
    return shown(None if value == [] else value, kind)


def field_label(record: types.Type, name: str) -> str:
    field = record.fields.get(name) if isinstance(record, types.Record) else None
    return field.label if field else spaced(name)


def option_type(ruleset: Ruleset, key: str) -> types.Type:
    """`key` may end in a seat, as `faction.2` does."""
    return ruleset.names[key.partition(".")[0]].value_type


def option_label(option: symbols.Option, seat: int | str | None) -> str:
    return _("{option} (automa {seat})").format(option=option.label, seat=seat) if seat else option.label


def options_in_words(game: Playthrough) -> Iterator[str]:
    for key in game.settings.exported:
        name, _dot, seat = key.partition(".")
        option = game.program.ruleset.names[name]
        assert isinstance(option, symbols.Option)
        value = game.settings.values[int(seat or 1) - 1][option]
        yield labelled(option_label(option, seat), shown(value, option.value_type))


def as_written(ruleset: Ruleset, code: Span) -> str:
    text, pieces, start = code.source.text, [], code.start
    for name, symbol in _labelled_names(ruleset).get(code.source, ()):
        if name.lies_in(code) and name.start >= start:
            pieces += [text[start : name.start], _label(symbol) or name.text]
            start = name.end
    return " ".join("".join([*pieces, text[start : code.end]]).split())


@per_model
def _labelled_names(ruleset: Model) -> dict[Source, list[tuple[Span, symbols.Symbol]]]:
    """In the order written, with `Level.easy` before its `easy`."""
    found = defaultdict(list)
    for node, symbol in ruleset.meanings.items():
        if _label(symbol):
            found[node.span.source].append((node.span, symbol))
    return {source: sorted(names, key=lambda each: each[0].start) for source, names in found.items()}


def _label(symbol: symbols.Symbol) -> str | None:
    match symbol:
        case symbols.Member() if symbol.name in types.labels_of(symbol.enum):
            return symbol.enum.label(symbol.name)
        case symbols.Routine(node=nodes.Define(label=nodes.Text(parts=[str()]))):
            return symbol.label
    return None


def blank_label(rule: symbols.Declared) -> str:
    """A rule's label before it is used, with a gap for each value."""
    parts = messages.parts(rule.node.label) if rule.node.label else [rule.label]
    return "".join(part if isinstance(part, str) else "…" for part in parts)
