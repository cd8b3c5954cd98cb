"""The files that a project starts with or takes in, and the zip that it leaves as."""

from dataclasses import dataclass, field

from automa.game.rules import bundled
from automa.project.starter import STARTER, starter_rules
from automa.workbench.workspace import Workspace
from dsl import limits
from dsl.diagnostics import AutomaError, RulesError
from dsl.files import archive
from dsl.files.bundle import SUFFIX, rule_files, source_of, zipped_files
from dsl.files.folders import Folder, Memory

_TEXTS = (SUFFIX, ".csv", ".tsv", ".yaml", ".yml", ".json", ".po", ".md", ".txt")


@dataclass(frozen=True)
class Taken:
    files: dict[str, bytes] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # on the files that were left out or may be misread


def examples(_workspace: Workspace) -> list[tuple[str, int]]:
    """The bundled rulesets with their numbers of files, the smallest first."""
    counts = {name: len(list(Folder(folder).names())) for name, folder in bundled().items()}
    return sorted(counts.items(), key=lambda each: each[1])


def copy_of(_workspace: Workspace, name: str) -> dict[str, bytes]:
    folder = bundled()[name]
    return {file: (folder / file).read_bytes() for file in Folder(folder).names()}


def new(_workspace: Workspace, name: str) -> dict[str, bytes]:
    return {STARTER.name: starter_rules(name).encode()}


def from_zip(workspace: Workspace, name: str, content: bytes) -> Taken:
    files = zipped_files(content, name)
    assert isinstance(files, Memory)
    return added(workspace, dict(files.contents))


def from_files(workspace: Workspace, files: dict[str, bytes]) -> Taken:
    if not rule_files(Memory(files)):
        raise AutomaError(f"there is no {SUFFIX} file here: choose an automa's zip, folder or rule file")
    return added(workspace, files)


def added(workspace: Workspace, files: dict[str, bytes]) -> Taken:
    """The project stays small enough for its zip to open."""
    taken = Taken()
    for name in Memory(files).names():
        if len(files[name]) > limits.FILE_BYTES:
            taken.remarks.append(f"`{name}` is left out: it is larger than {limits.FILE_BYTES // 10**6} MB.")
        else:
            taken.files[name] = _as_utf8(name, files[name], taken.remarks)
    whole = workspace.contents | taken.files
    if len(whole) > limits.ZIP_ENTRIES or sum(map(len, whole.values())) > limits.ZIP_BYTES:
        most = f"{limits.ZIP_ENTRIES:,} files and {limits.ZIP_BYTES // 10**6} MB"
        raise AutomaError(f"a project holds at most {most}")
    return taken


def zipped(workspace: Workspace) -> bytes:
    """Every file as it is, so errors do not matter."""
    return archive.pack(workspace.contents, workspace.project.name)


def _as_utf8(name: str, content: bytes, remarks: list[str]) -> bytes:
    """What the engine cannot read stays as it is, and lint says why."""
    is_utf8 = b"\0" not in content and content.decode(errors="ignore").encode() == content
    if is_utf8 or not name.lower().endswith(_TEXTS):
        return content
    try:
        source = source_of(content, name, name)
    except RulesError:
        return content
    if source.is_windows_1252:
        remarks.append(f"`{name}` was not UTF-8, so it was read as Windows-1252. Check its accented letters.")
    return source.text.encode()
