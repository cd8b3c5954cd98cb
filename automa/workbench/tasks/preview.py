"""The player's own pages, with one game, which follows the rules as they are edited.

The page keeps the game's recording and sends it with each request, so the engine may start afresh.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from automa.game.languages import Describe, Languages, files_of
from automa.game.recording import Recording, Replayed, replayed
from automa.game.rules import Rules
from automa.web.app.main import request_of
from automa.web.pages import rendering
from automa.web.pages.catalog import CatalogEntry
from automa.web.pages.http import Request, Response
from automa.web.pages.router import Pages
from automa.web.pages.saved_games import OpenGame
from automa.workbench.workspace import Workspace
from dsl.diagnostics import Diagnostic
from dsl.source import Span
from dsl.translations import files as po_files

_RULESET = "preview"  # in addresses
_GAME = re.compile(r"^/game/([^/?]+)")


@dataclass(frozen=True)
class Shown:
    status: int
    headers: dict[str, str]
    body: bytes
    url: str | None  # at which it can be got again
    game: str  # its recording, or nothing
    summary: str
    prompt: Span | None
    misfits: list[str]
    fault: Diagnostic | None


class _Entry(CatalogEntry):
    """The last rules that could be played."""

    def __init__(self, rules: Rules, describe: Describe) -> None:
        super().__init__(_RULESET, Path(), False, rules)
        self._files, self._describe = rules.bundle.files, describe
        self._known: tuple[object, Languages] | None = None

    def languages(self) -> Languages:
        bundle, written_in = self.rules().bundle, self.heading()[1]
        key = written_in, {name: self._files.version(name) for name in po_files.names(bundle)}
        if not self._known or self._known[0] != key:
            self._known = key, Languages(written_in, files_of(bundle), self._describe)
        return self._known[1]


class Preview:
    def __init__(self, rules: Rules, describe: Describe) -> None:
        self._scratch, self._entry = TemporaryDirectory(), _Entry(rules, describe)
        self._folder = Path(self._scratch.name)
        self._pages = Pages({_RULESET: self._entry}, self._folder, describe=describe)
        self._open: OpenGame | None = None
        self.recording, self.replayed = "", Replayed()

    def follow(self, rules: Rules | None, recording: str) -> None:
        """Replays the game if it, or the rules, are new."""
        if (rules or self._entry.loaded, recording) == (self._entry.loaded, self.recording):
            return
        rules = self._entry.loaded = rules or self._entry.rules()
        self.recording = recording
        self.replayed = replayed(Recording.from_json(recording), rules) if recording else Replayed()
        if not (session := self.replayed.session):
            self._hold(None)
        elif self._open:
            session.translations = {}  # packing them for each edit would be slow
            session.autosave(self._folder, self._open.file)
            session.save()
            self._open.session, self._open.before_undo = session, None
        else:
            self._hold(self._pages.games.add(lambda: session, ""))

    def show(self, request: Request, url: str) -> Shown:
        """Follows redirects."""
        token = rendering.shows_places.set(True)
        try:
            while (response := self._respond(request)).status == 303:
                url = response.headers["location"]
                if (name := _GAME.match(url)) and request.path.startswith("/new/"):
                    self._hold(unquote(name[1]))
                    self._record()
                wishes = {"remembered": request.remembered_language, "device": request.device_languages}
                request = request_of("GET", url, "", wishes)
        finally:
            rendering.shows_places.reset(token)
        session, found = self.replayed.session, self.replayed
        moves = len(session.game.journal) if session else 0
        return Shown(
            response.status,
            dict(response.headers),
            response.body,
            url if request.method == "GET" else None,
            self.recording,
            f"Seed {session.seed} · {moves} {'move' if moves == 1 else 'moves'}" if session else "",
            session.prompt.span if session and session.prompt else None,
            found.misfits,
            found.fault,
        )

    def _respond(self, request: Request) -> Response:
        """Any game's address is that of the one game."""
        if not _GAME.match(request.path):
            return self._pages.handle(request)
        if not self.recording:
            return Response(303, {"location": f"/new/{_RULESET}"})
        if not (game := self._open):
            with self._pages.in_language_of(request):
                cause = "It will start by itself once the rules allow it."
                return rendering.page("problem", 422, title="This game cannot start", error=cause)
        before, game.tried = game.session.game, []
        response = self._pages.handle(replace(request, path=_GAME.sub(f"/game/{game.name}", request.path)))
        if not game.file.path.exists():
            self._open, self.recording, self.replayed = None, "", Replayed()
        elif game.session.game is not before or game.tried:
            self._record()
        return response

    def _record(self) -> None:
        """A move that meets a fault is kept too, to be made once the rules are mended."""
        assert self._open
        session, tried = self._open.session, self._open.tried
        self.replayed = Replayed(session, game := session.whole_game())
        recording = Recording.of(session.rules, game)
        if tried:
            moves = [*recording.moves, tried[0], *(replace(each, joined=True) for each in tried[1:])]
            further = replayed(longer := replace(recording, moves=moves), self._entry.rules())
            if further.fault:
                recording, self.replayed = longer, replace(further, session=session)
        self.recording = recording.as_json()

    def _hold(self, name: str | None) -> None:
        """In the place of the game before."""
        if self._open and self._open.name != name:
            self._open.file.path.unlink()
        self._open = self._pages.games.open(self._folder / f"{name}.json") if name else None


previews: WeakKeyDictionary[Workspace, Preview] = WeakKeyDictionary()


def visit(
    workspace: Workspace,
    method: str,
    url: str,
    languages: dict[str, Any],
    game: str,
    is_playable: bool,
    form: str = "",
    uploads: dict[str, tuple[str, bytes]] | None = None,
) -> Shown:
    """Unless the files are known to be playable, it goes on under the last rules that were."""
    if workspace not in previews:
        previews[workspace] = Preview(workspace.rules(), workspace.describe)
    previews[workspace].follow(workspace.rules() if is_playable else None, game)
    request = replace(request_of(method, url, form, languages), uploads=uploads or {})
    return previews[workspace].show(request, url)
