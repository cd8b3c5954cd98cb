"""The spaces between the tokens of a line."""

from lark import Token, Tree

from dsl.syntax.layout import start_of

_VALUE_ENDS = frozenset({"NUMBER", "STRING", "RPAR", "RSQB", "YES", "NO", "NONE"})


class Spacing:
    """Only the parse tells a keyword from a name, and a minus sign from a subtraction or an item's dash."""

    def __init__(self, tree: Tree[Token]) -> None:
        self.names: set[int] = set()
        self.signs: set[int] = set()
        self.texts: set[int] = set()  # a long one starts with a bracket, which is no call's
        for part in tree.iter_subtrees():
            if part.data == "name":
                self.names |= {start_of(word) for word in part.children if isinstance(word, Token)}
            elif part.data == "text":
                self.texts.add(part.meta.start_pos)
            elif part.data == "negate":
                self.signs.add(part.meta.start_pos)

    def between(self, left: Token, right: Token) -> str:
        if left == "." and start_of(right) in self.texts:  # a numbered item
            return " "
        if left in ("(", "[", ".", "..") or right in (")", "]", ".", "..", ",", ":"):
            return ""
        if start_of(left) in self.signs:
            return ""
        ends_value = left.type in _VALUE_ENDS or start_of(left) in self.names
        return "" if ends_value and right in ("(", "[") and start_of(right) not in self.texts else " "
