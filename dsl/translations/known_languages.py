"""Which languages there are, and their rules for plurals: in a file, since the phone has no Babel."""

import json
from functools import cache
from pathlib import Path

from dsl import plurals

TABLE = Path(__file__).with_suffix(".json")


def plural_rules(code: str) -> list[plurals.Rule]:
    """Those that suit the language, or none if there is no such language.

    The first is for a new file, which needs no form for exact millions.
    """
    whole = plurals.rule_in(_headers().get(without_script(code), ""))
    if not (whole and whole.has_millions):
        return [whole] if whole else []
    return [plurals.Rule(2, "(n > 1)" if 0 in whole.samples[0] else "(n != 1)"), whole]


def without_script(code: str) -> str:
    return "-".join(part for part in code.split("-") if len(part) < 4)


@cache
def _headers() -> dict[str, str]:
    return {
        code: header for header, codes in json.loads(TABLE.read_bytes()).items() for code in codes.split()
    }
