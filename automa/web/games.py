"""The games in the saves folder. The file is the truth: what is held here only spares a replay."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from automa import save_folder, saves
from automa.save_folder import SaveFile, version
from automa.session import Session

_MOST_OPEN = 12


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    moves: int
    over: bool
    changed: datetime


class OpenGame:
    def __init__(self, session: Session, file: SaveFile) -> None:
        self.session, self.file = session, file

    @property
    def name(self) -> str:
        assert self.file.path
        return self.file.path.stem

    @property
    def position(self) -> str:
        """Names the game as it stands. A form that was made for another position is not obeyed."""
        game = self.session.game
        moves = repr([(entry.name, entry.value, entry.seat) for entry in game.journal])
        prompt = game.prompt.text if game.prompt else ""
        return f"{len(game.journal)}-{zlib.crc32(f'{game.seed}{moves}{prompt}'.encode(errors='replace')):08x}"

    def change(self, step: Callable[[Session], object]) -> None:
        """The step counts only if it can be saved."""
        before = self.session.game
        try:
            step(self.session)
            self.file.keep(self.session)
        except BaseException:
            self.session.game = before
            raise


class Games:
    def __init__(self) -> None:
        self._open: dict[str, OpenGame] = {}

    def listings(self) -> list[Listing]:
        """The latest first."""
        paths = [path for path in save_folder.folder().glob("*.json") if self.path(path.stem)]
        found = [_listing(path, version(path)) for path in paths]
        return sorted(found, key=lambda listing: listing.changed, reverse=True)

    def path(self, name: str) -> Path | None:
        """None unless the name is that of a plain file directly in the folder."""
        path = save_folder.folder() / f"{name}.json"
        if name.startswith(".") or any(sign in name for sign in "/\\:\0"):
            return None
        try:
            return path if path.is_file() and not path.is_symlink() else None
        except OSError:
            return None

    def open(self, path: Path) -> OpenGame:
        """Raises SaveError."""
        game = self._open.get(path.stem)
        if game is None or not game.file.is_current(path):
            session = saves.read(path).resume()
            game = self._hold(OpenGame(session, SaveFile(path, session.game)))
        return game

    def add(self, session: Session) -> OpenGame:
        file = SaveFile()
        file.keep(session)
        return self._hold(OpenGame(session, file))

    def _hold(self, game: OpenGame) -> OpenGame:
        self._open.pop(game.name, None)
        self._open[game.name] = game
        if len(self._open) > _MOST_OPEN:
            del self._open[next(iter(self._open))]
        return game


@lru_cache(maxsize=1000)
def _listing(path: Path, written: tuple[int, ...]) -> Listing:
    """Read without checks, to keep a long list quick: opening a damaged save says what is wrong."""
    changed = datetime.fromtimestamp(written[0] / 1e9 if written else 0)
    try:
        save = json.loads(path.read_bytes())
        return Listing(path.stem, str(save["title"]), len(save["journal"]), save["over"] is True, changed)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Listing(path.stem, "Cannot be read", 0, True, changed)
