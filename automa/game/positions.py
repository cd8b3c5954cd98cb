"""Position files: starting from one, and writing the one that a game has reached."""

import os
import textwrap
from pathlib import Path

from automa.game.examples import example_files, read_example
from automa.game.rules import FilePath, Rules
from automa.game.session import Session
from dsl.diagnostics import fault
from dsl.files.bundle import read_source
from dsl.files.folders import near_file
from dsl.source import whole_file
from dsl.text.wording import folded, quoted
from interpreter import positions
from interpreter.runtime.values import Json


def with_position(rules: Rules, file: FilePath | None) -> Rules:
    """The rules with the position's own cards, such as a map. A file wins over an example's name."""
    if file is None:
        return rules
    path = Path(file)
    if not os.path.isfile(path) and (files := example_files(rules.bundle)):
        for each in files:
            if folded(str(path)) in (folded(Path(each).stem), folded(Path(each).name)):
                return rules.starting_from(read_example(rules.bundle, each).source)
        if not os.path.exists(path) and not near_file(path):
            hint = f"give a file, or the example {quoted(Path(each).stem for each in files)}"
            raise fault("unreadable-file", f"there is no file `{path}`", whole_file(str(path)), hint)
    return rules.starting_from(read_source(path, path.name))


def reached(session: Session) -> dict[str, Json]:
    """The `options`, `state` and `seats` of the position that the game has reached."""
    program = session.rules.program
    fresh = program.new_machine(session.settings.values, session.seed)
    return {"options": session.settings.exported, **positions.reached(program, session.game.machine, fresh)}


def position_text(session: Session) -> str:
    """The position that the game has reached, as a file that `--position` takes."""
    from dsl.data.positions import written

    options, *rest = (written({name: part}) for name, part in reached(session).items())
    return options + _cards_section(session.rules) + "".join(rest)


def _cards_section(rules: Rules) -> str:
    """As the owner wrote them in the position that the game began with."""
    from dsl.data.positions import cards_in

    text = ""
    for name, source in cards_in(rules.bundle.position).items() if rules.bundle.position else ():
        rows = textwrap.dedent(source.text.rstrip()).strip("\n")
        text += f"  {name}:\n{textwrap.indent(rows, '    ')}\n"
    return f"cards:\n{text}" if text else ""
