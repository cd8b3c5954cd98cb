"""What the compiler knows of an expression besides its type: its cost, its size, and whether it can fail.

Every answer errs on the safe side, where it only costs a check that was not needed.
"""

from functools import cache
from math import inf, prod
from typing import NamedTuple

from dsl import limits
from dsl.analysis.constants import literal
from dsl.analysis.effects import effects_of
from dsl.analysis.facts import facts, locals_in
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import BUILT_INS, Trait, having
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset
from interpreter.codegen.ranges import Ranges
from interpreter.runtime.values import CHARACTERS_IN_AN_ITEM, is_simple

_DEEPEST = 40  # levels of expressions and defines that are looked into
SHORT_LIST = 100  # costs no more to search than any other step
_MOST_UNROLLED, _LARGEST_UNROLLED = 6, 8  # items, and nodes of each
_FEW = 10
_WIDEST_NUMBER = len(str(-limits.NUMBER))
_SAFE_FUNCTIONS, _MAKE_TEXTS = having(Trait.NEVER_FAILS), having(Trait.MAKES_TEXT)
_NO_LONGER = having(Trait.NO_LONGER)


class Extent(NamedTuple):
    """The most items that a list can have, and the most characters that one of them shows as."""

    items: float
    characters: float


class Analysis:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.facts = ruleset, facts(ruleset)
        self.size = cache(_size)
        self._extents: dict[Expr, Extent] = {}
        self._inert: dict[Expr, bool] = {}
        self.ranges = Ranges(ruleset)

    def cost(self, *roots: nodes.Node) -> int:
        """The steps charged for one pass, so that a long loop body cannot stretch the limit."""
        return 4 + sum(map(self.size, roots)) // 4

    def skippable(self, *roots: nodes.Node | None) -> bool:
        return effects_of(self.ruleset, *roots).skippable

    def guard(self, expr: Expr) -> types.Type | None:
        """The type that play must confirm, unless the ranges of the numbers show that it holds."""
        wanted = self.ruleset.guards.get(expr)
        number = wanted and types.innermost(wanted)
        if wanted and isinstance(number, types.Number) and number.within:
            may_be_none = types.needs_guard(self.ruleset.types[expr], types.widened(wanted))
            return wanted if may_be_none or not self.ranges.is_within(expr, number.within) else None
        return wanted

    def versions(self, call: Expr) -> list[Expr]:
        """If this calls a define: its value, and each that a module may put in its place."""
        rule = self.ruleset.callee(call)
        if not isinstance(rule, symbols.Routine) or not isinstance(rule.node, nodes.Define):
            return []
        if rule in self.facts.fixed_by_tests:
            return []
        return [rule.node.value, *(hook.node.body for hook in rule.hooks if isinstance(hook.node.body, Expr))]

    def calls_a_rule(self, expr: Expr) -> bool:
        return any(isinstance(self.ruleset.meanings.get(part), symbols.Routine) for part in nodes.walk(expr))

    def may_cost_steps(self, expr: Expr) -> bool:
        """Whether it calls a rule, or handles anything larger than a number, a member or a card."""
        found = (self.ruleset.types.get(part) for part in nodes.walk(expr) if isinstance(part, Expr))
        return self.calls_a_rule(expr) or not all(is_simple(type) for type in found if type)

    def names_its_actions(self, expr: Expr) -> bool:
        """Whether this is an action by its name, or a chain of such, rather than one kept as a value."""
        if isinstance(expr, nodes.Chain):
            return all(map(self.names_its_actions, expr.links))
        rule = self.ruleset.callee(expr)
        return isinstance(rule, symbols.Routine) and rule.is_action

    def is_assigned(self, local: symbols.Symbol) -> bool:
        return local in self.facts.assigned

    # ---- Sizes

    def is_short(self, items: Expr) -> bool:
        return self.extent(items).items <= SHORT_LIST

    def is_small(self, items: Expr) -> bool:
        """Short, and with items that count as one each."""
        return self.is_short(items) and self.extent(items).characters < CHARACTERS_IN_AN_ITEM

    def options_read(self, expr: nodes.Comprehension) -> list[symbols.Symbol] | None:
        """The options that a short list reads, if it depends on nothing else, as a deck often does."""
        reads = effects_of(self.ruleset, expr).reads
        own = {self.ruleset.meanings[clause.name] for clause in nodes.walk(expr).of(nodes.Clause)}
        if locals_in(self.ruleset, expr) - own or not self.is_short(expr):
            return None
        is_fixed = all(isinstance(read, symbols.Option) for read in reads) and self.is_inert(expr)
        return [each for each in self.ruleset.all(symbols.Option) if each in reads] if is_fixed else None

    def is_unrolled(self, expr: nodes.Comprehension) -> bool:
        """Whether it goes over so small an enum that each item is written out, with no loop."""
        clause, *others = expr.clauses
        is_enum = isinstance(self.ruleset.meanings.get(clause.source), symbols.TypeName)
        is_plain = (
            not (others or clause.condition or expr.sorted_by) and self.size(expr.item) <= _LARGEST_UNROLLED
        )
        calls = self.calls_a_rule(expr.item)
        return is_enum and is_plain and not calls and self.extent(clause.source).items <= _MOST_UNROLLED

    def width(self, expr: Expr, depth: int = 0) -> float:
        """The most characters that the value shows as."""
        items, characters = self.extent(expr, depth)
        if isinstance(types.present(self.ruleset.types[expr]), types.List):
            return max(items, 1) * (characters + len(", none"))
        return max(characters, len("none"))

    def extent(self, expr: Expr, depth: int = 0) -> Extent:
        """How large the value can be. One that is no list counts as one item."""
        if expr not in self._extents:
            found = self._extent(expr, depth + 1) if depth < _DEEPEST else None
            self._extents[expr] = found or _extent_of_type(self.ruleset.types[expr])
        return self._extents[expr]

    def _extent(self, expr: Expr, depth: int) -> Extent | None:
        symbol = self.ruleset.callee(expr)
        match expr, symbol:
            case nodes.Text(parts=parts), _:
                return Extent(1, sum(len(p) if isinstance(p, str) else self.width(p, depth) for p in parts))
            case nodes.List(items=items), _:
                return Extent(len(items), max((self.width(item, depth) for item in items), default=0))
            case nodes.Range(), _ if None not in (ends := (literal(expr.low), literal(expr.high))):
                return Extent(max((ends[1] or 0) - (ends[0] or 0) + 1, 0), _WIDEST_NUMBER)
            case nodes.Comprehension(clauses=clauses), _:
                counts = (max(self.extent(clause.source, depth).items, 1.0) for clause in clauses)
                return Extent(prod(map(float, counts)), self.width(expr.item, depth))
            case nodes.Conditional(), _:
                return Extent(*map(max, self.extent(expr.then, depth), self.extent(expr.otherwise, depth)))
            case nodes.Name(), symbols.TypeName(type=types.Enum() as enum):
                return Extent(len(enum.members), _extent_of_type(enum).characters)
            case nodes.Name(), symbols.Data(rows=rows, record=record):
                return Extent(len(rows), _extent_of_type(record).characters)
            case nodes.Call(), symbols.BuiltIn(name=name) if name in _NO_LONGER:
                return self.extent(expr.arguments[BUILT_INS[name].items_at], depth)
            case nodes.Call(arguments=(items, separator)), symbols.BuiltIn(name="joined"):
                count, characters = self.extent(items, depth)
                return Extent(1, max(count, 1) * (characters + self.width(separator, depth)))
            case nodes.Call(arguments=(items,)), symbols.BuiltIn(name="and_list" | "or_list"):
                count, characters = self.extent(items, depth)
                return Extent(1, max(count, 1) * (characters + len(" and ")))
            case nodes.Call(arguments=(_, *forms)), symbols.BuiltIn(name="plural"):
                return Extent(1, max(self.width(form, depth) for form in forms))
        extents = [self.extent(version, depth) for version in self.versions(expr)]
        return Extent(*map(max, zip(*extents, strict=True))) if extents else None

    def keeps_to_the_limit(self, expr: Expr) -> bool:
        """Whether a list or a text is sure to stay within the limit on its size."""
        items, characters = self.extent(expr)
        if self.ruleset.types[expr] is types.TEXT:
            return characters <= limits.TEXT_LENGTH
        if characters < CHARACTERS_IN_AN_ITEM:
            # A few lists of unknown length are taken to fit in one, though each might reach the limit.
            sources = (
                [clause.source for clause in expr.clauses] if isinstance(expr, nodes.Comprehension) else []
            )
            is_unknown = any(self.extent(source).items >= limits.LIST_ITEMS for source in sources)
            return items <= limits.LIST_ITEMS * (_FEW if is_unknown else 1)
        return max(items, 1) * characters <= limits.LIST_ITEMS

    # ---- Faults

    def is_inert(self, expr: Expr, depth: int = 0) -> bool:
        """Whether it cannot ask, roll, change anything or fail, except by running out of steps."""
        if expr not in self._inert:
            self._inert[expr] = (
                depth < _DEEPEST
                and self.is_safe(expr, depth)
                and all(self.is_inert(operand, depth + 1) for operand in self.operands(expr))
            )
        return self._inert[expr]

    def is_safe(self, expr: Expr, depth: int = 0) -> bool:
        """Like `is_inert`, but for the last step alone: its operands may still fail."""
        ruleset = self.ruleset
        if self.guard(expr):
            return False
        match expr, ruleset.callee(expr):
            case nodes.Text() | nodes.List() | nodes.Range() | nodes.Comprehension(), _:
                return self.keeps_to_the_limit(expr) and not (
                    isinstance(expr, nodes.Range) and self._extent(expr, depth) is None
                )
            case _, symbols.Routine(hooks=hooks):
                parts = [*self.versions(expr), *filter(None, (hook.module.node.condition for hook in hooks))]
                return bool(self.versions(expr)) and all(self.is_inert(part, depth + 1) for part in parts)
            case _, symbols.BuiltIn(name=name):
                return name in _SAFE_FUNCTIONS or (name in _MAKE_TEXTS and self.keeps_to_the_limit(expr))
            case nodes.Name(), symbol:
                return not isinstance(symbol, symbols.Usual)
            case nodes.Attribute(), _:
                return not isinstance(ruleset.types.get(expr.owner), types.Optional)
            case nodes.Index(), _:
                place = ruleset.place(expr)
                return place is not None and not any(map(self.may_be_foreign, place.keys))
        plain = nodes.Number | nodes.YesNo | nodes.Nothing | nodes.Negate | nodes.Not
        return isinstance(expr, plain | nodes.Logic | nodes.Comparison | nodes.Conditional)

    def operands(self, expr: Expr) -> list[Expr]:
        """The operands of a safe expression, in the order written."""
        match expr:
            case nodes.Call():
                return [*expr.arguments, *(field.value for field in expr.named)]
            case nodes.Attribute():
                return [] if expr in self.ruleset.meanings else [expr.owner]
            case nodes.Index():
                return list(expr.keys)
            case nodes.Comparison(operator="in" | "not in", right=nodes.Range() as ends):
                return [expr.left, ends.low, ends.high]
            case nodes.Comprehension():
                parts = [part for clause in expr.clauses for part in (clause.source, clause.condition)]
                return list(filter(None, (*parts, expr.item, expr.sorted_by)))
        return [part for part in nodes.children(expr) if isinstance(part, Expr)]

    def may_be_foreign(self, key: symbols.Key) -> bool:
        """Whether a card of the key's type may belong to another set than the key's."""
        cards = key.values
        if not isinstance(cards, symbols.Data):
            return False
        return any(
            other is not cards and other.record is cards.record for other in self.ruleset.all(symbols.Data)
        )


