"""Writes one Python function as `ast` nodes. It knows Python's rules and limits, and nothing of the language.

An expression may need statements, such as a check or a loop. They are added to the current block, and the
expression that is given back must then be used once, before any later statement, or else be kept by `keep`.
Wherever a method takes an expression, any other object stands for itself as a constant.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from dsl.analysis.constants import ARITHMETIC
from dsl.diagnostics import RulesError
from interpreter.codegen.namespace import LOAD, NOWHERE, Entry, Namespace

Code = ast.expr
Block = list[ast.stmt]
Cleanup = Callable[[Code], object]  # takes what the function returns, or the constant none

_STORE = ast.Store()
_MOST_LOOPS = 15  # Python refuses more than 20 loops and `try`s inside each other
_MOST_ELIFS = 6  # each lies a level deeper in the tree, and Python compiles by recursion
_ARITHMETIC = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.FloorDiv(), "mod": ast.Mod()}
_COMPARISONS = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "in": ast.In(),
    "not in": ast.NotIn(),
    "is": ast.Is(),
    "is not": ast.IsNot(),
}


class Lowered(NamedTuple):
    """An expression with the statements that must run before it."""

    setup: Block
    code: Code


class _Inlined(NamedTuple):
    result: Code  # a variable
    first_exit: int
    results: list[Code]  # of each `return_`


def is_known(code: Code) -> bool:
    return isinstance(code, ast.Constant | Entry)


def known(code: Code) -> Any:
    assert isinstance(code, ast.Constant | Entry)
    return code.value


class Writer:
    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.block: Block = []
        self.parameters: list[ast.Name] = []
        self._variables: list[str] = []
        self._assigned: set[str] = set()
        self._exits: list[Cleanup | None] = []  # none marks a loop
        self._returns = False
        self._inlined: _Inlined | None = None

    # ---- Expressions

    def lift(self, value: Any) -> Code:
        return value if isinstance(value, ast.expr) else self.namespace.constant(value)

    def variable(self) -> ast.Name:
        self._variables.append(f"v{len(self._variables)}")
        return ast.Name(self._variables[-1], LOAD, **NOWHERE)

    def parameter(self) -> ast.Name:
        self.parameters.append(self.variable())
        return self.parameters[-1]

    def keep(self, code: Code) -> Code:
        """Works the expression out now, so that it can be used later or more than once."""
        return code if isinstance(code, ast.Name | ast.Constant) else self.new(code)

    def new(self, value: Any) -> ast.Name:
        variable = self.variable()
        self.assign(variable, value)
        return variable

    def call(self, function: Any, *arguments: Any) -> Code:
        return ast.Call(self.lift(function), [self.lift(each) for each in arguments], [], **NOWHERE)

    def fold(self, function: Callable[..., Any], *arguments: Any) -> Code:
        """A call of a pure function, made at once if its arguments are known."""
        codes = [self.lift(each) for each in arguments]
        if all(map(is_known, codes)):
            try:
                return self.lift(function(*map(known, codes)))
            except RulesError:  # a fault only of the games that get here
                pass
        return self.call(function, *codes)

    def attribute(self, owner: Any, name: str) -> Code:
        return ast.Attribute(self.lift(owner), name, LOAD, **NOWHERE)

    def method(self, owner: Any, name: str, *arguments: Any) -> Code:
        return self.call(self.attribute(owner, name), *arguments)

    def item(self, owner: Any, key: Any) -> Code:
        return ast.Subscript(self.lift(owner), self.lift(key), LOAD, **NOWHERE)

    def slice(self, items: Code, start: Code | None, stop: Code | None) -> Code:
        return self.item(items, ast.Slice(start, stop, **NOWHERE))

    def tuple_(self, items: Sequence[Code]) -> Code:
        if all(map(is_known, items)):
            return self.lift(tuple(map(known, items)))
        return ast.Tuple(list(items), LOAD, **NOWHERE)

    def empty_list(self) -> Code:
        return ast.List([], LOAD, **NOWHERE)

    def empty_dict(self) -> Code:
        return ast.Dict([], [], **NOWHERE)

    def arithmetic(self, left: Any, sign: str, right: Any) -> Code:
        left, right = self.lift(left), self.lift(right)
        if is_known(left) and is_known(right) and known(right):
            return self.lift(ARITHMETIC[sign](known(left), known(right)))
        return ast.BinOp(left, _ARITHMETIC[sign], right, **NOWHERE)

    def compare(self, first: Any, *rest: Any) -> Code:
        """As in `compare(low, "<=", value, "<=", high)`."""
        signs, others = [_COMPARISONS[sign] for sign in rest[::2]], [self.lift(each) for each in rest[1::2]]
        return ast.Compare(self.lift(first), signs, others, **NOWHERE)

    def is_none(self, code: Code) -> Code:
        return self.lift(known(code) is None) if is_known(code) else self.compare(code, "is", None)

    def negation(self, code: Code) -> Code:
        return self.lift(not known(code)) if is_known(code) else ast.UnaryOp(ast.Not(), code, **NOWHERE)

    def logic(self, word: str, *operands: Code) -> Code:
        operator = ast.And() if word == "and" else ast.Or()
        return ast.BoolOp(operator, list(operands), **NOWHERE) if operands[1:] else operands[0]

    def either(self, test: Code, then: Any, otherwise: Any) -> Code:
        if is_known(test):
            return self.lift(then if known(test) else otherwise)
        return ast.IfExp(test, self.lift(then), self.lift(otherwise), **NOWHERE)

    def in_order(self, operands: Sequence[Lowered]) -> list[Code]:
        """An operand is kept if a later one has statements, which would otherwise run before it."""
        last = max((index for index, operand in enumerate(operands) if operand.setup), default=0)
        codes = []
        for index, (setup, code) in enumerate(operands):
            self.block += setup
            codes.append(self.keep(code) if index < last else code)
        return codes

    def short_circuit(self, word: str, operands: Sequence[Lowered]) -> Code:
        """`and` or `or`, where an operand's statements run only if it is reached."""
        runs: list[tuple[Block, list[Code]]] = []
        for setup, code in operands:
            if setup or not runs:
                runs.append((setup, []))
            runs[-1][1].append(code)
        self.block += runs[0][0]
        if len(runs) == 1:
            return self.logic(word, *runs[0][1])
        result = self.new(self.logic(word, *runs[0][1]))
        for setup, codes in runs[1:]:
            with self.when(result if word == "and" else self.negation(result)):
                self.block += setup
                self.assign(result, self.logic(word, *codes))
        return result

    def conditional(self, test: Code, then: Lowered, otherwise: Lowered) -> Code:
        if not (then.setup or otherwise.setup):
            return self.either(test, then.code, otherwise.code)
        result = self.variable()
        for block, code in (then, otherwise):
            with self.into(block):
                self.assign(result, code)
        self.branch(test, then.setup, otherwise.setup)
        return result

    # ---- Statements

    @contextmanager
    def into(self, block: Block) -> Iterator[Block]:
        """Writes into another block, which is for the caller to place."""
        outer, self.block = self.block, block
        yield block
        self.block = outer

    def assign(self, target: Code, value: Any) -> None:
        self.block.append(ast.Assign([self._target(target)], self.lift(value), **NOWHERE))

    def update(self, target: Code, sign: str, value: Any) -> None:
        self.block.append(ast.AugAssign(self._target(target), _ARITHMETIC[sign], self.lift(value), **NOWHERE))

    def _target(self, code: Code) -> ast.Name | ast.Attribute | ast.Subscript:
        if isinstance(code, ast.Attribute):
            return ast.Attribute(code.value, code.attr, _STORE, **NOWHERE)
        if isinstance(code, ast.Subscript):
            return ast.Subscript(code.value, code.slice, _STORE, **NOWHERE)
        assert type(code) is ast.Name
        self._assigned.add(code.id)
        return ast.Name(code.id, _STORE, **NOWHERE)

    def run(self, code: Code) -> None:
        """Works the expression out for its effects, which only a call can have."""
        if any(isinstance(part, ast.Call) for part in ast.walk(code)):
            self.block.append(ast.Expr(code, **NOWHERE))

    def raise_(self, error: Any, *arguments: Any) -> None:
        self.block.append(ast.Raise(self.call(error, *arguments), self.lift(None), **NOWHERE))

    def raise_if(self, test: Code, error: Any, *arguments: Any) -> None:
        with self.when(test):
            self.raise_(error, *arguments)

    @contextmanager
    def when(self, test: Code) -> Iterator[None]:
        with self.into([]) as body:
            yield
        self.branch(test, body, [])

    def branch(self, test: Code, body: Block, otherwise: Block) -> None:
        if is_known(test):
            self.block += body if known(test) else otherwise
        elif body or otherwise:
            self.block.append(ast.If(test, body or [ast.Pass(**NOWHERE)], otherwise, **NOWHERE))
        else:
            self.run(test)

    def first_of(self, branches: Sequence[tuple[Lowered, Block]], otherwise: Block) -> None:
        """`if`, `elif` and `else`. A long chain is written flat, with a flag."""
        if len(branches) <= _MOST_ELIFS:
            for (setup, test), body in reversed(branches):
                with self.into(setup):
                    self.branch(test, body, otherwise)
                otherwise = setup
            self.block += otherwise
            return
        undecided = self.new(True)
        for (setup, test), body in branches:
            with self.when(undecided):
                self.block += setup
                with self.when(test):
                    self.assign(undecided, False)
                    self.block += body
        self.branch(undecided, otherwise, [])

    # ---- Loops, and the ways out of a block

    @contextmanager
    def loop(self, items: Code | None) -> Iterator[ast.Name]:
        """Gives the variable that holds each item. Without `items`, it goes on until it is left."""
        with self._room_for_a_loop():
            variable = self.variable()
            self._exits.append(None)
            with self.into([]) as body:
                yield variable
            self._exits.pop()
            body = body or [ast.Pass(**NOWHERE)]
            if items is None:
                self.block.append(ast.While(self.lift(True), body, [], **NOWHERE))
            else:
                self.block.append(ast.For(self._target(variable), items, body, [], **NOWHERE))

    @contextmanager
    def _room_for_a_loop(self) -> Iterator[None]:
        """Where loops lie too deep, the next goes into an inner function, which starts the count afresh."""
        if not self.is_deep:
            yield
            return
        name, older = self.variable(), set(self._variables)
        outer = self._exits, self._assigned, self._returns
        self._exits, self._assigned, self._returns = [], set(), False
        with self.into([]) as body:
            yield
        shared, returns = sorted(self._assigned & older), self._returns
        self._exits, self._assigned, self._returns = outer
        self.block.append(_function(name.id, [], [ast.Nonlocal(shared, **NOWHERE)] * bool(shared) + body))
        outcome = self.new(self.call(name))
        if returns:
            with self.when(self.negation(self.is_none(outcome))):
                self.return_(outcome)

    @contextmanager
    def on_exit(self, cleanup: Cleanup) -> Iterator[None]:
        """Like `finally`, except that an exception skips it: a game that stops must stay as it stands."""
        self._exits.append(cleanup)
        yield
        self._exits.pop()
        if not (self.block and isinstance(self.block[-1], ast.Return | ast.Break)):
            cleanup(self.lift(None))

    @contextmanager
    def on_error(self, kind: type[Exception], cleanup: Callable[[], object]) -> Iterator[None]:
        """Cleans up and raises again. Not for use inside a loop, since Python counts it as a nested block."""
        with self.into([]) as body:
            yield
        with self.into([]) as handling:
            cleanup()
        handler = ast.ExceptHandler(self.lift(kind), None, [*handling, ast.Raise(**NOWHERE)], **NOWHERE)
        self.block.append(ast.Try(body, [handler], [], [], **NOWHERE))

    @property
    def is_deep(self) -> bool:
        return self._exits.count(None) >= _MOST_LOOPS

    def inline(self, write: Callable[[], None]) -> Code:
        """Writes a function's body in place of a call, and gives its result. It may not return in a loop."""
        outer = self._inlined
        self._exits.append(None)
        inlined = self._inlined = _Inlined(self.variable(), len(self._exits), [])
        with self.into([]) as body:
            write()
        self._inlined = outer
        self._exits.pop()
        if len(inlined.results) == 1 and isinstance(body[-1], ast.Break):
            self.block += body[:-2]
            return inlined.results[0]
        self.block.append(ast.While(self.lift(True), body, [], **NOWHERE))  # a `break` is Python's only jump
        return inlined.result

    def return_(self, value: Any) -> None:
        """Inside a loop the value must not be none: from an inner function, that means the loop ended."""
        inlined, code = self._inlined, self.lift(value)
        cleanups = list(filter(None, self._exits[inlined.first_exit if inlined else 0 :]))
        if cleanups:
            code = self.keep(code)
        for cleanup in reversed(cleanups):
            cleanup(code)
        if inlined:
            inlined.results.append(code)
            self.assign(inlined.result, code)
        self.block.append(ast.Break(**NOWHERE) if inlined else ast.Return(code, **NOWHERE))
        self._returns |= not inlined

    def break_(self) -> None:
        for cleanup in self._exits[::-1]:
            if cleanup is None:
                break
            cleanup(self.lift(None))
        self.block.append(ast.Break(**NOWHERE))

    # ---- The whole function

    def catch(self, kind: type[Exception], error: Any, *arguments: Any) -> None:
        """Wraps all that has been written, so that this kind of exception raises the `error` instead."""
        with self.into([]) as handling:
            self.raise_(error, *arguments)
        handler = ast.ExceptHandler(self.lift(kind), None, handling, **NOWHERE)
        self.block = [ast.Try(self.block, [handler], [], [], **NOWHERE)]

    def constant_result(self) -> Code | None:
        """What the function returns, if it does nothing else and need not be compiled."""
        first = self.block[0]
        return (
            first.value if isinstance(first, ast.Return) and first.value and is_known(first.value) else None
        )

    def compile(self) -> Callable[..., Any]:
        return self.namespace.define(_function("rule", self.parameters, self.block))


def _function(name: str, parameters: Sequence[ast.Name], body: Block) -> ast.FunctionDef:
    arguments = ast.arguments(
        [], [ast.arg(each.id, **NOWHERE) for each in parameters], None, [], [], None, []
    )
    return ast.FunctionDef(name, arguments, body, [], **NOWHERE)
