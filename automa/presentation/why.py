"""Answers a player's "Why?" about the automa's current or last turn, as plain data for any front end.

The turn is read in order. What the rules find out on the way is held as grounds, until an instruction comes
that they explain.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from automa.presentation import sentences
from automa.presentation.narration import seat_title
from automa.presentation.sentences import label_of
from automa.presentation.turn_tree import Node, turn_tree
from dsl.text.i18n import _
from dsl.text.wording import shortened
from interpreter.playthrough import Playthrough
from interpreter.runtime import events
from interpreter.runtime.wording import (
    all_of,
    in_quotes,
)

Path = tuple[Node, ...]

MOST_REASONS = 8
MOST_SENTENCES = 5  # in one reason
_MOST_INSTRUCTIONS = 3


@dataclass
class Reason:
    """Why the automa did one thing. `action` is that thing's label, if it has one."""

    seat: str | None
    action: str | None
    instructions: list[str]
    sentences: list[str]


@dataclass(frozen=True)
class Explanation:
    reasons: list[Reason]
    is_cut_short: bool  # earlier reasons are left out


class _Ground(NamedTuple):
    node: Node
    sentence: str
    depth: int  # how many actions enclose it


def explain(game: Playthrough) -> Explanation:
    reader = _Reader(game)
    reader.read(turn_tree(game), ())
    reasons = [each for each in reader.reasons if each not in reader.slight] or reader.reasons
    if reader.unexplained and not reasons:
        told = reader.unexplained[-_MOST_INSTRUCTIONS:]
        reasons = [Reason(None, None, told, [_("The rules give no further reason.")])]
    reasons = reasons + reader.reported
    return Explanation(reasons[-MOST_REASONS:], len(reasons) > MOST_REASONS)


def recent_help(game: Playthrough) -> dict[str, str]:
    """The `help` of the actions of this turn that are running or have happened, by their labels."""

    def actions(nodes: list[Node]) -> Iterator[events.Try]:
        for node in nodes:
            yield from actions(node.children)
            has_happened = isinstance(node.outcome, events.Result) and node.outcome.done
            if isinstance(node.event, events.Try) and (has_happened or not node.outcome):
                yield node.event

    return {str(action.label): str(action.help) for action in actions(turn_tree(game)) if action.help}


