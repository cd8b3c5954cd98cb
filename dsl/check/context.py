"""What the checker's passes share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from dsl import limits
from dsl.diagnostics import Diagnostic, Fix
from dsl.files.bundle import Bundle
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model
from dsl.model.symbols import Declared, Local, Symbol
from dsl.model.types import UNKNOWN, Type

_MOST_COMPARISONS = 30_000  # in search of near matches, which is slow


class TooManyErrors(Exception):
    """Ends the check."""


class NotInferredYet(Exception):
    """Inference needs this symbol's type first. An exception keeps long chains off the stack."""

    def __init__(self, symbol: Declared) -> None:
        self.symbol = symbol


@dataclass
class Context:
    model: Model
    bundle: Bundle
    diagnostics: list[Diagnostic] = field(default_factory=list)
    enums_with: dict[str, list[types.Enum]] = field(default_factory=dict)  # by member
    sets_with: dict[str | int, list[symbols.Data]] = field(default_factory=dict)  # by a card's id
    doubtful: set[str] = field(default_factory=set)  # names that a faulty declaration may have meant
    inferring: set[Declared] = field(default_factory=set)
    scopes: list[dict[str, Symbol]] = field(default_factory=list)
    inside: str = ""  # the kind of declaration being checked
    loops: int = 0
    lists_moves: bool = False  # inside `play:`
    is_quiet: bool = False

    def error(
        self, code: str, message: str, node: nodes.Node, hint: str | None = None, fix: Fix | None = None
    ) -> Type:
        self.diagnostics.append(Diagnostic(code, message, node.span, hint, fix=fix))
        self.stop_if_flooded()
        return UNKNOWN

    def stop_if_flooded(self) -> None:
        if len(self.diagnostics) > limits.ERRORS and not self.is_quiet:
            raise TooManyErrors

    def lookup(self, name: str) -> Symbol | None:
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return self.model.names.get(name)

    def visible_names(self) -> list[str]:
        """For hints."""
        comparisons = len(self.diagnostics) * (len(self.model.names) + len(self.enums_with))
        if self.is_quiet or comparisons > _MOST_COMPARISONS:
            return []
        return [*(name for scope in self.scopes for name in scope), *self.model.names, *self.enums_with]

    def type_of(self, symbol: Declared) -> Type:
        if symbol.type is None and symbol not in self.inferring:
            raise NotInferredYet(symbol)
        return symbol.value_type

    def may_be_card(self, type: Type) -> bool:
        """A type is one of cards through its `cards` declaration, which may be the faulty one."""
        return isinstance(type, types.Record) and (type.is_card or type.name in self.doubtful)

    def add_member(self, enum: types.Enum, member: nodes.Name) -> None:
        self.model.meanings[member] = symbols.Member(member.text, enum)
        if member.text not in enum.members:
            enum.members[member.text] = member
            self.enums_with.setdefault(member.text, []).append(enum)

    def add_local(self, name: nodes.Name, type: Type, label: nodes.Text | None = None) -> Local:
        if name.text in self.scopes[-1]:
            hint = f"to change its value, write `{name.text} = …`"
            self.error("duplicate-name", f"`{name.text}` is already named in this block", name, hint)
        local = Local(name.text, name, type, label.plain if label else None)
        self.scopes[-1][name.text] = self.model.meanings[name] = local
        return local

    @contextmanager
    def scope(self, *visible: Symbol) -> Iterator[None]:
        self.scopes.append({symbol.name: symbol for symbol in visible})
        try:
            yield
        finally:
            self.scopes.pop()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """For a look ahead at something that will be checked, and reported, in its turn."""
        reported, was_quiet, self.is_quiet = len(self.diagnostics), self.is_quiet, True
        try:
            yield
        finally:
            del self.diagnostics[reported:]
            self.is_quiet = was_quiet
