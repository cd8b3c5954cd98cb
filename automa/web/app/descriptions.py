"""Each language's name, direction, lists and plurals, from a table, so that the phone needs no Babel."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from dsl.text.i18n import Catalog, best_match


def describe(table: Path, code: str) -> Catalog:
    """A variety that the table lacks goes by the nearest that it has."""
    known = _read(table)
    nearest = best_match([code], list(known))
    if nearest is None:
        return Catalog(code, code)
    catalog = Catalog(**known[nearest])
    rest = " ".join(part for part in code.split("-") if part not in nearest.split("-"))
    return replace(catalog, code=code, name=f"{catalog.name} ({rest})" if rest else catalog.name)


@cache
def _read(table: Path) -> Any:
    return json.loads(table.read_bytes())
