"""What the player is sure to be told around each line of a block, and so is no secret there."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from dsl.analysis import graphs
from dsl.analysis.effects import effects_of
from dsl.analysis.piles import is_face_up
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import Trait, having
from dsl.model.ruleset import Model

Told = Mapping[str, nodes.Expr]  # by their text

_MOST_TOLD = 16
_PAUSE = symbols.Symbol("a wait or a question")
_CARDS_OR_SCORE = symbols.Symbol("a change of a pile or of the score")
_ENDING = symbols.Symbol("the `ending:` block")
_ENDINGS = (nodes.Require, nodes.Fail, nodes.Done, nodes.Break)
_CARD_OR_SCORE_LINES = (nodes.Draw, nodes.Put, nodes.Remove, nodes.Shuffle, nodes.Score)
_LISTINGS = having(Trait.LISTS_ITEMS)
_MOVES = (nodes.Do, nodes.Wait, *_CARD_OR_SCORE_LINES)


class Ahead(NamedTuple):
    """What is told from a line on, before the game can stop for the player or leave the block."""

    is_announced: bool  # by words that no other line has, so the player knows that this one ran
    told: Told


class Disclosures:
    def __init__(self, model: Model) -> None:
        self.model = model
        rules = list(nodes.walk(*model.declarations, skip=lambda node: isinstance(node, nodes.Test)))
        self._wordings = Counter(_wording(node) for node in rules if _text(node))
        self._assigned = {self.model.assigned(node) for node in rules if isinstance(node, nodes.Assign)}
        self._pausing = set(graphs.postorder(graphs.reversed_edges(self._uses()), [_PAUSE], set()))

    def _uses(self) -> dict[symbols.Symbol | None, set[symbols.Symbol | None]]:
        """What each rule runs, and what a change of each part of the state sets off."""
        uses: dict[symbols.Symbol | None, set[symbols.Symbol | None]] = defaultdict(set)
        for rule in self.model.all(symbols.Routine):
            uses[rule].update(self._pauses_through(rule.node, *(hook.node for hook in rule.hooks)))
        for track in self.model.all(symbols.Data, "track"):
            uses[track].update(self._pauses_through(track.node, *track.rows))
        for trigger in self.model.triggers:
            for read in effects_of(self.model, *trigger.conditions).reads:
                changed = _CARDS_OR_SCORE if isinstance(read, symbols.Pile | symbols.BuiltIn) else read
                uses[changed].update(self._pauses_through(*trigger.node.body))
        uses[_ENDING].update(self._pauses_through(self.model.ending) if self.model.ending else ())
        return uses

    def ahead(self, block: nodes.Block) -> list[Ahead]:
        """One for each statement, and one for the block's end."""
        found = [Ahead(False, {})]
        for statement in reversed(block):
            is_announced, told = found[-1]
            if (is_announced or told) and (self.may_pause(statement) or _may_leave(statement)):
                is_announced, told = False, {}
            is_announced |= bool(_text(statement)) and self._wordings[_wording(statement)] == 1
            found.append(Ahead(is_announced, self.with_own(self.unchanged(told, statement), statement)))
        return found[::-1]

    def with_own(self, told: Told, statement: nodes.Statement) -> Told:
        own = {each.span.text: each for each in self._shown(statement)}
        return dict(islice({**own, **told}.items(), _MOST_TOLD)) if own else told

    def unchanged(self, told: Told, statement: nodes.Statement) -> Told:
        """Those that have the same value before and after the statement."""
        if not told:
            return told
        inside = list(nodes.walk(statement))
        targets = {self.model.assigned(node) for node in inside if isinstance(node, nodes.Assign)}
        moves = any(isinstance(node, _MOVES) for node in inside)

        def may_change(symbol: symbols.Symbol | None) -> bool:
            if isinstance(symbol, symbols.Local | symbols.Option):
                return symbol in targets
            return symbol in targets or (
                moves and (symbol in self._assigned or type(symbol) is not symbols.Var)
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
        return not self._pausing.isdisjoint(self._pauses_through(statement))

    def _pauses_through(self, *roots: nodes.Node) -> Iterator[symbols.Symbol | None]:
        for node in nodes.walk(*roots):
            match node:
                case nodes.Wait() | nodes.Question() | nodes.Then() | nodes.Tie(question=nodes.Text()):
                    yield _PAUSE
                case nodes.EndGame():
                    yield _ENDING
                case nodes.Assign():
                    yield self.model.assigned(node)
                case _ if isinstance(node, _CARD_OR_SCORE_LINES):
                    yield _CARDS_OR_SCORE
                case nodes.Expr() if isinstance(rule := self.model.callee(node), symbols.Routine):
                    is_held = not rule.is_action and rule.type is types.ACTION
                    yield _PAUSE if is_held else rule
                case nodes.Expr() if self.model.types.get(node) is types.ACTION:  # it could be any action
                    yield None if isinstance(node, nodes.Chain) else _PAUSE

    def _shown(self, statement: nodes.Statement) -> Iterator[nodes.Expr]:
        shown = _text(statement)
        if isinstance(statement, nodes.Put) and is_face_up(self.model, self.model.place(statement.pile)):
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
        named = (self.model.meanings.get(node) for node in nodes.walk(expr))
        return {each for each in named if isinstance(each, symbols.Local)} | effects_of(
            self.model, expr
        ).reads


def _text(node: nodes.Node) -> nodes.Expr | None:
    if isinstance(node, nodes.Tell | nodes.Wait):
        return node.text
    return node.title if isinstance(node, nodes.Phase) else None


def _wording(node: nodes.Node) -> tuple[str, ...]:
    text = _text(node)
    if isinstance(text, nodes.Call) and text.callee.text == "plural" and text.arguments:
        text = text.arguments[-1]
    return tuple(part for part in text.parts if isinstance(part, str)) if isinstance(text, nodes.Text) else ()


def _may_leave(statement: nodes.Statement) -> bool:
    return any(isinstance(node, _ENDINGS) for node in nodes.walk(statement))
