"""The entry point under Pyodide, which `static/worker.js` calls."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from automa.web.app.descriptions import describe
from automa.web.app.main import prepare_engine
from automa.workbench.workspace import Place, Workspace, problem
from dsl.diagnostics import AutomaError, Diagnostic, RulesError
from dsl.source import Span


class Workbench:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._jobs: dict[int, Iterator[object]] = {}

    def handle(self, message: str, blobs: Iterable[Any]) -> tuple[str, list[bytes]]:
        """Both messages are JSON, in which `{"$blob": n}` stands for bytes."""
        given, taken = [bytes(blob.to_bytes()) for blob in blobs], list[bytes]()
        request = json.loads(
            message, object_hook=lambda each: given[each["$blob"]] if "$blob" in each else each
        )
        try:
            response = self._respond(**request)
        except RulesError as error:
            response = {"refusal": str(error), "problems": error.diagnostics}
        except AutomaError as error:
            response = {"refusal": str(error), "problems": []}
        return json.dumps(_plain(response, taken)), taken

    def _respond(
        self, name: str, changes: dict[str, bytes | None], task: str, arguments: dict[str, Any], job: int
    ) -> dict[str, object]:
        """A `job` is a task that yields: this takes its next step, or with no task ends it."""
        self._workspace.change(name, changes)
        steps = self._jobs.pop(job, None)
        if not task:
            return {"done": True}
        if steps is None:
            module, function = task.split(".")
            run = getattr(import_module(f"automa.workbench.tasks.{module}"), function)
            if not job:
                return {"value": run(self._workspace, **arguments)}
            steps = iter(run(self._workspace, **arguments))
        for value in steps:
            self._jobs[job] = steps
            return {"value": value}
        return {"done": True}


def start() -> Workbench:
    prepare_engine(Path("/tmp/cache/engine"))
    return Workbench(Workspace(partial(describe, Path("/app/app-engine/languages.json"))))


def _plain(value: Any, blobs: list[bytes]) -> object:
    if isinstance(value, bytes):
        blobs.append(value)
        return {"$blob": len(blobs) - 1}
    if isinstance(value, Diagnostic | Span):
        value = problem(value) if isinstance(value, Diagnostic) else Place.of(value)
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(each, blobs) for name, each in value.items()}
    return [_plain(each, blobs) for each in value] if isinstance(value, list | tuple) else value
