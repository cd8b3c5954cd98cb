"""The files that a project starts with."""

from automa.game.rules import bundled
from automa.workbench.workspace import Workspace
from dsl.files.folders import Folder


def copy_of(_workspace: Workspace, name: str) -> dict[str, bytes]:
    folder = bundled()[name]
    return {file: (folder / file).read_bytes() for file in Folder(folder).names()}