class _Reader:
    """A `path` has the actions that enclose a step, the outermost first."""

    def __init__(self, game: Playthrough) -> None:
        self.game = game
        self.reasons: list[Reason] = []
        self.reported: list[Reason] = []  # for the last report alone
        self.slight: list[Reason] = []  # those that say only which card came before the instruction
        self.unexplained: list[str] = []  # instructions
        self.grounds: list[_Ground] = []
        self.open: _Ground | None = None  # while its action runs, the last reason explains what else is told

    def read(self, nodes: list[Node], path: Path) -> None:
        silent: Path = ()  # the last action here that has followed from the grounds, and told nothing
        for node in nodes:
            event = node.event
            is_apart = self.grounds and _is_apart(self.grounds[-1], node, path)
            if is_apart or (silent and isinstance(event, events.Trigger | events.Row | events.Draw)):
                self.conclude_untold(path, silent)
            silent = ()
            if node.is_report:
                self.report(node)
            elif isinstance(event, events.Try):
                self.action(node, path)
                silent = (node,) if label_of(node) and not (node.is_refused or node.waits) else ()
            elif isinstance(event, events.Tell):
                self.instruction(node, event, path)
            elif isinstance(event, events.Ask) and not node.outcome:
                asked = _("You are now asked “{question}”").format(question=event.text)
                self.note(node, sentences.closed(asked), path)
                self.conclude(path)
            else:
                self.note(node, sentences.sentence(self.game, node), path)
        if not (path and path[-1].is_refused) and any(each.depth >= len(path) for each in self.grounds):
            self.conclude_untold(path, silent)
        if self.open and self.open.depth >= len(path):
            self.open = None

    def note(self, node: Node, sentence: str | None, path: Path) -> None:
        if isinstance(node.event, events.Trigger):
            self.open = None
        if sentence:
            self.grounds.append(_Ground(node, sentence, len(path)))

    def action(self, node: Node, path: Path) -> None:
        """One sentence stands for all that a refused action found out."""
        self.read(node.children, (*path, node))
        if node.is_refused:
            self.grounds = [each for each in self.grounds if each.depth <= len(path)]
            self.note(node, sentences.refusal(self.game.program, node), path)

    def report(self, node: Node) -> None:
        reader = _Reader(self.game)
        label = label_of(node)
        said = _("You reported “{event}”").format(event=label) if label else _("You reported an event.")
        reader.note(node, sentences.closed(said), ())
        reader.action(node, ())
        reader.conclude_untold((), ())
        self.reported = reader.reasons

    def instruction(self, node: Node, tell: events.Tell, path: Path) -> None:
        words = shortened(" ".join(str(tell.text or tell.whole).split()), 200)
        if self.grounds:
            first = self.grounds[0]
            is_slight = all(
                isinstance(g.node.event, events.Draw) and g.depth == len(path) for g in self.grounds
            )
            reason = self.conclude(path, node)
            reason.instructions.append(words)
            self.slight += [reason] if is_slight else []
            self.open = first
        elif self.open and (self.open.node.stretch, self.open.node.event.seat) == (node.stretch, tell.seat):
            told = self.reasons[-1].instructions
            told += [words] if len(told) < _MOST_INSTRUCTIONS else []
        else:
            self.unexplained.append(words)

    def conclude_untold(self, path: Path, silent: Path) -> None:
        """Draws that led to nothing need no reason, nor does a detail that failed after the instruction."""
        nodes = [each.node for each in self.grounds]
        is_detail = self.open and not silent and all(node.is_refused for node in nodes)
        if is_detail or all(isinstance(node.event, events.Draw) for node in nodes):
            self.grounds = []
        else:
            self.conclude(path[: self.grounds[-1].depth] + silent)

    def conclude(self, path: Path, told: Node | None = None) -> Reason:
        seat = seat_title(self.game, (told or self.grounds[-1].node).event.seat)
        reason = Reason(seat, _heading(path, self.grounds[-1]), [], _few(self.grounds))
        self.reasons.append(reason)
        self.grounds, self.open = [], None
        return reason


def _is_apart(ground: _Ground, node: Node, path: Path) -> bool:
    """Whether a phase or a wait lies between them, or the turn has passed to another automa."""
    earlier, seat = ground.node.event.seat, node.event.seat
    has_passed = earlier and seat and earlier not in (seat, *(each.event.seat for each in path))
    return ground.node.stretch != node.stretch or bool(has_passed)


def _heading(path: Path, ground: _Ground) -> str | None:
    """The nearest decision says what a move is for. Failing that: a card's row, or the nearest action."""
    decisions = [
        each for each in path if isinstance(each.event, events.Try) and each.event.rule.kind == "decision"
    ]
    on_the_row = path[ground.depth :][:1] if isinstance(ground.node.event, events.Row) else ()
    return next(filter(None, map(label_of, reversed([*path, *on_the_row, *decisions]))), None)


def _few(grounds: list[_Ground]) -> list[str]:
    """Says each thing once. If that is too much, refusals share a sentence, and early answers go first."""
    rows = {each.node.event.place.card.id for each in grounds if isinstance(each.node.event, events.Row)}
    kept = {
        each.sentence: each.node
        for each in grounds
        if not (isinstance(each.node.event, events.Draw) and each.node.event.card.id in rows)
    }
    words = list(kept)
    refused = [sentence for sentence, node in kept.items() if node.is_refused and label_of(node)]
    if len(words) > MOST_SENTENCES and len(refused) > 1:
        labels = dict.fromkeys(in_quotes(label_of(kept[sentence])) for sentence in refused)
        words[words.index(refused[0])] = _("Not possible: {actions}.").format(actions=all_of(labels, 6))
        words = [sentence for sentence in words if sentence not in refused]
    answers = [sentence for sentence, node in kept.items() if isinstance(node.outcome, events.Answer)]
    spare = dict.fromkeys([*answers[:-1], *words[1:]])
    dropped = list(spare)[: max(len(words) - MOST_SENTENCES, 0)]
    return [sentence for sentence in words if sentence not in dropped]
