"""One game's state while it runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from dsl import limits
from dsl.source import Span
from interpreter import chance
from interpreter.errors import play_error, too_large
from interpreter.values import Json, Value, exported, size

if TYPE_CHECKING:
    from interpreter.printed import PrintedCards
    from interpreter.prompts import Player

Event = dict[str, Json]
State = list[Value]
Frame = list[Value]
Code = Callable[["Machine", Frame], Any]

# The first slots of each automa's state. The ruleset's own names come after them.
SEAT, SCORES, OWN_CARDS, SHARED_CARDS = range(4)
FIXED_SLOTS = 4


class Machine:
    """Each automa has a `State`. What they share is written to all of them, so reading never asks whose."""

    __slots__ = (
        *(
            "acting",
            "assumptions",
            "depth",
            "events_left",
            "listener",
            "player",
            "random",
            "reason",
            "refused",
        ),
        *("seed", "settling", "state", "states", "steps", "unsettled"),
        *("phases", "printed"),
    )

    def __init__(self, states: list[State], seed: int) -> None:
        self.states = states
        self.state = states[0]
        self.acting: int | None = None  # the seat named by `as`
        self.seed = seed
        self.random = chance.game_stream(seed)
        self.assumptions: chance.Stream | None = None  # made when first needed
        self.player: Player | None = None  # none: assume every answer
        self.listener: Callable[[Event], None] | None = None
        self.reason: Event = {}  # why the action in hand is not available
        self.refused: Event = {}  # why the latest action to end was not
        self.steps = limits.STEPS
        self.events_left = limits.EVENTS
        self.depth = 0
        self.phases: list[tuple[str, Span, int | None]] = []  # those open: title, place and seat
        self.printed: PrintedCards | None = None  # set if the player draws the real cards
        self.unsettled = False  # something that a trigger reads has changed
        self.settling = False

    def emit(self, kind: str, span: Span, seat: int | None, /, **fields: Json) -> None:
        """Call only if there is a listener, so that a silent game builds no events."""
        self.events_left -= 1
        if self.events_left < 0:
            raise too_large("game's list of events", limits.EVENTS, span)
        event = {"event": kind, **fields, "at": span.at}
        if len(self.states) > 1:
            event["seat"] = seat
        if self.listener:
            self.listener(event)

    def logged(self, value: Value) -> Json:
        """The value for an event. A long list counts as many events, which bounds the log's size."""
        if type(value) in (int, str, bool):
            return value
        self.events_left -= size(value) >> 4
        return exported(value)

    def state_of(self, seat: int, span: Span) -> State:
        if not 1 <= seat <= len(self.states):
            raise play_error(f"there is no seat {seat}", span, f"this game has seats 1..{len(self.states)}")
        return self.states[seat - 1]

    def run_as(self, state: State, acting: int | None, code: Code, frame: Frame) -> Any:
        outer = self.state, self.acting
        self.state, self.acting = state, acting
        result = code(self, frame)
        self.state, self.acting = outer
        return result

    def assuming(self, code: Code, frame: Frame) -> Any:
        """Runs code that stands in for the player: it has chance of its own, and leaves no trace."""
        outer = self.random, self.player, self.listener
        if self.assumptions is None:
            self.assumptions = chance.assumption_stream(self.seed, 0)
        self.random, self.player, self.listener = self.assumptions, None, None
        try:
            return code(self, frame)
        finally:
            self.random, self.player, self.listener = outer
