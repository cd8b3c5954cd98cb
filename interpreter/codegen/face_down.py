"""Finds where a rule sees the face of a card in a pile. With printed cards, the player is asked for it there.

Cards that a rule only moves, counts or keeps in a local stay face down. Any other use counts as a look.
"""

from dsl.analysis.effects import effects_of
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import BUILT_INS, Trait, having
from dsl.model.nodes import Expr
from interpreter.codegen.analysis import Analysis

_PICKING, _ORDERLESS = having(Trait.UNSEEN), having(Trait.ORDERLESS)


class FaceDown:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._ruleset = analysis, analysis.ruleset
        self._unseen: set[nodes.Node] = set()
        self.locals: set[symbols.Symbol] = set()  # those that may keep cards which nobody has seen
        self.in_any_order: set[nodes.Node] = set()  # whole piles, of which only the contents matter
        self.named: set[nodes.Node] = set()  # cards that are moved by name, so that the player must find them
        for node in analysis.facts.written:
            if type(node) not in (nodes.Name, nodes.Text, nodes.Number):  # most nodes, and `match` is slow
                self._visit(node)

    def is_looked_at(self, expr: Expr) -> bool:
        return expr not in self._unseen and self._is_from_a_pile(expr)

    def _is_from_a_pile(self, expr: Expr) -> bool:
        if source := self._source(expr):
            return self._is_from_a_pile(source)
        return self._is_pile(expr) or self._ruleset.meanings.get(expr) in self.locals

    def _may_be_unseen(self, node: nodes.Node) -> bool:
        return isinstance(node, Expr) and self._is_from_a_pile(node)

    def _is_pile(self, expr: Expr) -> bool:
        return isinstance(self._ruleset.place(expr), symbols.Pile)

    def _source(self, expr: nodes.Node) -> Expr | None:
        """The list that this picks from, by position alone."""
        match expr:
            case nodes.Call() if self._ruleset.built_in(expr) in _PICKING:
                return expr.arguments[BUILT_INS[expr.callee.text].items_at]
            case nodes.Attribute() | nodes.Index() if not self._ruleset.place(expr):
                owner = types.present(self._ruleset.types.get(expr.owner, types.UNKNOWN))
                return expr.owner if isinstance(owner, types.List) else None
        return None

    def _visit(self, node: nodes.Node) -> None:
        """A node comes before its parts, and a local before its uses."""
        if source := self._source(node):
            self._unseen.add(source)
        match node:
            case nodes.Put() | nodes.Remove() if not any(map(self._may_be_unseen, nodes.walk(node.cards))):
                self.named.add(node.cards)
            case nodes.Put() if not self._analysis.facts.is_face_up(self._ruleset.place(node.pile)):
                self._leave_unseen(node.cards)
            case nodes.Remove():
                self._leave_unseen(node.cards)
            case nodes.Comparison(right=nodes.Nothing() | nodes.List(items=())):
                self._leave_unseen(node.left)
            case nodes.Comparison(operator="in" | "not in") if self._is_pile(node.right):
                self.in_any_order.add(node.right)
            case nodes.Call(arguments=(nodes.Comprehension() as each,)) if (
                self._ruleset.built_in(node) in _ORDERLESS
            ):
                if effects_of(self._ruleset, each).skippable:
                    self.in_any_order.update(
                        part.source for part in each.clauses if self._is_pile(part.source)
                    )
            case nodes.Call() if self._ruleset.built_in(node) == "count":
                self._leave_unseen(node.arguments[0])
            case nodes.Let(value=cards) | nodes.For(source=cards) | nodes.Clause(source=cards):
                local = self._ruleset.meanings.get(node.name)  # none in rows that an owner has replaced
                is_kept = local and not (self._analysis.is_assigned(local) or cards in self.in_any_order)
                if local and is_kept and self._is_from_a_pile(cards):
                    self.locals.add(local)
                    self._unseen.add(cards)

    def _leave_unseen(self, cards: Expr) -> None:
        self._unseen.add(cards)
        parts: tuple[Expr | None, ...]
        match cards:
            case nodes.List():
                parts = cards.items
            case nodes.Arithmetic() if "-" not in cards.operators:
                parts = cards.operands
            case nodes.Conditional():
                parts = cards.then, cards.otherwise
            case nodes.OfSeat():
                parts = (cards.value,)
            case _:
                parts = (self._source(cards),)
        for part in filter(None, parts):
            self._leave_unseen(part)
