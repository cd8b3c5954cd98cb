"""Enters every declared name, so that a name may be used before its declaration."""

from collections.abc import Sequence
from typing import TypeVar

from dsl.check.context import Context
from dsl.diagnostics import Diagnostic
from dsl.model import nodes, symbols, types
from dsl.source import Span
from dsl.text import i18n
from dsl.text.wording import folded, listed, with_article

LANGUAGE = 1

_N = TypeVar("_N", bound=nodes.Declaration)
_SYMBOLS: dict[type[nodes.Node], type[symbols.Declared]] = {
    nodes.Action: symbols.Routine,
    nodes.Data: symbols.Data,
    nodes.Define: symbols.Routine,
    nodes.Enum: symbols.TypeName,
    nodes.Graph: symbols.Graph,
    nodes.Choice: symbols.Routine,
    nodes.Module: symbols.Module,
    nodes.Option: symbols.Option,
    nodes.Picture: symbols.Routine,
    nodes.Pile: symbols.Pile,
    nodes.Question: symbols.Routine,
    nodes.Record: symbols.TypeName,
    nodes.Var: symbols.Var,
}
_MARKABLE = {
    "shared": ("option", "var", "track", "pile", "cards", "event", "when"),
    "hidden": ("var", "track", "pile"),
    "unique": ("option",),
    "stand_in": ("cards", "table", "track", "define", "choice", "option", "var", "action"),
    "private": ("var", "track", "pile", "table", "graph", "cards"),
    "locked": ("var", "track"),
    "button": ("event",),
}


def enter_names(context: Context) -> None:
    model = context.model
    for declaration in model.declarations:
        _enter(context, declaration, None)
    title = _only(context, nodes.Title, "automa", 'start a file with `automa "Its title"`')
    language = _only(context, nodes.Language, "language", f"add `language {LANGUAGE}` under the title")
    # Rules can be tested before they make a whole game.
    model.game = _only(context, nodes.Game, "game", None) or nodes.Game(
        Span(context.bundle.rules[0], 0, 0), ()
    )
    model.ending = _only(context, nodes.Ending, "ending", None)
    model.position = _only(context, nodes.Position, "position", None)
    model.seats = _only(context, nodes.Seats, "seats", None)
    model.title = title.text.plain if title else ""
    if title and title.written_in:
        model.written_in = _language_code(context, title.written_in)
    if language and language.version != LANGUAGE:
        message = f"this version of Automa reads language {LANGUAGE}, not {language.version}"
        context.error("header", message, language, f"upgrade Automa, or write `language {LANGUAGE}`")
    if title and language and title.span.source is not language.span.source:
        context.error("header", "`language` belongs in the same file as the title", language)


def _language_code(context: Context, written: nodes.Text) -> str:
    code = i18n.code_of(written.plain)
    if code is None:
        context.error("header", i18n.not_a_language(written.plain), written)
    return code or "en"


def _only(context: Context, kind: type[_N], word: str, hint_if_missing: str | None) -> _N | None:
    declarations = context.model.declarations
    found = [declaration for declaration in declarations if isinstance(declaration, kind)]
    for surplus in found[1:]:
        context.error(
            "header", f"a ruleset has only one `{word}`", surplus, f"the first is at {found[0].span.at}"
        )
    broken = [declaration for declaration in declarations if isinstance(declaration, nodes.Broken)]
    maybe_there = any(other.opener == word or not other.understood for other in broken)
    if not found and hint_if_missing and not maybe_there:
        start = Span(context.bundle.rules[0], 0, 0)
        context.diagnostics.append(
            Diagnostic("header", f"this ruleset has no `{word}`", start, hint_if_missing)
        )
    return found[0] if found else None


def _enter(context: Context, node: nodes.Declaration, module: symbols.Module | None) -> None:
    match node:
        case nodes.Named():
            symbol = _SYMBOLS[type(node)](node.name.text, node, module)
            _check_marks(context, node, node.marks, symbol.kind)
            if _add(context, symbol) and isinstance(symbol, symbols.Module):
                for member in symbol.node.members:
                    _enter(context, member, symbol)
        case nodes.Trigger():
            _check_marks(context, node, node.marks, "when")
            context.model.triggers.append(symbols.Trigger(node, module))
        case nodes.Claim():
            context.model.claims.append(symbols.Claim(node, module))
        case nodes.Precondition():
            context.model.preconditions.append(node)
        case nodes.Test():
            context.model.tests.append(node)
        case nodes.Broken():
            context.doubtful |= node.names


def _add(context: Context, symbol: symbols.Declared) -> bool:
    node = symbol.node
    if first := context.model.names.get(symbol.name):
        message = f"`{symbol.name}` is already the name of {with_article(f'`{first.kind}`')}"
        context.error("duplicate-name", message, node.name, f"the first is at {first.node.span.at}")
        context.doubtful.update(name.text for name in nodes.walk(node) if isinstance(name, nodes.Name))
        return False
    context.model.names[symbol.name] = context.model.meanings[node.name] = symbol
    if isinstance(node, nodes.Record):
        symbol.type = types.Record(symbol.name)
    elif isinstance(node, nodes.Enum):
        enum = symbol.type = types.Enum(symbol.name)
        for member in node.members:
            if member.text in enum.members:
                context.error("duplicate-name", f"`{enum}` already has the member `{member.text}`", member)
            context.add_member(enum, member)
        _add_labels(context, enum, node)
    return True


def _add_labels(context: Context, enum: types.Enum, node: nodes.Enum) -> None:
    names = {folded(member.text): member.text for member in node.members}
    for member, label in zip(node.members, node.labels, strict=True):
        if label:
            enum.labels[member.text], typed = label.plain, folded(label.plain)
            if not typed:
                context.error("missing-field", "this label is blank", label, "fill it in, or remove it")
            elif typed in names and typed != folded(member.text):
                message = f"this label reads like the member `{names[typed]}`"
                hint = "a player may type a name or a label: change one of them"
                context.error("duplicate-name", message, label, hint)


def _check_marks(context: Context, node: nodes.Node, marks: Sequence[str], kind: str) -> None:
    for mark in marks:
        if kind not in _MARKABLE[mark]:
            hint = f"`{mark}` is for {listed((f'`{word}`' for word in _MARKABLE[mark]), 'and')}"
            context.error("misplaced", f"{with_article(f'`{kind}`')} cannot be `{mark}`", node, hint)
    if "shared" in marks and "unique" in marks:
        context.error("misplaced", "a `shared` option has one value, so it cannot be `unique`", node)
    if "hidden" in marks and "private" in marks:
        hint = "`hidden` is for a secret, and `private` for the rules' own working"
        context.error("misplaced", "this cannot be both `hidden` and `private`", node, hint)
    if "stand_in" in marks and "private" in marks:
        hint = "players are told of a stand-in, and may replace it: leave out one of the two"
        context.error("misplaced", "this cannot be both `stand_in` and `private`", node, hint)
    if "button" in marks and isinstance(node, nodes.Action) and kind == "event":
        for parameter in (each for each in node.parameters if not each.default):
            message = f"a `button` is one tap, so `{parameter.name.text}` needs a default"
            context.error("misplaced", message, node, "give it one after its type, as in `n: number = 1`")
