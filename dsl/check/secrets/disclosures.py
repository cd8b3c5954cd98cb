"""What the player is sure to be told around each line of a block, and so is no secret there."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from dsl.analysis.causes import Pauses
from dsl.analysis.effects import effects_of
from dsl.analysis.facts import facts, locals_in
from dsl.analysis.kinds import Does
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import Trait, having
from dsl.model.ruleset import Model

Told = Mapping[str, nodes.Expr]  # by their text

_MOST_TOLD = 16
_LEAVES = Does.FAIL | Does.FINISH | Does.BREAK
_TELLING = (nodes.Tell, nodes.Wait, nodes.Phase)
_LISTINGS = having(Trait.LISTS_ITEMS)
_MOVES = Does.RUN | Does.WAIT | Does.MOVE_CARDS | Does.SCORE


class Ahead(NamedTuple):
    """What is told from a line on, before the game can stop for the player or leave the block."""

    is_announced: bool  # by words that no other line has, so the player knows that this one ran
    told: Told


class Disclosures:
    def __init__(self, model: Model) -> None:
        self.model, self._facts, self._pauses = model, facts(model), Pauses(model)
        self._wordings = Counter(map(_wording, self._facts.in_rules.of(*_TELLING)))
        self._reads: dict[nodes.Expr, set[symbols.Symbol]] = {}
        self._own: dict[nodes.Statement, Told] = {}

    def ahead(self, block: nodes.Block) -> list[Ahead]:
        """One for each statement, and one for the block's end."""
        found = [Ahead(False, {})]
        for statement in reversed(block):
            is_announced, told = found[-1]
            if (is_announced or told) and (
                self.may_pause(statement) or self._facts.of(statement).does & _LEAVES
            ):
                is_announced, told = False, {}
            is_announced |= bool(_text(statement)) and self._wordings[_wording(statement)] == 1
            found.append(Ahead(is_announced, self.with_own(self.unchanged(told, statement), statement)))
        return found[::-1]

    def with_own(self, told: Told, statement: nodes.Statement) -> Told:
        if (own := self._own.get(statement)) is None:
            own = self._own[statement] = {each.span.text: each for each in self._shown(statement)}
        return dict(islice({**own, **told}.items(), _MOST_TOLD)) if own else told

    def unchanged(self, told: Told, statement: nodes.Statement) -> Told:
        """Those that have the same value before and after the statement."""
        if not told:
            return told
        inside = self._facts.of(statement)
        targets, moves = inside.changes, bool(inside.does & _MOVES)
        if not (targets or moves):
            return told

        def may_change(symbol: symbols.Symbol | None) -> bool:
            if isinstance(symbol, symbols.Local | symbols.Option):
                return symbol in targets
            return symbol in targets or (
                moves and (symbol in self._facts.assigned_by_rules or type(symbol) is not symbols.Var)
            )

        return {text: expr for text, expr in told.items() if not any(map(may_change, self._read(expr)))}

    def is_among(self, expr: nodes.Expr, told: Told) -> bool:
        same = told.get(expr.span.text) if told else None
        return same is not None and self._read(same) == self._read(expr)

    def named(self, tell: nodes.Tell) -> Iterator[symbols.Symbol | None]:
        """What it speaks of. A record has no name, so it is told by its fields or through a `define`."""
        yield from map(self.model.meanings.get, self._shown(tell))
        for symbol in self._read(tell.text):
            held = types.present(symbol.type) if isinstance(symbol, symbols.Local) else None
            if isinstance(held, types.Record) and not held.is_card:
                yield symbol

    def may_pause(self, statement: nodes.Statement) -> bool:
        return self._pauses.are_in(self._facts.of(statement))

    def _shown(self, statement: nodes.Statement) -> Iterator[nodes.Expr]:
        shown = _text(statement)
        if isinstance(statement, nodes.Put) and self._facts.is_face_up(self.model.place(statement.pile)):
            shown = statement.cards
        for part in self._values_in(shown):
            if effects_of(self.model, part).skippable:
                yield part
                if isinstance(part, nodes.Attribute) and part.name.text == "id":
                    yield part.owner
                elif isinstance(part, nodes.Call) and self.model.built_in(part) in _LISTINGS:
                    yield part.arguments[0]

    def _values_in(self, shown: nodes.Expr | None) -> Iterator[nodes.Expr]:
        for part in shown.parts if isinstance(shown, nodes.Text) else [shown]:
            if isinstance(part, nodes.Call) and self.model.built_in(part) == "plural":
                count, one, other = part.arguments
                sure = {count.span.text, *(each.span.text for each in self._values_in(one))}
                yield from (each for each in self._values_in(other) if each.span.text in sure)
            elif isinstance(part, nodes.Expr):
                yield part

    def _read(self, expr: nodes.Expr) -> set[symbols.Symbol]:
        if expr not in self._reads:
            self._reads[expr] = locals_in(self.model, expr) | effects_of(self.model, expr).reads
        return self._reads[expr]


def _text(node: nodes.Node) -> nodes.Expr | None:
    if isinstance(node, nodes.Tell | nodes.Wait):
        return node.text
    return node.title if isinstance(node, nodes.Phase) else None


def _wording(node: nodes.Node) -> tuple[str, ...]:
    text = _text(node)
    if isinstance(text, nodes.Call) and text.callee.text == "plural" and text.arguments:
        text = text.arguments[-1]
    return tuple(part for part in text.parts if isinstance(part, str)) if isinstance(text, nodes.Text) else ()
