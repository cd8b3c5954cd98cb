"""One run of the linter over a ruleset, with all that requests are answered from."""

from dataclasses import astuple, dataclass, field, replace

from automa.lsp.occurrences import Occurrence, occurrences_in
from automa.lsp.roots import Open, Root, bundle_of
from automa.project.linting import stages
from dsl.diagnostics import Diagnostic, RulesError
from dsl.model import nodes
from dsl.model.ruleset import Model
from dsl.model.symbols import Declared
from dsl.source import Source
from dsl.syntax.parser import Parsed, parse_file


@dataclass
class Analysis:
    diagnostics: list[Diagnostic]
    names: dict[str, Declared] = field(default_factory=dict)
    occurrences: list[Occurrence] = field(default_factory=list)
    parsed: dict[Source, Parsed] = field(default_factory=dict)


def analyse(root: Root, buffers: Open, earlier: Analysis | None) -> Analysis:
    """Parses only the files that differ from the `earlier` ones."""
    earlier = earlier or Analysis([])
    try:
        bundle = bundle_of(root, buffers)
    except RulesError as error:
        return Analysis(list(error.diagnostics), earlier.names, parsed=earlier.parsed)
    # Spans compare their sources by identity, so an unchanged file keeps its earlier `Source`.
    unchanged = {astuple(source): source for source in earlier.parsed}
    bundle = replace(bundle, rules=tuple(unchanged.get(astuple(source), source) for source in bundle.rules))
    parsed = {source: earlier.parsed[source] for source in bundle.rules if source in earlier.parsed}
    *_, last = stages(
        bundle, lambda file: parsed.get(file) or parsed.setdefault(file, parse_file(file)), False
    )
    model, found = last.model, last.diagnostics
    names = _names_being_edited(model, earlier) | model.names
    return Analysis(found, names, occurrences_in(model, bundle), parsed)


def _names_being_edited(model: Model, earlier: Analysis) -> dict[str, Declared]:
    """A declaration keeps its last meaning for as long as it does not parse."""
    words = {word for each in model.declarations if isinstance(each, nodes.Broken) for word in each.names}
    return {name: symbol for name, symbol in earlier.names.items() if name in words}
