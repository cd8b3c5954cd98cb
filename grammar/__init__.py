"""The Lark grammar and the JSON Schemas, as data."""

import json
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


def lark_text() -> str:
    return (_FOLDER / "automa.lark").read_text(encoding="utf-8")


def schema(name: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads((_FOLDER / "schemas" / f"{name}.json").read_text(encoding="utf-8"))
    return found
