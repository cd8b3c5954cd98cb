"""A test's `play:` block: the game from its start, for as long as the moves last and fit."""

from collections import deque
from collections.abc import Callable

from dsl.model import symbols
from interpreter.claims import check_screens
from interpreter.corrections import correction, key_domain
from interpreter.program import Program
from interpreter.runtime.errors import InputError
from interpreter.runtime.machine import Interruption, Machine
from interpreter.runtime.printed_cards import PrintedCards
from interpreter.runtime.prompts import Question, Wait
from interpreter.runtime.script import Move, Script
from interpreter.runtime.values import Value, exported


class _Stop(Exception): ...


class ScriptedGame:
    def __init__(self, program: Program, m: Machine, script: Script, moves: list[Move]) -> None:
        self._program, self._machine, self._script, self._moves = program, m, script, deque(moves)

    def play(self, printed_cards: bool) -> None:
        m, program = self._machine, self._program
        outer = m.player, m.dealer, m.state, m.acting, m.depth, m.settling
        m.player, m.dealer = self, PrintedCards((), True) if printed_cards else None
        try:
            program.play(m)
            check_screens(program, m, program.ruleset.screens, is_over=True)
        except _Stop:
            pass
        else:
            if self._moves and self._moves[0].kind != "assume":
                self._script.misfit = f"the game was over before `{self._moves[0].span.text}`"
        m.player, m.dealer, m.state, m.acting, m.depth, m.settling = outer

    def answer(self, question: Question) -> Value:
        def answered(move: Move) -> Value:
            if (move.kind, move.name) != ("answer", question.name):
                raise InputError(f"the rules ask `{question.name}`")
            return question.domain.read(question.domain.write(move.value))

        return self._take(answered, question.assumed)

    def wait(self, wait: Wait) -> Interruption | None:
        interruption: Interruption | None = self._take(lambda move: self._at(wait, move), wait.assumed)
        return interruption

    def _at(self, wait: Wait, move: Move) -> Interruption | None:
        program = self._program
        if move.kind == "answer":
            raise InputError("the rules wait for the player")
        if move.kind == "report":
            event = next(each for each in program.events if each.rule.name == move.name)
            written = [
                domain.write(value) for domain, value in zip(event.domains, move.arguments, strict=True)
            ]
            return wait.report(move.name, written, move.seat)
        if move.kind == "correct":
            symbol = program.ruleset.names[move.name]
            keys = zip(symbol.keys if isinstance(symbol, symbols.Keyed) else (), move.arguments, strict=True)
            written = [key_domain(program, key).write(value) for key, value in keys]
            return correction(program, wait, move.name, written, exported(move.value), move.seat, move.alone)
        return None

    def _take(self, made: Callable[[Move], Value], assumed: Callable[[], Value]) -> Value:
        """A move that the rules have come to refuse is no fault of theirs, so the game only stops there."""
        program, m, moves = self._program, self._machine, self._moves
        if moves and moves[0].kind == "assume":
            return assumed()
        check_screens(program, m, program.ruleset.screens, is_over=False)
        if not moves:
            raise _Stop
        move = moves.popleft()
        self._script.line = move.span
        try:
            return made(move)
        except InputError as error:
            self._script.misfit = f"the game stopped at `{move.span.text}`, which does not fit: {error}"
            raise _Stop from None
