"""Checks names and calls: of the ruleset's own rules, of record types and of built-in functions."""

import re
from collections.abc import Mapping, Sequence

from dsl.check import names
from dsl.check.values import ValueChecker
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import BUILT_INS
from dsl.model.nodes import Expr
from dsl.model.types import ACTION, NUMBER, TEXT, UNKNOWN, YES_NO, Type
from dsl.text.wording import counted, did_you_mean, quoted, with_article

_MEANT_AS_RANGE = re.compile(r"random\s*\(\s*(?:(\d+)\s*[,-]\s*)?(\d+)\s*\)")


class CallChecker(ValueChecker):
    def _name(self, name: nodes.Name, expected: Type | None) -> Type:
        symbol = names.resolve(self.context, name, expected)
        match symbol:
            case symbols.Local():
                return symbol.type
            case symbols.Member():
                return symbol.enum
            case symbols.Routine():
                return self.routine(name, symbol, (), ())
            case symbols.NamedCard():
                return symbol.cards.record
            case symbols.Usual():
                return self.context.type_of(symbol.routine)
            case symbols.BuiltIn():
                return self.built_in_value(name)
            case symbols.TypeName(type=types.Enum() as enum):
                return types.List(enum)
            case symbols.TypeName() if name.text in self.context.doubtful:
                return UNKNOWN
            case symbols.TypeName() | symbols.Module():
                return self.error("type-mismatch", f"`{name.text}` is a `{symbol.kind}`, not a value", name)
            case symbols.Keyed() if symbol.keys:
                hint = f"name the key, as in `{name.text}[…]`"
                return self.error("wrong-arguments", f"`{name.text}` has one value for each key", name, hint)
            case symbols.Declared():
                return self.context.type_of(symbol)
        return UNKNOWN

    def _call(self, call: nodes.Call, expected: Type | None) -> Type:
        symbol = names.resolve(self.context, call.callee, expected, called=True)
        match symbol:
            case symbols.Routine():
                return self.routine(call, symbol, call.arguments, call.named)
            case symbols.Usual():
                return self.routine(call, symbol.routine, call.arguments, call.named)
            case symbols.TypeName(type=types.Record() as record):
                return self.new_record(call, record, call.arguments, call.named)
            case symbols.BuiltIn():
                return self.built_in_function(call, expected)
            case None:
                return UNKNOWN
        what = with_article(f"`{symbol.kind}`") if isinstance(symbol, symbols.Declared) else "a value"
        hint = None
        if symbol.name in BUILT_INS:
            hint = f"here it hides the function `{symbol.name}`: rename it"
        elif isinstance(symbol, symbols.Data | symbols.Keyed):
            hint = f"a key stands in square brackets: `{symbol.name}[…]`"
        return self.error(
            "wrong-arguments", f"`{symbol.name}` is {what}, which takes no arguments", call, hint
        )

    def routine(
        self, call: Expr, routine: symbols.Routine, plain: Sequence[Expr], named: Sequence[nodes.Field]
    ) -> Type:
        if routine.kind == "event" and self.context.inside != "test" and not self.is_usual(call):
            hint = "put what it does in an action, and `do` that from both"
            self.error("misplaced", f"`{routine.name}` is an event: only the player reports it", call, hint)
        self.call_arguments(call, routine, plain, named)
        return self.context.type_of(routine)

    def is_usual(self, call: Expr) -> bool:
        return isinstance(self.model.callee(call), symbols.Usual)

    def call_arguments(
        self, call: Expr, routine: symbols.Routine, plain: Sequence[Expr], named: Sequence[nodes.Field]
    ) -> None:
        wanted = {parameter.name: parameter.type for parameter in routine.parameters}
        given, least = len(plain) + len(named), routine.defaults.count(None)
        if not least <= given <= len(wanted):
            takes = counted(len(wanted), "argument")
            takes = takes if least == len(wanted) else f"{least} to {takes}"
            spelling = f"{routine.name}({', '.join(wanted)})" if wanted else routine.name
            self.error(
                "wrong-arguments", f"`{routine.name}` takes {takes}, not {given}", call, f"write `{spelling}`"
            )
        elif self.sort_arguments(call, routine.name, "parameter", wanted, plain, named) and given < len(
            wanted
        ):
            pairs = zip(self.model.arguments[call], routine.defaults, strict=True)
            arguments = self.model.arguments[call] = [argument or default for argument, default in pairs]
            if missing := [name for name, argument in zip(wanted, arguments, strict=True) if not argument]:
                self.error("wrong-arguments", f"`{routine.name}` needs {quoted(missing, 'and')} too", call)

    def new_record(
        self, expr: Expr, record: types.Record, plain: Sequence[Expr], named: Sequence[nodes.Field]
    ) -> Type:
        if record.is_card:
            hint = "take one from its set by id, as in `its_cards[1]`"
            return self.error(
                "misplaced", f"`{record}` is a type of card, and rules cannot make cards", expr, hint
            )
        return self.record(expr, record, plain, named)

    def record(
        self, expr: Expr, record: types.Record, plain: Sequence[Expr], named: Sequence[nodes.Field]
    ) -> Type:
        fields = record.fields
        if len(plain) > len(fields):
            return self.error("wrong-arguments", f"`{record}` has only {counted(len(fields), 'field')}", expr)
        wanted = {name: field.type for name, field in fields.items()}
        if self.sort_arguments(expr, record.name, "field", wanted, plain, named):
            given = zip(fields.values(), self.model.arguments[expr], strict=True)
            if missing := [field.name for field, value in given if value is None and field.is_required]:
                hint = "fill it in, or give the field a default or an `optional` type"
                self.error("missing-field", f"this has no value for {quoted(missing)}", expr, hint)
        return record

    def sort_arguments(
        self,
        expr: Expr,
        owner: str,
        noun: str,
        wanted: Mapping[str, Type],
        plain: Sequence[Expr],
        named: Sequence[nodes.Field],
    ) -> bool:
        """Checks each argument and puts them in declared order. False if a name was wrong."""
        given = dict(zip(wanted, plain, strict=False))
        for field in named:
            name = field.name.text
            if name in given:
                self.error("duplicate-name", f"`{name}` is given twice", field.name)
            elif name in wanted:
                given[name] = field.value
            else:
                hint = did_you_mean(name, wanted) or f"it has {quoted(wanted, 'and')}"
                self.error("unknown-field", f"`{owner}` has no {noun} `{name}`", field.name, hint)
        for name, value in given.items():
            self.need(value, wanted[name])
        self.model.arguments[expr] = [given.get(name) for name in wanted]
        return len(given) == len(plain) + len(named)

    def built_in_value(self, name: nodes.Name) -> Type:
        values: dict[str, Type] = {
            "score": NUMBER,
            "seat": NUMBER,
            "seats": types.List(NUMBER),
            "game": ACTION,
        }
        if name.text in values:
            return values[name.text]
        row = BUILT_INS[name.text]
        hint = f"write `{row.example if len(row.parameters) == 2 else name.text + '(…)'}`"
        return self.error("wrong-arguments", f"the function `{name.text}` needs its arguments", name, hint)

    def built_in_function(self, call: nodes.Call, expected: Type | None) -> Type:
        name, row = call.callee.text, BUILT_INS[call.callee.text]
        if name in ("seat", "seats", "game"):
            return self.error("wrong-arguments", f"`{name}` takes no arguments", call)
        if name == "random" and (ends := _MEANT_AS_RANGE.fullmatch(call.span.text)):
            hint = f"write `random({ends[1] or 1}..{ends[2]})`"
            self.error("wrong-arguments", "`random` picks from a range or a list", call, hint)
            return NUMBER
        if "graph" in row.parameters:
            return self.graph_function(call)
        if name in ("first", "last"):
            return self.end_of_list(call, expected)
        if name == "plural":
            return self.plural(call)
        wanted = len(row.parameters) or 1
        if len(call.arguments) != wanted or call.named:
            example = row.example or f"{name}([a, b])"
            message = f"`{name}` takes {counted(wanted, 'argument')}"
            return self.error("wrong-arguments", message, call, f"as in `{example}`")
        first, last = call.arguments[0], call.arguments[-1]
        wanted_list = types.present(expected) if expected else None
        expected_item = types.item_of(expected)
        match name:
            case "abs" | "divide_up":
                for argument in call.arguments:
                    self.need(argument, NUMBER)
            case "all" | "any":
                self.need(first, types.List(YES_NO))
                return YES_NO
            case "and_list" | "or_list":
                self.item_type(first)
                return TEXT
            case "asked" | "happened":
                self.test_subject(name, first)
            case "chance":
                self.need(first, NUMBER)
                return YES_NO
            case "count":
                self.item_type(first)
            case "joined":
                self.item_type(first)
                self.need(last, TEXT)
                return TEXT
            case "max" | "min":
                return self.ordered_items(first, wanted_list)
            case "position":
                self.item_and_list(first, last)
                return types.Optional(NUMBER)
            case "random":
                return self.item_type(first, wanted_list)
            case "ranked":
                return self.ranked(first)
            case "distinct" | "reversed" | "shuffled":
                return types.List(self.item_type(first, expected_item))
            case "rotated":
                return types.List(self.item_and_list(last, first))
            case "score":
                self.need(first, TEXT)
            case "sorted":
                hint = "say what to sort by, as in `[card for card in deck sorted by card.cost]`"
                return types.List(self.ordered_items(first, expected_item, hint))
            case "sum":
                self.need(first, types.List(NUMBER))
            case _:
                raise NotImplementedError(name)
        return NUMBER

    def ranked(self, choice: Expr) -> Type:
        type, rule = self.infer(choice), self.model.callee(choice)
        if type is UNKNOWN:
            return UNKNOWN
        if not isinstance(rule, symbols.Routine) or rule.kind != "choice":
            hint = "to sort a list, write `[x for x in xs sorted by …]`"
            return self.error("type-mismatch", "`ranked` takes a `choice`", choice, hint)
        if rule.hooks:
            message = f"a module replaces `{rule.name}` with one value, so it has no ranking"
            return self.error("misplaced", message, choice, "let the module replace a `define` that it uses")
        return types.List(types.present(type))

    def ordered_items(self, items: Expr, expected_item: Type | None, hint: str | None = None) -> Type:
        item = types.present(self.item_type(items, expected_item))
        self.confirm(items, self.model.types[items], types.List(item) if item is not UNKNOWN else item)
        return self.ordered(items, item, hint)

    def end_of_list(self, call: nodes.Call, expected: Type | None) -> Type:
        name = call.callee.text
        match call.arguments, call.named:
            case [items], []:
                return types.optional(self.item_type(items, expected and types.present(expected)))
            case [how_many, items], []:
                self.need(how_many, NUMBER)
                return types.List(self.item_type(items, types.item_of(expected)))
        hint = f"`{name}(xs)` is one item, and `{name}(3, xs)` a list of up to 3"
        return self.error("wrong-arguments", f"`{name}` takes 1 or 2 arguments", call, hint)

    def plural(self, call: nodes.Call) -> Type:
        match call.arguments, call.named:
            case [count, nodes.Text() as one, nodes.Text() as other], []:
                self.need(count, NUMBER)
                self.need(one, TEXT)
                self.need(other, TEXT)
                return TEXT
        hint = 'as in `plural(n, "It has one coin.", "It has {n} coins.")`'
        return self.error("wrong-arguments", "`plural` takes a number and two texts in quotes", call, hint)

    def graph_function(self, call: nodes.Call) -> Type:
        name = call.callee.text
        hint = f"as in `{BUILT_INS[name].example}`"
        if len(call.arguments) != 3 or call.named:
            return self.error("wrong-arguments", f"`{name}` takes 3 arguments", call, hint)
        graph, start, last = call.arguments
        place = self.item_type(graph)
        if place is not UNKNOWN and not isinstance(self.model.meanings.get(graph), symbols.Graph):
            return self.error("type-mismatch", f"`{graph.span.text}` is not a `graph`", graph, hint)
        self.need(start, place)
        self.need(last, NUMBER if name == "reach" else place)
        if name == "reach":
            return types.List(place)
        return types.Optional(NUMBER if name == "distance" else types.List(place))

    def test_subject(self, function: str, subject: Expr) -> None:
        """`asked` and `happened` count the uses of a rule, so they take its bare name."""
        if function == "asked" and isinstance(subject, nodes.Text):
            self.need(subject, TEXT)
        elif not isinstance(subject, nodes.Name):
            self.error("wrong-arguments", f"`{function}` takes a name, without arguments", subject)
        elif symbol := names.resolve(self.context, subject, None, called=True):
            kinds = (
                ("question", "choice", "decision")
                if function == "asked"
                else ("action", "tree", "event", "decision")
            )
            if not isinstance(symbol, symbols.Routine) or symbol.kind not in kinds:
                self.error("type-mismatch", f"`{function}` takes the name of a {quoted(kinds)}", subject)
