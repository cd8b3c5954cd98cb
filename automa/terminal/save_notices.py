"""Tells the player when saving fails or moves to another file, and how to resume."""

from automa.game.saves.save_format import moved_notice
from automa.game.session import Session
from automa.presentation import shell
from automa.terminal.screen import Screen
from dsl.text import i18n
from dsl.text.i18n import _


class SaveNotices:
    def __init__(self, screen: Screen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._file = session.file
        self._failure: str | None = None

    def after_save(self) -> None:
        screen, file, error = self._screen, self._session.file, self._session.save_error
        if error:
            if str(error) != self._failure:
                message = _("{problem}. The game goes on, and saving is tried again after each step.")
                screen.warn(message.format(problem=error))
        elif self._file and file and file is not self._file:
            screen.warn(moved_notice(self._file.path, file.path))
        elif self._failure:
            screen.hint(_("Saving works again: the whole game is saved."))
        self._file, self._failure = file, str(error) if error else None

    def save_before_leaving(self) -> bool:
        """If the game's own file cannot be written, a new one in the saves folder will do."""
        session = self._session
        session.save()
        self.after_save()
        session.save(elsewhere=True)
        if session.is_saved:
            self._file, self._failure = session.file, None
        return session.is_saved

    def say_goodbye(self) -> None:
        screen, session = self._screen, self._session
        screen.gap()
        if not session.is_saved:
            screen.warn(_("the latest moves are not saved: {problem}").format(problem=self._failure))
        if session.file and session.saved:
            over = session.saved.prompt is None
            screen.say(_("To see the end again:") if over else _("To go on from the last step saved:"))
            words, code = ["--resume", shell.path_word(session.file.path)], i18n.current().chosen.code
            words += [] if code == session.rules.ruleset.written_in else ["--language", code]
            screen.verbatim(shell.command("automa", "play", *words), "bold")
