"""Expressions as a player would read them, with no game to fill in their values."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from dsl.model import messages, nodes, symbols, types
from dsl.model.built_ins import BUILT_INS, Trait
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset
from dsl.text.i18n import N_, _, and_list, or_list
from dsl.text.wording import capitalised, shortened, spaced
from interpreter.runtime.wording import in_quotes

# Each as a question, and as a statement.
_RELATIONS = {
    "==": (N_("Is {left} {right}?"), N_("{left} is {right}")),
    "!=": (N_("Is {left} other than {right}?"), N_("{left} is other than {right}")),
    "<": (N_("Is {left} less than {right}?"), N_("{left} is less than {right}")),
    "<=": (N_("Is {left} at most {right}?"), N_("{left} is at most {right}")),
    ">": (N_("Is {left} more than {right}?"), N_("{left} is more than {right}")),
    ">=": (N_("Is {left} at least {right}?"), N_("{left} is at least {right}")),
    "in": (N_("Is {left} among {right}?"), N_("{left} is among {right}")),
    "not in": (N_("Is {left} not among {right}?"), N_("{left} is not among {right}")),
}
_IN_A_RANGE = {
    "in": (N_("Is {left} from {right}?"), N_("{left} is from {right}")),
    "not in": (N_("Is {left} outside {right}?"), N_("{left} is outside {right}")),
}
_SIGNS = {
    "+": N_("{left} plus {right}"),
    "-": N_("{left} minus {right}"),
    "*": N_("{left} times {right}"),
    "/": N_("{left} divided by {right}"),
    "mod": N_("{left} modulo {right}"),
}
_LIST_SIGNS = {**_SIGNS, "-": N_("{left} without {right}")}
_SEVERAL = 5  # gives the usual plural in most languages
_LONGEST = 2000  # texts that include each other can grow exponentially


@dataclass
class Words:
    ruleset: Ruleset
    given: dict[symbols.Symbol, str] = field(default_factory=dict)  # parameters, as they read in a text
    answered: Expr | None = None  # the question that stands above these words
    _texts: dict[symbols.Symbol, str] = field(default_factory=dict)

    def inside(self, call: Expr, rule: symbols.Routine) -> Self:
        """For the texts of the rule that is called."""
        pairs = zip(rule.parameters, self.ruleset.arguments.get(call, ()), strict=False)
        given: dict[symbols.Symbol, str] = {local: self.placeholder(value) for local, value in pairs if value}
        return replace(self, given=given, answered=None, _texts={})

    def label(self, call: Expr, rule: symbols.Routine) -> str:
        """With the arguments that the label itself leaves out."""
        inner, label = self.inside(call, rule), rule.node.label
        named = {self.ruleset.meanings.get(node) for node in nodes.walk(label)} if label else set()
        others = ", ".join(words for local, words in inner.given.items() if local not in named)
        return (inner.text(label) if label else rule.label) + (f" ({others})" if others else "")

    def text(self, text: nodes.Text) -> str:
        return self._filled(messages.parts(text))

    def _filled(self, parts: Iterable[messages.Part]) -> str:
        words = (part if isinstance(part, str) else self.placeholder(part) for part in parts)
        return shortened("".join(words), _LONGEST)

    def placeholder(self, expr: Expr) -> str:
        """What is fixed is written out, and what play decides is in square brackets."""
        symbol = self.ruleset.callee(expr)
        if symbol in self.given:
            return self.given[symbol]
        if isinstance(expr, nodes.Text):
            return self.text(expr)
        if isinstance(expr, nodes.Number | nodes.YesNo) or isinstance(symbol, symbols.Member):
            return self.phrase(expr)
        if isinstance(expr, nodes.Call) and (forms := self._plural_forms(expr)):
            count = self.placeholder(expr.arguments[0])
            number = int(count) if count.isdecimal() else _SEVERAL
            return self._filled(messages.plural_parts(expr.arguments[0], *forms, number))
        if isinstance(symbol, symbols.Routine) and isinstance(symbol.node, nodes.Define):
            value, may_differ = self.definition(symbol)
            if (isinstance(value, nodes.Text) or self._plural_forms(value)) and not symbol.parameters:
                if symbol not in self._texts:
                    self._texts[symbol] = spaced(symbol.name)
                    self._texts[symbol] = self.placeholder(value)
                words = self._texts[symbol]
                return f"[{words}]" if may_differ and not words.endswith((".", "?")) else words
            # A text made from one value is that value, put into words.
            is_a_text = symbol.type is types.TEXT and not symbol.node.label
            if is_a_text and isinstance(expr, nodes.Call) and len(expr.arguments) == 1:
                return f"[{self.phrase(expr.arguments[0])}]"
        return f"[{self.phrase(expr)}]"

    def definition(self, rule: symbols.Routine) -> tuple[Expr, bool]:
        """The value of a `define`, and whether a module may replace it."""
        assert isinstance(rule.node, nodes.Define)
        return rule.node.value, bool(rule.hooks)

    def _plural_forms(self, expr: Expr) -> tuple[nodes.Text, nodes.Text] | None:
        match expr, self.ruleset.callee(expr):
            case nodes.Call(arguments=[_, nodes.Text() as one, nodes.Text() as other]), symbols.BuiltIn(
                "plural"
            ):
                return one, other
        return None

    def question(self, expr: Expr) -> tuple[str, ...]:
        """The paragraphs that ask for the value of a condition, or of a `match`."""
        asked = [
            (node, rule)
            for node in nodes.walk(expr)
            if node in self.ruleset.arguments and isinstance(node, Expr)
            if isinstance(rule := self.ruleset.callee(node), symbols.Routine) and rule.kind == "question"
        ]
        above = tuple(self.label(node, rule) for node, rule in asked)
        if asked and asked[0][0] is expr:
            return above[:1]
        words = replace(self, answered=asked[0][0] if len(asked) == 1 else None, _texts={})
        if isinstance(expr, nodes.Comparison):
            return (*above, words.compared(expr, is_asked=True))
        if isinstance(expr, nodes.Trial) and not expr.value:
            return (*above, _("Is {action} possible?").format(action=words.part(expr.action)))
        phrase = words.phrase(expr)
        if phrase.endswith("?"):
            return (*above, capitalised(phrase))
        if types.present(self.ruleset.types[expr]) is not types.YES_NO:
            return (*above, _("What is {value}?").format(value=phrase))
        return (*above, capitalised(_("{statement}?").format(statement=phrase)))

    def compared(self, expr: nodes.Comparison, is_asked: bool) -> str:
        forms, right = _RELATIONS[expr.operator], self.phrase(expr.right)
        if isinstance(expr.right, nodes.Range):
            forms = _IN_A_RANGE.get(expr.operator, forms)
        elif isinstance(expr.right, nodes.List) and expr.right.items and expr.operator == "in":
            forms, right = _RELATIONS["=="], or_list(map(self.part, expr.right.items))
        return _(forms[not is_asked]).format(left=self.phrase(expr.left), right=right)

    def phrase(self, expr: Expr) -> str:
        if expr is self.answered:
            return _("the answer")
        part = self.part
        match expr:
            case nodes.Name():
                return self.name(expr)
            case nodes.Text():
                return in_quotes(self.text(expr))
            case nodes.Number():
                return expr.span.text
            case nodes.YesNo():
                return _("yes") if expr.value else _("no")
            case nodes.Nothing():
                return _("none")
            case nodes.Call():
                return self.call(expr)
            case nodes.Attribute():
                return self.name(expr.name) if expr in self.ruleset.meanings else self.attribute(expr)
            case nodes.Index():
                return f"{self.phrase(expr.owner)} ({', '.join(map(self.phrase, expr.keys))})"
            case nodes.List():
                return and_list(map(part, expr.items)) or _("nothing")
            case nodes.Comprehension():
                return self.comprehension(expr)
            case nodes.Range():
                return _("{low} to {high}").format(low=part(expr.low), high=part(expr.high))
            case nodes.Negate():
                return f"-{part(expr.value)}"
            case nodes.Not():
                return _("not {statement}").format(statement=part(expr.value))
            case nodes.Arithmetic():
                signs = _LIST_SIGNS if isinstance(self.ruleset.types[expr], types.List) else _SIGNS
                words, *others = map(part, expr.operands)
                for sign, other in zip(expr.operators, others, strict=True):
                    words = _(signs[sign]).format(left=words, right=other)
                return words
            case nodes.Logic():
                joint = _("{left}, and {right}") if expr.operator == "and" else _("{left}, or {right}")
                return reduce(
                    lambda left, right: joint.format(left=left, right=right), map(part, expr.operands)
                )
            case nodes.Chain():
                return f", {_(expr.operator)} ".join(map(part, expr.links))
            case nodes.Comparison():
                return self.compared(expr, is_asked=False)
            case nodes.Conditional():
                return _("{one} if {condition}, otherwise {other}").format(
                    one=part(expr.then),
                    condition=self.phrase(expr.condition),
                    other=self.phrase(expr.otherwise),
                )
            case nodes.Do():
                return _("{action} happens").format(action=part(expr.action))
            case nodes.Draw():
                source, target = self.phrase(expr.source), self.phrase(expr.target)
                return _("a card drawn from {source} to {target}").format(source=source, target=target)
            case nodes.Trial(value=None):
                return _("{action} is possible").format(action=part(expr.action))
            case nodes.Trial(value=Expr() as value):
                return _("{value} after {action}").format(value=part(value), action=part(expr.action))
            case nodes.SortKeys():
                return reduce(
                    lambda a, b: _("{left}, then {right}").format(left=a, right=b), map(part, expr.keys)
                )
            case nodes.StartingValue():
                return _("its starting value")
            case nodes.OfSeat():
                return _("{value} of automa {number}").format(value=part(expr.value), number=part(expr.seat))
        return expr.span.text

    def part(self, expr: Expr) -> str:
        compound = nodes.Arithmetic | nodes.Logic | nodes.Chain | nodes.Conditional | nodes.Comprehension
        return f"({self.phrase(expr)})" if isinstance(expr, compound) else self.phrase(expr)

    def attribute(self, expr: nodes.Attribute) -> str:
        owner, track = expr.owner, self.ruleset.track(expr)
        record = track.record if track else types.present(self.ruleset.types.get(owner, types.UNKNOWN))
        known = record.fields.get(expr.name.text) if isinstance(record, types.Record) else None
        ends = {"top": _("top card"), "bottom": _("bottom card")}
        label = known.label if known else ends.get(expr.name.text) or spaced(expr.name.text)
        table = self.ruleset.meanings.get(owner.owner) if isinstance(owner, nodes.Index) else None
        if isinstance(owner, nodes.Index) and isinstance(table, symbols.Data) and table.kind == "table":
            row, name = and_list(map(self.phrase, owner.keys)), self.phrase(owner.owner)
            return _("the {column} for {row} in {table}").format(column=label, row=row, table=name)
        return _("the {field} of {owner}").format(field=label, owner=self.part(owner))

    def comprehension(self, expr: nodes.Comprehension) -> str:
        words = self.part(expr.item)
        for clause in expr.clauses:
            pattern = (
                _("{value} for each {item} in {source} where {condition}")
                if clause.condition
                else _("{value} for each {item} in {source}")
            )
            condition = clause.condition and self.phrase(clause.condition)
            item, source = self.name(clause.name), self.part(clause.source)
            words = pattern.format(value=words, item=item, source=source, condition=condition)
        if expr.sorted_by:
            return _("{value}, sorted by {key}").format(value=words, key=self.part(expr.sorted_by))
        return words

    def name(self, name: nodes.Name) -> str:
        symbol = self.ruleset.meanings.get(name)
        if symbol in self.given:
            return self.given[symbol].strip("[]")
        if isinstance(symbol, symbols.Local):
            return symbol.label_or_name
        if isinstance(symbol, symbols.Member):
            return symbol.enum.label(symbol.name)
        if isinstance(symbol, symbols.Declared) and symbol.node.label and symbol.kind != "question":
            return self.label(name, symbol) if isinstance(symbol, symbols.Routine) else symbol.label
        return _unlabelled(name.text)

    def call(self, call: nodes.Call) -> str:
        symbol, name = self.ruleset.callee(call), call.callee.text
        if isinstance(symbol, symbols.Routine) and symbol.node.label and symbol.kind != "question":
            return self.label(call, symbol)
        if self._plural_forms(call):
            return in_quotes(self.placeholder(call))
        arguments = ", ".join(map(self.phrase, (*call.arguments, *(each.value for each in call.named))))
        if isinstance(symbol, symbols.BuiltIn):
            row = BUILT_INS[name]
            if Trait.LISTS_ITEMS in row.traits:
                return self.phrase(call.arguments[0])
            if name == "path":
                _graph, origin, target = map(self.part, call.arguments)
                return _("the way from {origin} to {target}").format(origin=origin, target=target)
            if row.of_two and call.arguments[1:]:
                left, right = map(self.part, call.arguments)
                return _(row.of_two).format(left=left, right=right)
            if row.of_one:
                return _(row.of_one).format(value=arguments)
        return f"{_unlabelled(name)} ({arguments})" if arguments else _unlabelled(name)


def _unlabelled(name: str) -> str:
    """A translator meets such a name with a capital."""
    heading = spaced(name).capitalize()
    return found if (found := messages.translated(heading)) != heading else spaced(name)
