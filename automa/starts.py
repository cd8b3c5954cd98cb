"""Where a game starts from: its rules, its options, and perhaps a position or a single action."""

import textwrap
from collections.abc import Mapping
from pathlib import Path

from automa.rules import FilePath, Rules
from automa.session import Session
from dsl.bundle import read_source
from interpreter import positions
from interpreter.values import Json


def with_position(rules: Rules, file: FilePath | None) -> Rules:
    """The rules with the position's own cards, such as a map."""
    return rules if file is None else rules.starting_from(read_source(Path(file), Path(file).name))


def position_text(session: Session) -> str:
    """The position that the game has reached, as a file that `--position` takes."""
    import yaml

    rules, game = session.rules, session.game
    fresh = rules.program.new_machine(session.settings.values, session.seed)

    def section(content: Mapping[str, Json]) -> str:
        return yaml.safe_dump(
            dict(content), sort_keys=False, default_flow_style=None, allow_unicode=True, width=110
        )

    text = section({"options": session.settings.exported}) + _cards_section(rules)
    return text + "".join(
        section({name: part}) for name, part in positions.reached(rules.program, game.machine, fresh).items()
    )


def _cards_section(rules: Rules) -> str:
    """As the owner wrote them in the position that the game began with."""
    from dsl.data.positions import cards_in

    text = ""
    for name, source in cards_in(rules.bundle.position).items() if rules.bundle.position else ():
        rows = textwrap.dedent(source.text.rstrip()).strip("\n")
        text += f"  {name}:\n{textwrap.indent(rows, '    ')}\n"
    return f"cards:\n{text}" if text else ""
