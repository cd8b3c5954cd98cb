"""The text of hovers and completions. It is plain text, since labels are the author's."""

from automa.ide.occurrences import File, Meaning
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import BUILT_INS
from dsl.text.wording import listed, printable


def signature(meaning: Meaning) -> str:
    match meaning:
        case symbols.Local() | types.Field():
            return meaning.name + _typed(meaning.type)
        case symbols.Member():
            return f"{meaning.name}: {meaning.enum}"
        case symbols.NamedCard():
            return f"{meaning.name}: {meaning.cards.record}"
        case symbols.Usual():
            return signature(meaning.routine)
        case symbols.Declared():
            return (
                " ".join((*meaning.node.marks, meaning.kind, meaning.name)) + _keys(meaning) + _shape(meaning)
            )
        case File():
            return printable(meaning.name)
    return BUILT_INS[meaning.name].signature if meaning.name in BUILT_INS else meaning.name


def explanation(meaning: Meaning) -> str:
    match meaning:
        case symbols.Declared():
            return printable("\n\n".join(filter(None, (meaning.node.label and meaning.label, meaning.help))))
        case symbols.Member():
            return printable(meaning.enum.labels.get(meaning.name, ""))
        case symbols.Local():
            return printable(meaning.label or "")
        case symbols.Usual():
            return f"What `{meaning.routine.name}` would be without this `replace`."
        case symbols.BuiltIn() if meaning.name in BUILT_INS:
            return BUILT_INS[meaning.name].help
    return ""


def _keys(symbol: symbols.Declared) -> str:
    keys = symbol.node.keys if isinstance(symbol, symbols.Keyed | symbols.Data) else ()
    return f"[{', '.join(key.span.text for key in keys)}]" if keys else ""


def _shape(symbol: symbols.Declared) -> str:
    match symbol:
        case symbols.Routine():
            written = [
                signature(parameter) + (f" = {printable(default.span.text)}" if default else "")
                for parameter, default in zip(symbol.parameters, symbol.defaults, strict=False)
            ]
            parameters = f"({', '.join(written)})" if written else ""
            return parameters + ("" if symbol.is_action else _typed(symbol.value_type))
        case symbols.TypeName(type=types.Enum(members=members)):
            return f": {listed(members, 'or')}"
        case (
            symbols.TypeName(type=types.Record() as record)
            | symbols.Data(record=record, node=nodes.Data(of=None))
        ):
            return f"({', '.join(map(signature, record.fields.values()))})"
        case symbols.Data():
            return f" of {symbol.record}"
    return _typed(symbol.value_type)


def _typed(type: types.Type) -> str:
    return "" if type is types.UNKNOWN else f": {type}"
