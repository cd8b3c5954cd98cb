"""Plays a game to its end, taking each move from the first source that has one."""

import sys
from collections import Counter
from time import monotonic
from typing import TYPE_CHECKING

from automa.game import moves
from automa.game.saves.save_format import SaveError, moved_notice
from automa.game.session import Session
from automa.headless.channels import UNDO, Channel, TextChannel
from automa.presentation import numbering
from dsl.diagnostics import AutomaError
from dsl.text.i18n import _
from dsl.text.wording import printable
from interpreter.claims import check_screens
from interpreter.playthrough import Entry, Playthrough, Prompt, assumed, reported
from interpreter.runtime.errors import InputError
from interpreter.runtime.prompts import Wait
from interpreter.runtime.values import Json

if TYPE_CHECKING:
    from automa.headless.answers import Answers

_BATCH_SECONDS = 0.5


class Runner:
    """A save costs more than a move, so moves that need no person are saved and printed in batches."""

    def __init__(
        self, session: Session, channel: Channel, first: list[Json], answers: "Answers | None", auto: bool
    ) -> None:
        self.first = enumerate(first, 1)  # the moves to make before any other
        self.session, self.channel, self.answers, self.auto = session, channel, answers, auto
        self.file = session.file
        self.shown = 0  # how many events have been printed
        self.at_prompt = 0  # how many there were at the last prompt
        self.batch_ends = 0.0
        self.times_answered = _count_answers(session.game)
        self.typed = list(range(len(session.game.journal)))  # the positions that an undo goes back to

    def run(self) -> None:
        while True:
            try:
                self.session.play_on(self.respond)
            except SaveError:
                raise
            except AutomaError:
                self.show()
                raise
            except KeyboardInterrupt:
                if self.session.is_saved:
                    self.show(self.at_prompt)
                raise
            if self.session.prompt is None:
                self.show()
                _check_screens(self.session.game, is_over=True)
                return
            self.undo()

    def undo(self) -> None:
        """Back to the last move that was typed: one from a file would only be made again."""
        self.session.undo(len(self.session.game.journal) - self.typed.pop())
        game = self.session.game
        self.times_answered = _count_answers(game)
        self.channel.show_undo()
        self.shown = self.at_prompt = len(game.events) - 1

    def show(self, end: int | None = None) -> None:
        """Prints the new events, whose moves must have been saved."""
        if self.file and (file := self.session.file) and file is not self.file:
            notice = _("warning: {problem}").format(problem=moved_notice(self.file.path, file.path))
            print(printable(notice), file=sys.stderr)
            self.file = file
        events = self.session.game.events[self.shown : end]
        self.shown += len(events)
        self.channel.show(events)

    def end_batch(self) -> None:
        self.session.save()
        self.show()
        if self.file:
            self.batch_ends = monotonic() + _BATCH_SECONDS

    def respond(self, game: Playthrough, prompt: Prompt) -> Entry | None:
        """None stops the game for an undo."""
        self.at_prompt = len(game.events)
        _check_screens(game, is_over=False)
        if monotonic() >= self.batch_ends:
            self.end_batch()
        entry = self.automatic(prompt)
        if entry is None:
            self.end_batch()
            entry = self.read(prompt)
            if entry is UNDO:
                return None
            self.typed.append(len(game.journal))
        self.times_answered[entry.name] += 1
        return entry

    def automatic(self, prompt: Prompt) -> Entry | None:
        for number, move in self.first:
            try:
                return moves.from_input(self.session.rules.program, prompt, move)
            except InputError as error:
                raise InputError(f"move {number} of --moves: {error}") from None
        if (
            not isinstance(prompt, Wait)
            and self.answers
            and (entry := self.answers.entry(prompt, self.times_answered))
        ):
            return entry
        if self.auto:
            return assumed(prompt)
        return reported(None) if self.answers and isinstance(prompt, Wait) else None

    def read(self, prompt: Prompt) -> Entry:
        self.channel.offer(prompt)
        for line in sys.stdin or ():
            try:
                entry = self.channel.read(line.lstrip("\ufeff").strip(), prompt)
                if entry is UNDO and not self.typed:
                    raise InputError(_("there is nothing to undo"))
                if entry:
                    return entry
            except InputError as error:
                print(printable(_("error: {problem}").format(problem=error)), file=sys.stderr)
                self.channel.show_error(error)
        if isinstance(prompt, Wait):
            message = _("the input ended at a wait: {text} (--auto passes over waits)")
            raise AutomaError(message.format(text=prompt.text))
        valid = isinstance(self.channel, TextChannel) and numbering.only_by_number(prompt.domain)
        text = prompt.text if prompt.text.endswith(("?", ".", "!")) else f"{prompt.text}."
        problem = _("the input ended with no answer to `{name}`: {question} Give {valid}.")
        advice = _("Type it in, put `{name}: ANSWER` in a file for --answers, or add --auto to assume it.")
        message = f"{problem}\n{advice}"
        raise AutomaError(message.format(name=prompt.name, question=text, valid=valid or prompt.domain))


def _check_screens(game: Playthrough, is_over: bool) -> None:
    if game.settings.checks_claims:
        check_screens(game.program, game.machine, game.program.ruleset.screens, is_over)


def _count_answers(game: Playthrough) -> Counter[str]:
    return Counter(entry.name for entry in game.journal)
