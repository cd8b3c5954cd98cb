"""Makes a game that stops as short and as plain as it can, while it stops at the same line."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from automa.exploring.games import Game, Setup, Table
from automa.exploring.players import assumption, fits
from interpreter.playthrough import Entry, Playthrough, Prompt, answered, reported
from interpreter.runtime.prompts import Question, Wait

_MOST_WORK = 3_000_000
_OTHER_SEEDS = 6

Attempt = tuple[Setup, Sequence[Entry]]


def shrunk(table: Table, game: Game) -> Game:
    until, has_shrunk, looks = table.work + _MOST_WORK, True, game.is_on_a_screen
    while has_shrunk:
        has_shrunk = False
        for simpler in (
            _at_once,
            _without_interruptions,
            _plainer_setups,
            _without_moves,
            _alike_answers,
            _other_seeds,
        ):
            position = 0  # after a success, the attempts that have failed are not made again
            while attempts := list(simpler(game))[position:]:
                for setup, moves in attempts:
                    if table.work > until:
                        return game
                    most = min(len(game.moves), 3 * len(moves)) + 20
                    found = table.play(setup, _Loosely(moves, most), lambda: looks)
                    if found and found.stops_as(game) and found.size < game.size:
                        game, has_shrunk = found, True
                        break
                    position += 1
    return game


def _at_once(game: Game) -> Iterator[Attempt]:
    """Most faults need one correction or the last report, and not the turns before them."""
    corrections = [move for move in game.moves if move.kind == "correct"]
    last = [move for move in game.moves if move.kind == "report"][-1:]
    for kept in ([], *([each] for each in reversed(corrections)), corrections):
        if kept or last:
            yield game.setup, [*kept, *last]


def _without_interruptions(game: Game) -> Iterator[Attempt]:
    for kind in ("correct", "report"):
        places = [at for at, move in enumerate(game.moves) if move.kind == kind]
        for left_out in _pieces(places):
            yield game.setup, [move for at, move in enumerate(game.moves) if at not in left_out]


def _plainer_setups(game: Game) -> Iterator[Attempt]:
    setup = game.setup
    if setup.printed_cards:
        yield replace(setup, printed_cards=False), game.moves
    if setup.example:
        yield replace(setup, example=None), game.moves
    for left_out in _pieces(list(setup.options)):
        options = {name: value for name, value in setup.options.items() if name not in left_out}
        yield replace(setup, options=options), game.moves


def _without_moves(game: Game) -> Iterator[Attempt]:
    for left_out in _pieces(range(len(game.moves))):
        yield game.setup, [move for at, move in enumerate(game.moves) if at not in left_out]


def _alike_answers(game: Game) -> Iterator[Attempt]:
    """Answers that differ look as if the difference mattered."""
    given = {(move.name, str(move.value)): move for move in game.moves if move.kind == "answer"}
    for answer in given.values():
        moves = [answer if (move.kind, move.name) == ("answer", answer.name) else move for move in game.moves]
        if moves != list(game.moves):
            yield game.setup, moves


def _other_seeds(game: Game) -> Iterator[Attempt]:
    return ((replace(game.setup, seed=seed), game.moves) for seed in range(_OTHER_SEEDS))


def _pieces(items: Sequence[object]) -> Iterator[Sequence[object]]:
    """All of them, then each half, and so on down to each one."""
    length = len(items)
    while length:
        yield from (items[start : start + length] for start in range(0, len(items), length))
        length = (length + 1) // 2 if length > 1 else 0


class _Loosely:
    """Makes those of the moves that still fit, each question's in their order, and assumes the others."""

    def __init__(self, moves: Sequence[Entry], most: int) -> None:
        self._most = most
        self._queues: dict[str | None, deque[Entry]] = defaultdict(deque)
        for move in moves:
            self._queues[move.name if move.kind == "answer" else None].append(move)

    def __call__(self, game: Playthrough, prompt: Prompt) -> Entry | None:
        if len(game.journal) >= self._most:
            return None
        queue = self._queues[prompt.name if isinstance(prompt, Question) else None]
        while queue:
            if fits(game, prompt, move := queue.popleft()):
                return move
        if isinstance(prompt, Wait):
            return reported(None)
        answers = prompt.domain.all_answers()
        return assumption(prompt) or (answered(prompt, answers[0]) if answers else None)
