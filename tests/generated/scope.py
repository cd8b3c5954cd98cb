"""What the generator may write at one place in a ruleset. Types are written as in the language."""

from dataclasses import dataclass, replace
from enum import IntEnum
from random import Random

SMALL = "number within 1..3"
ITEMS = ("number", "number", "Good", "Good", "Order", "Spot", "yes_no", "text")
TYPES = (
    *ITEMS,
    *("number", "number", "yes_no", SMALL),
    *("list of number", "list of Good", "list of Order", "list of Spot", "list of list of number"),
    *("optional number", "optional Good", "optional Order", "optional Spot", "list of optional number"),
)


class Effect(IntEnum):
    """The most that an expression may do. Each includes those before it."""

    NONE = 0
    READS = 1
    CHANCE = 2
    ASKS = 3
    CHANGES = 4


@dataclass(frozen=True)
class Name:
    text: str
    type: str
    kind: str  # `let`, or the word that declares it
    effect: Effect = Effect.NONE
    parameters: tuple["Name", ...] = ()
    keys: tuple[str, ...] = ()
    has_default: bool = False
    home: "Scope | None" = None  # where its body was written: a module that keeps to this makes no circle


@dataclass(frozen=True)
class Scope:
    dice: Random
    risk: float  # how often to leave out the guard against an error in play
    names: tuple[Name, ...] = ()
    effect: Effect = Effect.CHANGES
    depth: int = 2  # levels of expressions that may still follow
    blocks: int = 2  # and of blocks
    quotes: int = 0  # texts around this place
    in_loop: bool = False
    in_action: bool = False
    stored_actions: bool = False  # cards hold only the first actions, which must not play cards in turn
    outlines: bool = False  # whether the ruleset has `components.voyage`
    trials: bool = False  # and `components.errands`
    in_trial: bool = False

    def but(self, **changes):
        return replace(self, **changes)

    def at_most(self, effect):
        return self.but(effect=min(self.effect, effect))

    def for_a_trial(self):
        """Other rules might ask or look at the deck."""
        names = tuple(name for name in self.names if name.kind in ("var", "option", "let", "parameter"))
        return self.at_most(Effect.CHANCE).but(names=names, in_trial=True, stored_actions=False)

    def knowing(self, *names):
        return self.but(names=(*self.names, *names))

    def local(self, type):
        """A name that hides no other."""
        return Name(f"x{len(self.names)}", type, "let")

    def of_kind(self, *kinds):
        return [name for name in self.names if name.kind in kinds]

    def pick(self, *choices):
        return self.dice.choice(choices)

    def sometimes(self, share):
        return self.dice.random() < share

    def maybe(self, words, share=0.5):
        return words if self.sometimes(share) else ""

    def times(self, least, most):
        return range(self.dice.randint(least, most))


def indented(lines):
    return [f"  {line}" for line in lines if line]
