"""What is known of a ruleset after each stage of its lint. Every request is answered from that."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from automa.ide.edits import moved
from automa.ide.first_errors import first_errors
from automa.ide.occurrences import Occurrence, occurrences_in
from automa.project import Project
from automa.project.findings import Findings, Stage
from dsl.diagnostics import Diagnostic, RulesError
from dsl.files.bundle import Bundle
from dsl.model import nodes
from dsl.model.ruleset import Model
from dsl.model.symbols import Declared
from dsl.source import Source

if TYPE_CHECKING:
    from automa.exploring.explorer import Summary


@dataclass(frozen=True)
class Analysis:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    names: dict[str, Declared] = field(default_factory=dict)
    bundle: Bundle = field(default_factory=lambda: Bundle(()))
    model: Model = field(default_factory=Model)
    by_stage: Mapping[Stage, list[Diagnostic]] = field(
        default_factory=dict
    )  # what each found when it last ran
    to_come: tuple[Stage, ...] = ()
    explored: "Summary | None" = None  # once the games are over
    found: Findings | None = None  # by the latest stage before the games

    @property
    def unconfirmed(self) -> list[Diagnostic]:
        """Found in an earlier text by the stages to come. To hide them meanwhile would be a flicker."""
        return [each for stage in self.to_come for each in self.by_stage.get(stage, ())]

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        return occurrences_in(self.model, self.bundle)


def analyses(project: Project, last: Analysis, games: int | None = 0) -> Iterator[Analysis]:
    """A first look, one for each stage and for each batch of games, each worked out when asked for.

    `last` is from before the edit. Only the final one has no stage to come.
    """
    last = replace(last, diagnostics=[], to_come=tuple(Stage), explored=None)
    before_games: list[Diagnostic] = []
    try:
        if first := _first_look(project, last):
            yield first
        for found in project.lint_in_stages(games):
            if found.stage is not Stage.GAMES:
                last, before_games = _after_stage(last, found), found.diagnostics
            elif found.diagnostics != last.diagnostics:
                last = _during_games(last, found, before_games)
            yield last
        in_games = [each for each in last.diagnostics if each not in before_games]
        yield replace(
            last, by_stage={**last.by_stage, Stage.GAMES: in_games}, to_come=(), explored=found.explored
        )
    except RulesError as error:
        yield Analysis(list(error.diagnostics), last.names)


def _after_stage(last: Analysis, found: Findings) -> Analysis:
    known = set(last.diagnostics)
    by_stage = {**last.by_stage, found.stage: [each for each in found.diagnostics if each not in known]}
    names = _names_being_edited(found.model, last) | found.model.names
    to_come = last.to_come[last.to_come.index(found.stage) + 1 :]
    return Analysis(found.diagnostics, names, found.bundle, found.model, by_stage, to_come, found=found)


def _during_games(last: Analysis, found: Findings, before_games: list[Diagnostic]) -> Analysis:
    """What was found before the edit stays until it is found again, or the last game has been played."""
    new = [each for each in found.diagnostics if each not in before_games]
    places = {each.span for each in new}
    sources = {source.path: source for source in found.bundle.rules}
    earlier = [
        each
        for each in last.by_stage.get(Stage.GAMES, ())
        if each.file in sources and moved(each.span, sources[each.file]) not in places
    ]
    by_stage = {**last.by_stage, Stage.GAMES: new + earlier}
    return replace(last, diagnostics=found.diagnostics, by_stage=by_stage)


def _first_look(project: Project, last: Analysis) -> Analysis | None:
    """The last model, with the errors of the files edited since. None if the whole check is hardly slower."""
    bundle = project.bundle()
    edited = {source.path: source for source in bundle.rules if source not in last.bundle.rules}
    if not 0 < 2 * _length(edited.values()) < _length(bundle.rules):
        return None
    errors = first_errors(bundle, project.parse, edited.values())
    taken = {None, *(each.span for each in errors)}  # an error is also gone if its line is
    earlier = [
        each
        for each in last.by_stage.get(Stage.CHECK, ())
        if each.file not in edited or moved(each.span, edited[each.file]) not in taken
    ]
    return replace(last, diagnostics=errors, by_stage={**last.by_stage, Stage.CHECK: earlier})


def _length(sources: Iterable[Source]) -> int:
    return sum(len(source.text) for source in sources)


def _names_being_edited(model: Model, last: Analysis) -> dict[str, Declared]:
    """A declaration keeps its last meaning for as long as it does not parse."""
    words = {word for each in model.declarations if isinstance(each, nodes.Broken) for word in each.names}
    return {name: symbol for name, symbol in last.names.items() if name in words}
