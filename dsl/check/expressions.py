"""Finds the type of each kind of expression."""

from dsl.check import card_ids, columns, joined_texts, names, table_keys
from dsl.check.calls import CallChecker
from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from dsl.model.types import ACTION, NUMBER, TEXT, UNKNOWN, YES_NO, Type, described
from dsl.text.wording import counted, did_you_mean, quoted


class ExpressionChecker(CallChecker):
    def _number(self, number: nodes.Number, expected: Type | None) -> Type:
        return card_ids.meant(self.context, number, expected) or NUMBER

    def _yes_no(self, _: nodes.YesNo, expected: Type | None) -> Type:
        return YES_NO

    def _nothing(self, _: nodes.Nothing, expected: Type | None) -> Type:
        return types.NONE

    def _unreadable(self, _: nodes.Unreadable, expected: Type | None) -> Type:
        return UNKNOWN

    _cell = _unreadable  # a cell still untyped here is in a column already reported as unknown

    def _text(self, text: nodes.Text, expected: Type | None) -> Type:
        for part in text.parts:
            if isinstance(part, Expr):
                self.infer(part)
        return card_ids.meant(self.context, text, expected) or TEXT

    def _attribute(self, expr: nodes.Attribute, expected: Type | None) -> Type:
        name = expr.name.text
        if enum := self.qualifier(expr.owner):
            if name not in enum.members:
                near = did_you_mean(name, map(str, enum.members)) or f"it has {quoted(enum.members, 'and')}"
                return self.error("unknown-name", f"`{enum.name}` has no member `{name}`", expr.name, near)
            self.model.meanings[expr] = self.model.meanings[expr.name] = symbols.Member(name, enum)
            return enum
        owner = types.present(self.infer(expr.owner))
        fields: dict[str, Type] = {}
        if owner is UNKNOWN:
            return UNKNOWN
        if track := self.model.track(expr):
            fields = {field.name: field.type for field in track.record.fields.values()} | {"step": NUMBER}
        elif isinstance(owner, types.List) and isinstance(self.model.place(expr.owner), symbols.Pile):
            fields = dict.fromkeys(("top", "bottom"), types.optional(owner.item))
        elif isinstance(owner, types.Record):
            fields = {field.name: field.type for field in owner.fields.values()}
        if name in fields:
            return fields[name]
        if name == "id" and self.context.may_be_card(owner):
            return UNKNOWN
        hint = did_you_mean(name, fields) or (f"it has {quoted(fields, 'and')}" if fields else None)
        if isinstance(owner, types.List) and name in ("count", "size", "length"):
            hint = f"write `count({expr.owner.span.text})`"
        elif isinstance(owner, types.Enum) and owner.of_ids:
            hint = f"this is only an id; look its card up, as in `its_cards[{expr.owner.span.text}].{name}`"
        hint = hint or f"it is {described(owner)}"
        return self.error("unknown-field", f"`{expr.owner.span.text}` has no `{name}`", expr.name, hint)

    def qualifier(self, owner: Expr) -> types.Enum | None:
        """The enum of `Colony.military`, or the ids of `Tactic.ambush`."""
        symbol = self.context.lookup(owner.text) if isinstance(owner, nodes.Name) else None
        if not isinstance(symbol, symbols.TypeName):
            return None
        self.model.meanings[owner] = symbol
        type = symbol.type
        if isinstance(type, types.Record) and type.is_card:
            type = type.fields["id"].type
        return type if isinstance(type, types.Enum) else None

    def _index(self, expr: nodes.Index, expected: Type | None) -> Type:
        symbol = self.context.lookup(expr.owner.text) if isinstance(expr.owner, nodes.Name) else None
        keys: list[Type]
        if isinstance(symbol, symbols.Keyed) and symbol.keys:
            self.model.meanings[expr.owner] = symbol
            keys, result = [key.type for key in symbol.keys], self.context.type_of(symbol)
        else:
            owner = self.present(expr.owner, expected and types.List(expected))
            if isinstance(owner, types.Record):
                return columns.picked(self, expr, owner)
            keys, result = [NUMBER], self.item_of(expr.owner, owner)
            if result is UNKNOWN:
                keys = [UNKNOWN] * len(expr.keys)
            elif isinstance(symbol, symbols.Data):
                return self.row(expr, symbol, result)
        return result if self.keys(expr, keys) else UNKNOWN

    def row(self, expr: nodes.Index, data: symbols.Data, result: Type) -> Type:
        reported, wanted = len(self.context.diagnostics), [key.type for key in data.keys]
        if not self.keys(expr, wanted, table_keys.hint_for_count(data, len(expr.keys))):
            return UNKNOWN
        table_keys.suggest_brackets(self.context, data, reported)
        return result

    def keys(self, expr: nodes.Index, wanted: list[Type], hint: str | None = None) -> bool:
        """False if there are too many or too few."""
        if len(wanted) != len(expr.keys):
            message = f"`{expr.owner.span.text}` takes {counted(len(wanted), 'key')}, not {len(expr.keys)}"
            self.error("wrong-arguments", message, expr, hint)
            return False
        for key, type in zip(expr.keys, wanted, strict=True):
            self.need(key, type)
        return True

    def _fields(self, expr: nodes.Fields, expected: Type | None) -> Type:
        record = types.present(expected or UNKNOWN)
        if isinstance(record, types.Record):
            return self.new_record(expr, record, (), expr.fields)
        if record is UNKNOWN:
            return UNKNOWN
        hint = "start each item of a list with `- `" if isinstance(record, types.List) else None
        return self.error("type-mismatch", f"these are fields, but {described(record)} is needed", expr, hint)

    def _list(self, expr: nodes.List, expected: Type | None) -> Type:
        wanted = types.present(expected) if expected else None
        if isinstance(wanted, types.List) and types.innermost(wanted) is not types.NOTHING:
            return types.List(self.common(expr.items, wanted.item))
        return types.List(self.common(expr.items, UNKNOWN if wanted is UNKNOWN else None))

    def _comprehension(self, expr: nodes.Comprehension, expected: Type | None) -> Type:
        with self.context.scope():
            for clause in expr.clauses:
                self.context.add_local(clause.name, self.item_type(clause.source))
                if clause.condition:
                    self.need(clause.condition, YES_NO)
            if expr.sorted_by:
                self.sort_key(expr.sorted_by)
            return types.List(self.infer(expr.item, types.item_of(expected)))

    def _sort_keys(self, expr: nodes.SortKeys, expected: Type | None) -> Type:
        for key in expr.keys:
            self.sort_key(key)
        return NUMBER

    def sort_key(self, key: Expr) -> None:
        if (type := self.present(key)) is not YES_NO:
            self.ordered(key, type)

    def _range(self, expr: nodes.Range, expected: Type | None) -> Type:
        self.need(expr.low, NUMBER)
        self.need(expr.high, NUMBER)
        return types.List(NUMBER)

    def _key_range(self, expr: nodes.KeyRange, expected: Type | None) -> Type:
        type = expected if isinstance(expected, types.Number) else NUMBER
        for end in filter(None, (expr.low, expr.high)):
            self.need(end, type)
        return type

    def _negate(self, expr: nodes.Negate, expected: Type | None) -> Type:
        self.need(expr.value, NUMBER)
        return NUMBER

    def _not(self, expr: nodes.Not, expected: Type | None) -> Type:
        self.need(expr.value, YES_NO)
        return YES_NO

    def _arithmetic(self, expr: nodes.Arithmetic, expected: Type | None) -> Type:
        operands = expr.operands
        if (
            " -- " in expr.span.text
            and isinstance(last := operands[-1], nodes.Negate)
            and self.is_unknown(last.value)
        ):
            hint = f"write `# {last.value.span.text}`"
            return self.error("unknown-name", "a comment starts with `#`, not with `--`", last, hint)
        if set(expr.operators) == {"+"} and any(isinstance(each, nodes.Text) for each in operands):
            return joined_texts.report(self.context, expr)
        if "-" in expr.operators:
            return self.difference(expr, expected)
        if "+" not in expr.operators:
            for operand in operands:
                self.need(operand, NUMBER)
            return NUMBER
        wanted = types.present(expected) if expected else None
        type = types.present(self.common(operands, wanted if types.item_of(wanted) else None))
        if type is not UNKNOWN:
            for operand in operands if isinstance(type, types.List | types.Number) else operands[:1]:
                self.confirm(
                    operand, self.model.types[operand], type if isinstance(type, types.List) else NUMBER
                )
        return type if isinstance(type, types.List | types.Number) else UNKNOWN

    def difference(self, expr: nodes.Arithmetic, expected: Type | None) -> Type:
        """A sum with a `-` in it, of numbers or of lists."""
        found, wanted = self.model.types, types.present(expected or NUMBER)
        wanted = wanted if isinstance(wanted, types.List) else NUMBER
        for operand in sorted(expr.operands, key=lambda each: names.needs_context(self.context, each)):
            type = types.present(self.infer(operand, wanted))
            if wanted is NUMBER and isinstance(type, types.List) and type.item is not types.NOTHING:
                wanted = type
        first, *others = expr.operands
        whole = types.present(found[first])
        if whole is UNKNOWN:
            return UNKNOWN
        is_count_meant = any(isinstance(found[other], types.Number) for other in others)
        if not isinstance(whole, types.List) or (is_count_meant and not types.fits(NUMBER, whole.item)):
            for operand in expr.operands:
                self.confirm(operand, found[operand], NUMBER)
            return NUMBER
        self.confirm(first, found[first], whole)
        for sign, operand in zip(expr.operators, others, strict=True):
            both = types.joined(whole, types.present(found[operand]))
            both = both if isinstance(both, types.List) else whole
            if sign == "-":
                self.taken_out(operand, found[operand], both)
            else:
                self.confirm(operand, found[operand], whole := both)
        return whole

    def _logic(self, expr: nodes.Logic, expected: Type | None) -> Type:
        if meant := self.as_one_of(expr):
            message = f"each side of `{expr.operator}` must be a whole condition"
            return self.error("type-mismatch", message, expr, f"write `{meant}`")
        found = [self.infer(operand, YES_NO) for operand in expr.operands]
        start = 1 if isinstance(expr.operands[0], nodes.Do) else 0
        if all(types.present(type) is ACTION for type in found[start:]):
            hint = "actions are joined by `or else`, `and also` or `and if so`"
            return self.error("type-mismatch", f"`{expr.operator}` joins conditions, not actions", expr, hint)
        for operand, type in zip(expr.operands, found, strict=True):
            self.confirm(operand, type, YES_NO)
        return YES_NO

    def as_one_of(self, expr: nodes.Logic) -> str | None:
        """What `roll == 2 or 3` means."""
        first, *others = expr.operands
        if not isinstance(first, nodes.Comparison) or first.operator not in ("==", "!="):
            return None
        if not all(map(self.is_plain_value, others)) or (first.operator, expr.operator) == ("==", "and"):
            return None
        values = ", ".join(each.span.text for each in (first.right, *others))
        return f"{first.left.span.text} {'in' if first.operator == '==' else 'not in'} [{values}]"

    def is_unknown(self, expr: Expr) -> bool:
        return isinstance(expr, nodes.Name) and not (
            self.context.lookup(expr.text) or expr.text in symbols.BUILT_INS or expr.text == "usual"
        )

    def is_a_count(self, expr: Expr) -> bool:
        """As in `number of cards`."""
        words = ("number", "count", "amount", "size", "length")
        if not isinstance(expr, nodes.OfSeat) or expr.value.span.text not in words:
            return False
        word = expr.value.span.text
        symbol = self.context.lookup(word)
        return isinstance(symbol, symbols.TypeName | None) and word not in self.context.enums_with

    def not_counted(self, whole: Expr, items: Expr) -> Type:
        hint = f"write `count({items.span.text})`"
        return self.error("unknown-name", "`of` reads another automa's value; it does not count", whole, hint)

    def is_plain_value(self, expr: Expr) -> bool:
        is_member = self.is_unknown(expr) and expr.span.text in self.context.enums_with
        return is_member or isinstance(expr, nodes.Number | nodes.Text)

    def _comparison(self, expr: nodes.Comparison, expected: Type | None) -> Type:
        sides = (expr.left, expr.right)
        if expr.operator == "in" and self.is_a_count(expr.left):
            return self.not_counted(expr, expr.right)
        if expr.operator in ("in", "not in"):
            self.item_and_list(*sides)
        elif expr.operator in ("==", "!="):
            self.common(sides[::-1] if card_ids.may_be_id(self.context, expr.left) else sides, None)
        elif (type := self.ordered(expr.left, types.present(self.common(sides, None)))) is not UNKNOWN:
            for side in sides:
                self.confirm(side, self.model.types[side], type)
        return YES_NO

    def _conditional(self, expr: nodes.Conditional, expected: Type | None) -> Type:
        self.need(expr.condition, YES_NO)
        return self.common((expr.then, expr.otherwise), expected)

    def _chain(self, expr: nodes.Chain, expected: Type | None) -> Type:
        first, *others = expr.links
        is_open = expr.operator == "or else" and not (expected and types.present(expected) is ACTION)
        type = self.infer(first, expected if is_open else ACTION)
        if is_open and types.present(type) is not ACTION:
            return self.fallback(expr, type, expected)
        self.confirm(first, type, ACTION)
        for link in others:
            self.need(link, ACTION)
        return ACTION

    def fallback(self, expr: nodes.Chain, first: Type, expected: Type | None) -> Type:
        """It can be `none` only if all its values can."""
        whole, may_be_none = types.present(first), isinstance(first, types.Optional)
        for link in expr.links[1:]:
            type = self.infer(link, expected or (None if types.innermost(whole) is types.NOTHING else whole))
            whole = types.joined(whole, types.present(type)) or self.mismatch(link, type, described(whole))
            may_be_none &= isinstance(type, types.Optional)
        return types.optional(whole) if may_be_none else whole

    def _trial(self, expr: nodes.Trial, expected: Type | None) -> Type:
        type = self.infer(expr.value, expected) if expr.value else YES_NO
        self.need(expr.action, ACTION)
        return type

    def _starting_value(self, _: nodes.StartingValue, expected: Type | None) -> Type:
        return expected or UNKNOWN

    def _do(self, expr: nodes.Do, expected: Type | None) -> Type:
        self.need(expr.action, ACTION)
        return YES_NO

    def _draw(self, expr: nodes.Draw, expected: Type | None) -> Type:
        card, wanted = self.pile(expr.source), self.pile(expr.target)
        if not types.fits(card, wanted):
            self.error("type-mismatch", f"this pile is of `{wanted}`, not of `{card}`", expr.target)
        return card

    def pile(self, expr: Expr) -> Type:
        """The type of card in the pile that this names."""
        type = self.infer(expr)
        if isinstance(type, types.List) and isinstance(self.model.place(expr), symbols.Pile):
            return type.item
        if type is UNKNOWN:
            return UNKNOWN
        hint = "cards lie in a `pile`; put them on one first" if isinstance(type, types.List) else None
        return self.error("type-mismatch", f"`{expr.span.text}` is not a pile", expr, hint)

    def _of_seat(self, expr: nodes.OfSeat, expected: Type | None) -> Type:
        if self.is_a_count(expr):
            return self.not_counted(expr, expr.seat)
        self.need(expr.seat, NUMBER)
        type = self.infer(expr.value, expected)
        if type is ACTION:
            hint = f"write `as {expr.seat.span.text}:` and `do` it in that block"
            return self.error(
                "misplaced", "`of` reads another automa's value; it cannot act for it", expr, hint
            )
        return type

    def _told(self, expr: nodes.Told, expected: Type | None) -> Type:
        if self.context.inside != "test":
            self.error("misplaced", "`told` is for tests only", expr)
        self.need(expr.text, TEXT)
        return YES_NO
