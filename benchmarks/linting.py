"""How long `automa lint` takes to start, and how it grows with a ruleset."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from automa.game.rules import bundled, load_bundle
from benchmarks.timing import best_of, python, seconds
from dsl.check import check
from dsl.model import nodes

_MEASURED = """
import resource, sys
from automa.cli import main
sys.argv[1:] = ["lint", *sys.argv[1:]]
try:
    main()
except SystemExit as exit:
    if exit.code:
        raise
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def measure() -> Iterator[tuple[str, str]]:
    lint, imports = best_of(
        8,
        lambda: seconds(lambda: python("-m", "automa", "lint", "harbour", "--games", "0")),
        lambda: seconds(lambda: python("-c", "import lark, yaml, jsonschema")),
    )
    yield (
        "`automa lint harbour --games 0` against importing lark, yaml and jsonschema",
        f"{lint / imports:.1f}×",
    )
    for name in ("harbour", "fractal"):
        with_games, without = (
            min(_lint(name, *flags)[0] for _ in range(3)) for flags in ((), ("--games", "0"))
        )
        yield f"`automa lint {name}` against the same with `--games 0`", f"{with_games / without:.1f}×"
    if sys.platform != "win32":
        with tempfile.TemporaryDirectory() as folder:
            _copies(bundled()["fractal"], Path(folder), 10)
            (small_time, small_memory), (time, memory) = (
                min(_lint(each, "--games", "0") for _ in range(2)) for each in ("fractal", folder)
            )
        growth = f"{time / small_time:.1f}× the time, {memory / small_memory:.1f}× the memory"
        yield "Lint of ten times Fractal against Fractal", growth
        few, many = (_lint("harbour", "--games", games)[1] for games in ("1000", "10000"))
        yield "Memory of `lint harbour --games 10000` against 1,000", f"{many / few:.2f}×"


def _lint(*arguments: str) -> tuple[float, int]:
    printed: list[str] = []
    return seconds(lambda: printed.append(python("-c", _MEASURED, *arguments))), int(printed[0].split()[-1])


def _copies(original: Path, folder: Path, times: int) -> None:
    """One ruleset that holds the original many times over, with the declared names numbered."""
    bundle = load_bundle(original)
    ruleset = check(bundle)
    lone = [node for node in nodes.walk(*ruleset.declarations) if _is_lone(node)]
    declared = {symbol for symbol in ruleset.names.values() if not _is_lone(symbol.node)}
    # A name that is also a member's is told apart by the checker, so its findings say what to rename.
    meanings = ruleset.meanings.items()
    renamed = [name for name, meaning in meanings if isinstance(name, nodes.Name) and meaning in declared]
    shutil.copytree(original, folder / "0")
    for copy in range(1, times):
        shutil.copytree(original, folder / str(copy))
        for source in bundle.rules:
            gone = [node.span for node in lone if node.span.source is source]
            edits = {
                (name.span.end, name.span.end, f"_{copy}") for name in renamed if name.span.source is source
            }
            edits = {edit for edit in edits if not any(span.start <= edit[0] <= span.end for span in gone)}
            text = source.text
            for start, end, new in sorted(
                edits | {(span.start, span.end, "") for span in gone}, reverse=True
            ):
                text = text[:start] + new + text[end:]
            text = re.sub(r"^game:", f"action game_{copy}:", text, flags=re.M)
            (folder / str(copy) / source.name).write_text(text, encoding="utf-8")


def _is_lone(node: nodes.Node) -> bool:
    """The copies share their types and cards, whose members would otherwise be ambiguous."""
    heading = nodes.Title | nodes.Language | nodes.Seats | nodes.Position | nodes.Display | nodes.Screen
    return isinstance(node, heading | nodes.Enum | nodes.Record) or getattr(node, "kind", "") == "cards"
