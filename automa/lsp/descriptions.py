"""The text of hovers and completions. It is plain text, since labels are the author's."""

from automa.lsp.occurrences import File, Meaning
from dsl.model import nodes, symbols, types
from dsl.text.wording import listed, printable

_BUILT_INS = {
    "abs": ("abs(n): number", "The number without its minus."),
    "all": ("all(conditions): yes_no", "Whether every item is `yes`."),
    "and_list": ("and_list(items): text", "The items as `a, b and c`."),
    "any": ("any(conditions): yes_no", "Whether at least one item is `yes`."),
    "asked": ("asked(question): number", "In a test, how often it was asked."),
    "chance": ("chance(percent): yes_no", "`yes` that many times in 100."),
    "count": ("count(items): number", "How many items there are."),
    "distance": ("distance(graph, a, b): optional number", "The fewest open steps from `a` to `b`."),
    "distinct": ("distinct(items): list", "The first of each different item, in order."),
    "divide_up": ("divide_up(n, by): number", "One number divided by another, rounded up."),
    "first": ("first(items)", "The first item, or `none`. `first(n, items)` is a list of up to `n`."),
    "game": ("game: action", "In a test, the whole `game:` block."),
    "happened": ("happened(action): number", "In a test, how often it happened."),
    "joined": ("joined(items, separator): text", "The items as one text."),
    "last": ("last(items)", "The last item, or `none`. `last(n, items)` is a list of up to `n`."),
    "max": ("max(items)", "The highest item."),
    "min": ("min(items)", "The lowest item."),
    "or_list": ("or_list(items): text", "The items as `a, b or c`."),
    "plural": ("plural(n, one, other): text", "The first text if `n` is 1, and else the second."),
    "position": ("position(x, items): optional number", "Where `x` first stands."),
    "random": ("random(items)", "One item, picked by chance."),
    "reach": ("reach(graph, a, n): list", "The places within `n` open steps of `a`, nearest first."),
    "reversed": ("reversed(items): list", "The list backwards."),
    "rotated": ("rotated(items, x): list", "The list as a circle that begins with `x`."),
    "score": ("score: number", 'The total so far. `score("Label")` is one line of it.'),
    "seat": ("seat: number", "The number of the automa that is acting."),
    "seats": ("seats: list of number", "The numbers of all the automas."),
    "shuffled": ("shuffled(items): list", "The items in a random order."),
    "sorted": ("sorted(items): list", "The items from the smallest to the largest."),
    "sum": ("sum(numbers): number", "The total of the items."),
}


def description(meaning: Meaning) -> str:
    return "\n\n".join(filter(None, (signature(meaning), explanation(meaning))))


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
    return _BUILT_INS[meaning.name][0] if meaning.name in _BUILT_INS else meaning.name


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
        case symbols.BuiltIn() if meaning.name in _BUILT_INS:
            return _BUILT_INS[meaning.name][1]
    return ""


def _keys(symbol: symbols.Declared) -> str:
    keys = symbol.node.keys if isinstance(symbol, symbols.Keyed | symbols.Data) else ()
    return f"[{', '.join(key.span.text for key in keys)}]" if keys else ""


def _shape(symbol: symbols.Declared) -> str:
    match symbol:
        case symbols.Routine():
            parameters = f"({', '.join(map(signature, symbol.parameters))})" if symbol.parameters else ""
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
