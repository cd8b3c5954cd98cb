"""What the editor asks. A task that rewrites files gives their new texts, by name."""

from automa.ide import navigation
from automa.ide.completion import Completion, completions, word_at
from automa.ide.edits import moved
from automa.ide.rename import rename
from automa.workbench.workspace import Workspace
from dsl.data.formats import is_workbook
from dsl.source import Span


def complete(workspace: Workspace, file: str, offset: int) -> tuple[Span, list[Completion]]:
    source, at = workspace.cursor(file, offset)
    return word_at(source, at), completions(workspace.analysis, source, at)


def hover(workspace: Workspace, file: str, offset: int) -> navigation.Hover | None:
    return navigation.hover(workspace.analysis, *workspace.cursor(file, offset))


def definition(workspace: Workspace, file: str, offset: int) -> Span | None:
    span = navigation.definition(workspace.analysis, *workspace.cursor(file, offset))
    if not span or not span.source.text or is_workbook(span.source.name):
        return span
    return moved(span, workspace.source(span.source.name)) if span.source.name in workspace.contents else None


def formatted(workspace: Workspace, file: str) -> dict[str, str]:
    text = workspace.project.format(file)
    return {} if text is None else {file: text}


def fixed(workspace: Workspace) -> dict[str, str]:
    return workspace.project.fix().texts


def renamed(workspace: Workspace, file: str, offset: int, name: str) -> dict[str, str]:
    return rename(workspace.project, file, workspace.cursor(file, offset)[1], name).texts


def decoded(workspace: Workspace, file: str) -> dict[str, str]:
    return {file: workspace.source(file).text}
