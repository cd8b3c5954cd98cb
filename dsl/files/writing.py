"""Writes a file in one step, so that a full disk or a crash leaves the old one whole. All raise OSError."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_DRAFT_SUFFIX = ".automa.tmp"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.4)  # seconds


def replace_file(path: Path, content: bytes) -> None:
    """A link is followed, and the permissions of a file that is there are kept."""
    target = Path(os.path.realpath(path))
    with _draft(target, content) as draft:
        with suppress(OSError):
            shutil.copymode(target, draft)
        _retried(lambda: draft.replace(target))


def create_file(path: Path, content: bytes) -> None:
    """Takes the name only once the content is whole. Raises FileExistsError if the name is taken."""
    with _draft(path, content) as draft:
        try:
            path.hardlink_to(draft)
        except (OSError, NotImplementedError):  # the name is taken, or the file system has no hard links
            if os.path.lexists(path):
                raise FileExistsError(path) from None
            _retried(lambda: draft.rename(path))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes other processes wait for their turn at this file, where the system has `flock`."""
    with ExitStack() as stack:
        if sys.platform != "win32" and path.is_file():
            with suppress(ImportError, OSError):
                import fcntl

                while True:
                    file = stack.enter_context(path.open("rb"))
                    fcntl.flock(file, fcntl.LOCK_EX)
                    if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # not replaced meanwhile
                        break
        yield


def version(path: Path) -> tuple[int, ...]:
    """Changes whenever the file is written. Empty if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_ino, status.st_size


def _retried(change: Callable[[], object]) -> object:
    """Windows refuses to move or remove a file while a virus scanner or an indexer is reading it."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


@contextmanager
def _draft(target: Path, content: bytes) -> Iterator[Path]:
    _remove_abandoned_drafts(target.parent)
    draft = target.parent / f".{target.name}.{os.getpid()}{_DRAFT_SUFFIX}"
    try:
        # One left by an earlier process with this id may still be a hard link to the target.
        _retried(lambda: draft.unlink(missing_ok=True))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of processes that were killed while writing."""
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        with suppress(OSError, ValueError, OverflowError):
            if not _is_running(int(draft.name.removesuffix(_DRAFT_SUFFIX).rpartition(".")[2])):
                draft.unlink()


def _is_running(process: int) -> bool:
    if sys.platform == "win32":  # `kill` would signal it; but a draft that is still open cannot be deleted
        return False
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True
