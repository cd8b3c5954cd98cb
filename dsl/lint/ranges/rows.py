"""Finds keys that can be looked up in a table which has no row for them.

Range analysis gives the values that a key may have at most. A warning needs those that it can really have, so
these are traced from where they begin: an option, an answer, a loop, a roll, a cell or a constant.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dsl.analysis.constants import cell_of, fixed_key
from dsl.analysis.effects import effects_of
from dsl.analysis.facts import facts, locals_in
from dsl.diagnostics import Diagnostic
from dsl.lint.common import warning
from dsl.lint.ranges.analysis import RangeAnalysis
from dsl.lint.ranges.guards import Guard, guards_in
from dsl.lint.ranges.intervals import Intervals, exactly
from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from dsl.text.wording import listed, quoted

Values = frozenset[int]  # as in range analysis

_NONE: Values = frozenset()
_HINT = "the game would stop here: add it, or check first"
_MOST_VALUES = 100
_MOST_DEPTH = 20
_MOST_STEPS = 200_000


class RowChecker:
    def __init__(self, values: RangeAnalysis) -> None:
        self.values, self.model = values, values.model
        self.parents: dict[nodes.Node, nodes.Node] = {}
        self.calls: dict[nodes.Node, list[Expr]] = defaultdict(list)  # by the declaration that is called
        self.origins: dict[symbols.Symbol | None, list[Expr]] = defaultdict(list)
        self.keys: dict[symbols.Data, set[int | None]] = {}
        self.traced: dict[Expr, Values] = {}
        self.steps = self.depth = 0

    def check(self, node: nodes.Node) -> Iterator[Diagnostic]:
        if not isinstance(node, nodes.Index) or not self.values.whole:
            return
        data = self.model.meanings.get(node.owner)
        if not isinstance(data, symbols.Data) or data.type is types.UNKNOWN or not data.record.fields:
            return
        if len(node.keys) == len(data.keys):
            yield from (
                self._beyond_ends(data, node) if data.node.keys else self._without_row(data, node.keys[0])
            )

    def _beyond_ends(self, table: symbols.Data, lookup: nodes.Index) -> Iterator[Diagnostic]:
        """The checker has warned of the gaps between its rows."""
        if not table.index or all(fixed_key(self.model, key) is not None for key in lookup.keys):
            return
        if not self.parents:
            self._index()
        for key, field, covered in zip(lookup.keys, table.keys, table.index.columns, strict=True):
            if isinstance(covered, range) and isinstance(types.present(self.values.type(key)), types.Number):
                missing = sorted(each for each in self.possible(key) if each not in covered)
                if missing:
                    message = f"`{table.name}` has no row where `{field.name}` is {listed(missing)}"
                    yield warning("missing-row", message, key, _HINT)

    def _without_row(self, data: symbols.Data, key: Expr) -> Iterator[Diagnostic]:
        wanted = types.present(data.key.type)
        if data not in self.keys:
            self.keys[data] = {
                self.values.of(each).only if each else None for each in map(data.key_of, data.rows)
            }
        rows = self.keys[data]
        is_constant = self.values.of(key).only is not None  # then it is an error
        if None in rows or is_constant or not types.fits(types.present(self.values.type(key)), wanted):
            return
        if not self.parents:
            self._index()
        if missing := sorted(self.possible(key) - rows):
            names = quoted(_name(each, wanted) for each in missing)
            message = f"`{data.name}` has no {'card' if data.kind == 'cards' else 'row for'} {names}"
            yield warning("missing-row", message, key, _HINT)

    def _index(self) -> None:
        model = self.model
        for node in facts(model).with_data:
            for child in () if type(node) is nodes.Name else nodes.children(node):
                self.parents[child] = node
        for node in facts(model).with_data.of(nodes.Assign, nodes.Let, nodes.Name, nodes.Call):
            symbol = model.callee(node)
            if isinstance(node, nodes.Assign) and node.operator == "=" and not model.parts(node.target)[1]:
                self.origins[model.assigned(node)].append(node.value)
            elif isinstance(node, nodes.Let):
                self.origins[model.meanings.get(node.name)].append(node.value)
            elif isinstance(symbol, symbols.Routine) and isinstance(node, Expr) and node in model.types:
                self.calls[symbol.node].append(node)
                for parameter, argument in zip(
                    symbol.parameters, model.arguments.get(node, ()), strict=False
                ):
                    self.origins[parameter] += [argument] if argument else []

    def possible(self, expr: Expr | None) -> Values:
        if expr is None or self.depth > _MOST_DEPTH:
            return _NONE
        if expr not in self.traced:
            self.traced[expr] = _NONE  # for a `var` that is set from itself
            self.depth += 1
            only = self.values.of(expr).only
            self.traced[expr] = (
                frozenset([only]) if only is not None else self._guarded(expr, self._begun(expr))
            )
            self.depth -= 1
        return self.traced[expr]

    def _any(self, exprs: Iterable[Expr | None]) -> Values:
        return _NONE.union(*map(self.possible, exprs))

    def _begun(self, expr: Expr) -> Values:
        symbol = self.model.place(expr) or self.model.callee(expr)
        if source := self.values.sources.get(symbol):
            return self._items(source)
        match symbol, expr:
            case symbols.Option(), _:
                return self._of_type(expr)
            case symbols.Var(), _:
                return self._any([symbol.node.value, *self.origins[symbol]])
            case symbols.Local(), _:
                rule = self.parents.get(self.parents.get(symbol.node, expr))
                is_reported = isinstance(rule, nodes.Action) and rule.kind == "event"
                return self._of_type(expr) if is_reported else self._any(self.origins[symbol])
            case symbols.Routine(hooks=[], node=nodes.Question() as question), _:
                return self._items(question.among) if question.among else self._of_type(expr)
            case symbols.Routine(hooks=[], parameters=(), node=nodes.Define() as define), _:
                return self.possible(define.value)
            case symbols.Routine(hooks=[], node=nodes.Choice(kind="choice") as choice), _:
                return (
                    _NONE
                    if any(criterion.kind == "where" for criterion in choice.criteria)
                    else self._items(choice.source)
                )
            case symbols.BuiltIn(name="random"), nodes.Call(arguments=(items,)):
                return self._items(items)
            case _, nodes.Conditional():
                return self._any([expr.then, expr.otherwise])
            case _, nodes.Attribute():
                return self._cells(expr)
        return _NONE

    def _of_type(self, expr: Expr) -> Values:
        type = types.present(self.values.type(expr))
        if isinstance(type, types.Enum):
            return _NONE if type.of_ids else frozenset(range(len(type.members)))
        return _listed(self.values.of(expr))

    def _items(self, items: Expr) -> Values:
        items = self.values.written_out(items)
        if isinstance(items, nodes.List):
            return self._any(items.items)
        length = self.values.length(items) or 0
        first = self.values.of(items.low).low if isinstance(items, nodes.Range) else 0
        return frozenset(range(first, first + min(length, _MOST_VALUES)))

    def _cells(self, field: nodes.Attribute) -> Values:
        """Those of the column, in every table or set of cards of the record's type."""
        if track := self.model.track(field):
            tables = [track]
        else:
            record = types.present(self.values.type(field.owner))
            tables = [data for data in self.model.all(symbols.Data) if data.record is record]
        column = tables[0].record.fields.get(field.name.text) if tables else None
        if column is None or isinstance(field.owner, nodes.Index) or len(tables) > 1:
            return _NONE
        return self._any(cell_of(row, column) for row in tables[0].rows)

    # ---- Conditions on the way

    def _guarded(self, subject: Expr, values: Values) -> Values:
        for precondition in self.model.preconditions:
            values = self._passing(Guard(precondition.condition, True), subject, values)
        return self._reaching(subject, subject, values, set())

    def _reaching(self, node: nodes.Node, subject: Expr, values: Values, seen: set[nodes.Node]) -> Values:
        """Those of the subject's values with which play can get to the node."""
        rule = None
        while values and (parent := self.parents.get(node)):
            self.steps += len(nodes.children(parent))
            if self.steps > _MOST_STEPS:
                return _NONE
            for guard in guards_in(parent, node):
                values = self._passing(guard, subject, values)
            node, rule = parent, parent if parent in self.calls else rule
        if not values or rule is None or locals_in(self.model, subject):
            return values
        if rule in seen or len(seen) > _MOST_DEPTH:
            return _NONE
        return _NONE.union(
            *(self._reaching(call, subject, values, seen | {rule}) for call in self.calls[rule])
        )

    def _passing(self, guard: Guard, subject: Expr, values: Values) -> Values:
        """None pass a condition on the subject that cannot be followed: it may be the check for a row."""
        if not values or self._mentioned(subject).isdisjoint(self._mentioned(guard.condition)):
            return values
        self.steps += len(values)
        ways = {
            value: self.values.branch_facts(guard.condition, {subject.span.text: exactly(value)})
            for value in values | self._of_type(subject)
        }
        if not any(None in each for each in ways.values()):
            return _NONE
        return frozenset(value for value in values if ways[value][not guard.holds] is not None)

    def _mentioned(self, expr: Expr) -> set[symbols.Symbol]:
        """Also by way of a `let`."""
        named = locals_in(self.model, expr)
        parts = [expr, *(self.values.lets[each] for each in named if each in self.values.lets)]
        return named.union(
            *(locals_in(self.model, each) for each in parts), effects_of(self.model, *parts).reads
        )


def _listed(values: Intervals) -> Values:
    return frozenset(range(values.low, values.high + 1)) if values.high - values.low < _MOST_VALUES else _NONE


def _name(value: int, type: types.Type) -> object:
    if isinstance(type, types.Enum) and not type.of_ids:
        return list(type.members)[value]
    return ("no", "yes")[value] if type is types.YES_NO else value
