"""PO files on their way to a translator and back."""

import re
from contextlib import suppress
from dataclasses import dataclass

from automa.project.translating import language_code, progress, texts_of
from automa.workbench.workspace import Workspace
from dsl.diagnostics import RulesError
from dsl.files.bundle import Bundle
from dsl.files.folders import Memory
from dsl.source import Source
from dsl.translations import checks, files, po
from interpreter.runtime.errors import InputError


@dataclass(frozen=True)
class State:
    code: str
    name: str
    done: int
    words: str


def languages(workspace: Workspace) -> list[State]:
    bundle = Bundle((), workspace.project.files)
    return [_state(workspace, bundle, code, name) for code, name in sorted(files.by_code(bundle).items())]


def to_translate(workspace: Workspace, language: str) -> dict[str, object]:
    """The language's file, made or brought up to date. The project stays as it is."""
    code = language_code(language.strip())
    source, done = workspace.project.translate(code)
    return {"name": f"{code}.po", "content": source.text.encode(), "words": str(done)}


def taken_back(workspace: Workspace, name: str, content: bytes) -> dict[str, object]:
    """Where a translator's file belongs, and what it would replace. Raises AutomaError if it is unfit."""
    code = _language_of(files.read(Bundle((), Memory({name: content})), name))
    bundle = Bundle((), workspace.project.files)
    existing = files.by_code(bundle).get(code)
    file = existing or f"{files.FOLDER}/{code}.po"
    alone = Bundle((), Memory({file: content}))
    faults = checks.faults(alone, workspace.rules().ruleset, po.read)
    if errors := [each for each in faults if each.severity == "error"]:
        raise RulesError(*errors)
    new = _state(workspace, alone, code, file)
    if not new.done:
        raise InputError(f"`{name}` has no finished translation of any text of this automa")
    return {"file": file, "new": new, "old": existing and _state(workspace, bundle, code, existing)}


def _language_of(source: Source) -> str:
    """By its header and by its name, to which a browser may have added a number."""
    codes = []
    for written in po.parse(source).metadata.get("Language", ""), re.split(r"[ .(]", source.name)[0]:
        with suppress(InputError):
            codes.append(language_code(written))
    if not codes:
        raise InputError(f"`{source.name}` does not say its language: name it by its code, as in `fr.po`")
    if codes[0] != codes[-1]:
        raise InputError(
            f"`{source.name}` says inside that its language is `{codes[0]}`: if so, name it `{codes[0]}.po`"
        )
    return codes[0]


def _state(workspace: Workspace, bundle: Bundle, code: str, file: str) -> State:
    texts, language = texts_of(workspace.rules(), code), workspace.describe(code)
    name = language.name if language else code
    try:
        found = progress(files.read(bundle, file), texts)
    except RulesError:
        return State(code, name, 0, "its file is broken")
    return State(code, name, found.done, str(found))
