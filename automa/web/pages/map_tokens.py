"""What lies on a map's places, as short tokens, with what their signs and colours mean."""

from collections.abc import Iterator
from typing import NamedTuple

from automa.presentation.chips import Chip
from automa.presentation.offering import captioned
from automa.presentation.pieces import PieceBuilder, is_by_place
from dsl.model import symbols, types
from interpreter.runtime.graphs import Graph
from interpreter.runtime.stores import Store
from interpreter.runtime.values import Card, Value, Words

_EMPTY = (None, False, (), "")


class Token(NamedTuple):
    amount: str
    sign: str
    picture: str | None  # in place of the sign
    colour: str | None
    words: str  # the same, in full
    sign_means: str
    colour_means: str | None  # if the colour says something that the sign does not


def kind_of(builder: PieceBuilder, place: Value) -> Chip | None:
    """The first of a card's fields that has a look."""
    if not isinstance(place, Card):
        return None
    pairs = zip(place.type.fields.values(), place.values, strict=True)
    chips = (builder.chips(value, each.type)[0] for each, value in pairs if isinstance(value, Words))
    return next((chip for chip in chips if chip.colour or _has_sign(chip)), None)


def tokens(
    builder: PieceBuilder, graph: Graph, store: Store, state: list[Value]
) -> Iterator[tuple[Value, Token]]:
    """With their places: of a `var` that has a value for each place, or whose value is a place."""
    symbol, place_type = store.symbol, types.innermost(graph.symbol.value_type)
    own = builder.chip(symbol.name, symbol.label)
    if isinstance(symbol, symbols.Keyed) and is_by_place(symbol, graph):
        for key, value in store.held(state):
            place, *rest = key if len(symbol.keys) > 1 else (key,)
            value = len(value.cards) if isinstance(symbol, symbols.Pile) else value
            if value not in _EMPTY:
                chips = [
                    builder.chips(part, each.type)[0]
                    for part, each in zip(rest, symbol.keys[1:], strict=True)
                ]
                chips += builder.chips(value, symbol.value_type) if isinstance(value, Words) else []
                yield place, _token(own, chips, value)
    elif store.keys is None and is_a_place(symbol.value_type, place_type):
        colour = own.colour or builder.seat_colour(state)
        yield (
            state[store.slot],
            Token("", own.symbol or _initials(own.text, 3), own.picture, colour, own.text, own.text, None),
        )


def is_a_place(kind: types.Type, place_type: types.Type) -> bool:
    """Nothing says that a number is meant as one."""
    return types.present(kind) is place_type and not isinstance(place_type, types.Number)


def _initials(label: str, letters: int) -> str:
    """Of its longest word, which is seldom an article."""
    return max(label.split(), key=len, default="")[:letters]


def _has_sign(chip: Chip) -> bool:
    return bool(chip.symbol or chip.picture)


def _token(own: Chip, chips: list[Chip], value: Value) -> Token:
    """`chips` are its other keys, and its value if that is a member."""
    amount = str(len(value) if isinstance(value, tuple) else value) if type(value) in (int, tuple) else ""
    signed = next((chip for chip in [*reversed(chips), own] if _has_sign(chip)), [own, *chips][-1])
    coloured = next((chip for chip in [*chips, own] if chip.colour), signed)
    words = " ".join(filter(None, [amount, *(chip.text for chip in chips)]))
    return Token(
        amount,
        signed.symbol or _initials(signed.text, 2),
        None if signed.symbol and coloured is not signed else signed.picture,  # a picture takes no colour
        coloured.colour,
        captioned(own.text, words) if words else own.text,
        own.text if signed is own else captioned(own.text, signed.text),
        None if coloured is signed else coloured.text,
    )
