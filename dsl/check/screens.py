"""Checks faces, panels and pages, and finds the picture files that they name."""

from dsl.analysis.constants import written_key
from dsl.check import names
from dsl.check.context import Context
from dsl.check.display import COLOURS
from dsl.check.statements import StatementChecker
from dsl.model import nodes, symbols, types
from dsl.model.types import UNKNOWN, YES_NO
from dsl.text.wording import did_you_mean, quoted


def check(context: Context) -> None:
    checker = _ScreenChecker(context)
    for node in context.model.declarations:
        if isinstance(node, nodes.Screen):
            context.inside = node.kind
            with context.scope():
                checker.screen(node)
        elif isinstance(node, nodes.Picture):
            checker.words_in_place(node.label)
            for part in (node.label.parts if node.label else ()) + node.file.parts:
                if isinstance(part, nodes.Expr):
                    context.error("not-constant", "a named picture cannot hold values", part)
            context.model.pictures.setdefault(node.file.as_path(node.file.plain), node.file.span)


class _ScreenChecker(StatementChecker):
    face: nodes.Face | None = None

    def screen(self, node: nodes.Screen) -> None:
        self.face = node if isinstance(node, nodes.Face) else None
        if self.face:
            self.context.add_local(self.face.card, self.card_type(self.face))
        else:
            self.model.screens.append(node)
        self.text(node.title)
        if node.condition:
            self.need(node.condition, YES_NO)
        self.lines(node.lines, node.kind)

    def card_type(self, face: nodes.Face) -> types.Type:
        name = face.of.text
        symbol = self.model.names.get(name)
        if symbol:
            self.model.meanings[face.of] = symbol
        if isinstance(symbol, symbols.TypeName) and isinstance(symbol.value_type, types.Record):
            if face.lines and not self.context.may_be_card(symbol.value_type):
                message = f"`{name}` is not the type of any cards, so its face is only a title"
                self.error("type-mismatch", message, face.of, "leave out the colon and the lines under it")
            if first := self.model.faces.get(name):
                where = f"the first is at {first.span.at}"
                self.error("duplicate-name", f"`{name}` already has a face", face.of, where)
            self.model.faces.setdefault(name, face)
            return symbol.value_type
        if name in self.context.doubtful:
            return UNKNOWN
        known = [cards.record.name for cards in self.model.all(symbols.Data, "cards")]
        hint = (
            f"write `{symbol.record}`"
            if isinstance(symbol, symbols.Data) and symbol.kind == "cards"
            else None
        )
        message = f"`{name}` is not the type of any cards or records"
        return self.error(
            "type-mismatch" if symbol else "unknown-name", message, face.of, hint or did_you_mean(name, known)
        )

    def lines(self, lines: tuple[nodes.Line, ...], inside: str) -> None:
        for line in lines:
            if line.condition:
                self.need(line.condition, YES_NO)
            if inside == "glance" and not isinstance(line, nodes.Show):
                self.error("misplaced", "a `glance` has only `show` lines", line, "put this in a `panel`")
            match line:
                case nodes.Paragraph():
                    self.text(line.text)
                case nodes.Show():
                    for item in line.items:
                        self.shown(item, inside)
                case nodes.Colour():
                    self.colour(line.value)
                case nodes.Illustration():
                    self.words_in_place(line.words)
                    self.text(line.words)
                    self.files(line.file)
                case nodes.Row():
                    place = self.item_type(line.source)
                    with self.context.scope():
                        self.context.add_local(line.place, place)
                        self.text(line.title)
                        self.lines(line.lines, "row")

    def shown(self, item: nodes.Shown, inside: str) -> None:
        value = item.value
        self.text(item.label)
        symbol = self.context.lookup(value.text) if isinstance(value, nodes.Name) else None
        if isinstance(symbol, symbols.Keyed | symbols.Data):
            self.model.meanings[value] = symbol
            is_brief = symbol.kind == "track" or (isinstance(symbol, symbols.Keyed) and not symbol.keys)
            if inside == "glance" and not is_brief:
                message = f"`{symbol.name}` is too much for a glance"
                self.error("misplaced", message, value, "show it in a `panel`, or show one value of it here")
            elif self.face and symbol.kind == "track":
                self.error("not-constant", f"a face cannot depend on `{symbol.name}`", value)
            elif self.face and isinstance(symbol, symbols.Data) and symbol.kind == "cards":
                self.error("misplaced", "a face cannot show a set of cards", value)
        elif self.infer(value) is not UNKNOWN and not item.label and not self.has_a_name(value):
            self.error("missing-field", "this value has no label", value, 'add one: `show … "Its label"`')
        self.keep_private(value)

    def keep_private(self, value: nodes.Expr) -> None:
        """What is worked out from a private thing may be shown, but not the thing itself."""
        is_step = isinstance(value, nodes.Attribute) and value.name.text == "step"
        symbol = self.model.track(value) if is_step else self.model.place(value) or self.model.callee(value)
        if isinstance(symbol, symbols.Declared) and symbol.marked("private"):
            hint = "take `private` off it, or show a `define` that is worked out from it"
            self.error("misplaced", f"`{symbol.name}` is private, so no screen can show it", value, hint)

    def has_a_name(self, value: nodes.Expr) -> bool:
        if isinstance(value, nodes.Call | nodes.Index):
            named = value.callee if isinstance(value, nodes.Call) else value.owner
            return isinstance(self.model.meanings.get(named), symbols.Declared)
        return isinstance(value, nodes.Name | nodes.Attribute)

    def colour(self, value: nodes.Expr) -> None:
        if isinstance(value, nodes.Name) and value.text in COLOURS:
            return
        hint = f"write {quoted(COLOURS)}, or give an enum member that has a colour in `display:`"
        if isinstance(value, nodes.Name) and not names.is_known(self.context, value.text):
            hint = did_you_mean(value.text, COLOURS) or hint
            self.error("unknown-name", f"there is no colour called `{value.text}`", value, hint)
        elif not isinstance(type := types.present(self.infer(value)), types.Enum):
            self.mismatch(value, type, "a colour", hint)

    def words_in_place(self, words: nodes.Text | None) -> None:
        if words and not words.plain.strip():
            hint = "they stand for it in a terminal and for a screen reader"
            self.error("missing-field", "a picture needs words", words, hint)

    def files(self, file: nodes.Text) -> None:
        """A face may name a file after the card's fields, which are known before any game."""
        fields = {part: self.field_name(part) for part in file.parts if isinstance(part, nodes.Expr)}
        if not fields:
            self.model.pictures.setdefault(file.as_path(file.plain), file.span)
        elif self.face and all(fields.values()):
            for cards in self.model.all(symbols.Data, "cards"):
                for row in cards.rows if cards.record.name == self.face.of.text else ():
                    cells = {name: field.default for name, field in cards.record.fields.items()}
                    cells |= {cell.name.text: cell.value for cell in row.fields}
                    parts = [
                        part if isinstance(part, str) else _in_a_path(cells.get(fields[part]))
                        for part in file.parts
                    ]
                    if None not in parts:
                        path = file.as_path("".join(map(str, parts)))
                        self.model.card_pictures[file, cards.name, written_key(cards.key_of(row))] = path
                        if not cards.replaced_by:  # an owner's cards may go without
                            self.model.pictures.setdefault(path, file.span)

    def field_name(self, part: nodes.Expr) -> str:
        type = types.present(self.infer(part))
        if type is UNKNOWN:
            return ""
        is_simple = type is types.TEXT or isinstance(type, types.Number | types.Enum)
        card = self.face and self.model.meanings[self.face.card]
        if (
            is_simple
            and card
            and isinstance(part, nodes.Attribute)
            and self.model.meanings.get(part.owner) is card
        ):
            return part.name.text
        message = "a picture's file can depend only on a number, a text or a member on the card of a `face`"
        self.error("not-constant", message, part, 'as in "art/{card.id}.png"')
        return ""


def _in_a_path(cell: nodes.Expr | None) -> str | int | None:
    """None for a blank."""
    value = written_key(cell)
    return None if value == "" else value
