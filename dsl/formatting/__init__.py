"""The one canonical layout of a rule file."""

from dsl.diagnostics import RulesError, fault, in_order
from dsl.formatting.equivalence import comments, outline
from dsl.formatting.lines import laid_out
from dsl.model import nodes
from dsl.source import Source, Span
from dsl.syntax.parser import parse_file


def formatted(source: Source) -> str:
    """Raises RulesError if the text does not parse, or if the new layout would say anything else."""
    before = _parsed(source)
    result = Source(source.name, source.path, laid_out(source))
    if result.text != source.text:
        after, faults = parse_file(result)
        if faults or outline(after) != outline(before) or comments(result) != comments(source):
            cause = faults[0].message if faults else "its rules or comments would change"
            code = faults[0].code if faults else "syntax"
            raise fault(code, f"this file cannot be formatted: {cause}", Span(source, 0, 0))
    return result.text


def _parsed(source: Source) -> list[nodes.Declaration]:
    declarations, faults = parse_file(source)
    if faults:
        raise RulesError(*in_order(faults))
    return declarations
