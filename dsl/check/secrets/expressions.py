"""Adds expressions, and the calls in them, to the flow graph."""

from collections.abc import Iterator
from contextlib import contextmanager

from dsl.analysis.causes import within_reach
from dsl.analysis.effects import BY_CHANCE, effects_of
from dsl.analysis.facts import facts, links
from dsl.check.secrets.disclosures import Disclosures, Told
from dsl.check.secrets.flows import PUBLIC, Control, Fact, Flow, FlowGraph, joined, of
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import BUILT_INS
from dsl.model.ruleset import Model

SCORE = symbols.Symbol("the score")
HELD_ACTION = symbols.Symbol("any action that is held as a value")
# Those that are computed from all their parts, and from nothing else.
FROM_THEIR_PARTS = (
    *(nodes.Arithmetic, nodes.Call, nodes.Comparison, nodes.Fields, nodes.Index, nodes.KeyRange, nodes.List),
    *(nodes.Negate, nodes.Not, nodes.Nothing, nodes.Number, nodes.OfSeat, nodes.Range, nodes.Text),
    *(nodes.Cell, nodes.SortKeys, nodes.StartingValue, nodes.Told, nodes.Unreadable, nodes.YesNo),
)


class ExpressionFlows:
    def __init__(self, model: Model) -> None:
        self.model, self.facts = model, facts(model)
        self.graph = FlowGraph()
        self.disclosures = Disclosures(model)
        self.control = Control()
        self.told: Told = {}
        self.counters: list[str] = []  # the names that tell this call and pass from others
        self.items: dict[symbols.Symbol, Flow] = {}  # of comprehensions and choices
        self.called: list[symbols.Routine] = []
        self.tried: list[symbols.Routine] = []

    @contextmanager
    def steered(self, control: Control) -> Iterator[None]:
        outer, self.control = self.control, control
        yield
        self.control = outer

    @property
    def is_placed(self) -> bool:
        return all(name in self.told for name in self.counters)

    @property
    def place(self) -> Flow:
        """What the line's place among the other steps would give away."""
        return self.control.place if self.is_placed else self.control.place | self.control.within

    def step(self, node: nodes.Node, picked_by: Flow = PUBLIC) -> None:
        self.graph.steps[node.span] = self.control.reached | self.place | picked_by

    def value(self, expr: nodes.Expr | None) -> Flow:
        if expr is None:
            return PUBLIC
        flow = self.graph.reads[expr.span] = self._worked_out(expr)
        if not flow.sources or self.disclosures.is_among(expr, self.told):
            return PUBLIC
        self.graph.values[expr.span] = flow
        return flow

    def _worked_out(self, expr: nodes.Expr) -> Flow:
        if type(expr) is nodes.Number:
            return PUBLIC
        rule = self._rule(expr)
        if (isinstance(expr, nodes.Chain) and not self.model.is_fallback(expr)) or (rule and rule.is_action):
            return self._held(expr)
        if rule:
            rolls = self.model.summaries[rule].chance
            return self._call(expr, rule) | of(rule) | (self.chance(expr) if rolls else PUBLIC)
        match expr:
            case nodes.Name():
                return self._name(expr)
            case nodes.Attribute():
                track = self.model.track(expr)
                return of(track) if track else self.value(expr.owner)
            case nodes.Call() if name := self.model.built_in(expr):
                return self._built_in(name, expr)
            case nodes.Trial():
                return self._trial(expr)
            case nodes.Logic(operands=operands) | nodes.Chain(links=operands):
                flow = PUBLIC
                for operand in operands:
                    with self.steered(self.control.under(flow)):
                        flow |= self.value(operand)
                return flow
            case nodes.Conditional():
                condition = self.value(expr.condition)
                with self.steered(self.control.under(condition)):
                    return condition.indirect | self.value(expr.then) | self.value(expr.otherwise)
            case nodes.Comprehension():
                return self._comprehension(expr)
            case nodes.Do():
                return self.perform(expr.action)
            case nodes.Draw():
                self.value(expr.source)
                pile, target = self.value(expr.target), self.model.place(expr.target)
                return pile if target and target.marked("hidden") else PUBLIC
            case _ if not isinstance(expr, FROM_THEIR_PARTS):
                raise NotImplementedError(expr)
        parts = (part.value if isinstance(part, nodes.Field) else part for part in nodes.children(expr))
        return joined([self.value(part) for part in parts if isinstance(part, nodes.Expr)])

    def _trial(self, trial: nodes.Trial) -> Flow:
        """It tells nothing and changes nothing, so it depends on all that its action may read."""
        read, rules = within_reach(self.model, trial.action)
        self.tried += rules
        given = (
            self.model.arguments.get(link, ()) if self._rule(link) else [link] for link in links(trial.action)
        )
        flows = [self.value(each) for arguments in given for each in arguments]
        flows += (of(SCORE if isinstance(each, symbols.BuiltIn) else each) for each in read)
        flows += [self.chance(trial)] if self._may_roll(read, rules) else []
        return joined(flows).indirect | self.value(trial.value)

    def _may_roll(self, read: list[symbols.Symbol], rules: list[symbols.Routine]) -> bool:
        parts: list[nodes.Node] = [rule.node for rule in rules]
        parts += (hook.node for rule in rules for hook in rule.hooks)
        parts += (row for data in read if isinstance(data, symbols.Data) for row in data.rows)
        for trigger in self.model.triggers:
            if not effects_of(self.model, *trigger.conditions).reads.isdisjoint(read):
                parts += trigger.node.body
        is_tossed = any(isinstance(rule.node, nodes.Choice) and rule.node.tie for rule in rules)
        return is_tossed or effects_of(self.model, *parts).chance

    def _name(self, name: nodes.Name) -> Flow:
        symbol = self.model.meanings.get(name)
        if isinstance(symbol, symbols.Local):
            # Even where the player knows that a line ran, a local's value would show on which pass.
            return self.items.get(symbol, of(symbol)) | self.control.within
        if isinstance(symbol, symbols.Pile) and not symbol.marked("hidden"):
            return PUBLIC if self.facts.is_face_up(symbol) else of(symbol) | self.chance(name)
        if isinstance(symbol, symbols.Keyed):
            return of(symbol)
        return of(SCORE) if self.model.built_in(name) == "score" else PUBLIC

    def _built_in(self, name: str, call: nodes.Call) -> Flow:
        flow, first = joined([self.value(argument) for argument in call.arguments]), call.arguments[0]
        if name in BY_CHANCE:
            return flow | self.chance(call)
        if "graph" in BUILT_INS[name].parameters:
            return flow | of(self.model.meanings.get(first))
        pile = self.model.place(first)
        if name == "count" and isinstance(pile, symbols.Pile) and not pile.marked("hidden"):
            return flow.without([pile, first.owner if isinstance(first, nodes.Index) else first])
        return flow | of(SCORE) if name == "score" else flow

    def chance(self, node: nodes.Node) -> Flow:
        """A roll, or a look at a face-down card."""
        self.graph.chance.add(node)
        return of(node)

    def _comprehension(self, expr: nodes.Comprehension) -> Flow:
        picked = PUBLIC
        for clause in expr.clauses:
            with self.steered(self.control.under(picked)):
                source = self.items[self.model.meanings[clause.name]] = self.value(clause.source)
            with self.steered(self.control.under(picked | source)):
                picked |= source | self.value(clause.condition).indirect
        with self.steered(self.control.under(picked)):
            return picked | self.value(expr.item) | self.value(expr.sorted_by).indirect

    # ---- Rules

    def _rule(self, expr: nodes.Expr) -> symbols.Routine | None:
        symbol = self.model.callee(expr)
        rule = symbol.routine if isinstance(symbol, symbols.Usual) else symbol
        return rule if isinstance(rule, symbols.Routine) else None

    def _call(self, call: nodes.Expr, rule: symbols.Routine) -> Flow:
        """Gives the flow from its arguments to its value."""
        self.called.append(rule)
        is_usual = isinstance(self.model.callee(call), symbols.Usual)
        self.graph.add(Fact("body" if is_usual else "tried", rule), self.control.reached)
        self.graph.add(Fact("place", rule), self.place)
        self.graph.add(Fact("steered", rule), self.control.steering)
        arguments = [self.value(argument) for argument in self.model.arguments.get(call, ())]
        for parameter, argument in zip(rule.parameters, arguments, strict=False):
            self.graph.add(parameter, argument | self.control.reached)
        is_the_players = isinstance(rule.node, nodes.Question) and not (
            rule.node.among or rule.node.pick or rule.hooks
        )
        return PUBLIC if is_the_players else joined(arguments)

    def perform(self, action: nodes.Expr) -> Flow:
        """Gives what its outcome depends on."""
        if isinstance(action, nodes.Chain):
            outcome = PUBLIC
            for link in action.links:
                with self.steered(self.control.under(PUBLIC if action.operator == "and also" else outcome)):
                    outcome |= self.perform(link)
            return outcome
        if (rule := self._rule(action)) and rule.is_action:
            self._call(action, rule)
            return of(Fact("outcome", rule)).indirect
        held = self.value(action).indirect
        self.step(action, held)
        self.graph.add(Fact("place", HELD_ACTION), self.place)
        self.graph.add(Fact("steered", HELD_ACTION), self.control.steering | held)
        self.graph.add(Fact("tried", HELD_ACTION), self.control.reached | held)
        return held | of(Fact("outcome", HELD_ACTION)).indirect

    def _held(self, action: nodes.Expr) -> Flow:
        """An action as a value, which any `do` of such a value may run."""
        with self.steered(Control.entering("tried", HELD_ACTION)):
            self.graph.add(Fact("outcome", HELD_ACTION), self.perform(action))
        return joined(self.graph.values.get(part.span, PUBLIC) for part in nodes.walk(action))

    def is_action(self, expr: nodes.Expr) -> bool:
        return self.model.types.get(expr) is types.ACTION