def _size(node: nodes.Node) -> int:
    return len(nodes.walk(node))


def _extent_of_type(type: types.Type) -> Extent:
    match types.present(type):
        case types.List(item=item):
            items, characters = _extent_of_type(item)
            return Extent(limits.LIST_ITEMS, characters if items == 1 else inf)
        case types.Enum(members=members, labels=labels):
            return Extent(1, max((len(str(words)) for words in (*members, *labels.values())), default=0))
        case types.Record(is_card=True, fields=fields):
            return _extent_of_type(fields["id"].type)
        case types.Number() | types.YES_NO | types.NOTHING:
            return Extent(1, _WIDEST_NUMBER)
    return Extent(1, inf)


def fixed_size(type: types.Type, depth: int = 0) -> float:
    """How many items one such value can hold, at every depth. Endless if it holds a list or a text."""
    type = types.present(type)
    if isinstance(type, types.Record) and not type.is_card:
        fields = type.fields.values()
        return sum(1 + fixed_size(field.type, depth + 1) for field in fields) if depth < 3 else inf
    return (
        inf if isinstance(type, types.List) or type is types.TEXT or (depth and type is types.ACTION) else 0
    )


def is_flat(type: types.Type) -> bool:
    """Whether a value needs no check but for `none`."""
    return is_simple(type) and types.widened(type) == type


def holds_only_cards(record: types.Record) -> bool:
    """Whether no other record can lie inside it."""
    inner = [types.innermost(field.type) for field in record.fields.values()]
    return all(type.is_card for type in inner if isinstance(type, types.Record))


def holds_lists(type: types.Type) -> bool:
    """Whether the items of a list of this type count towards its size."""
    type = types.present(type)
    if isinstance(type, types.Record) and not type.is_card:
        return not holds_only_cards(type) or any(_is_long(field.type) for field in type.fields.values())
    return _is_long(type)


def _is_long(type: types.Type) -> bool:
    return isinstance(types.present(type), types.List) or types.present(type) is types.TEXT


def ranks(type: types.Type) -> dict[str | int, int] | None:
    """The order of an enum's members; none for numbers, which have their own."""
    type = types.present(type)
    return (
        {member: rank for rank, member in enumerate(type.members)} if isinstance(type, types.Enum) else None
    )
