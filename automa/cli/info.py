"""`automa info`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from automa.cli.common import CardsFlag, RulesetArgument, pairs, say, with_warnings_shown
from dsl.diagnostics import RulesError
from dsl.text.wording import counted, shortened

if TYPE_CHECKING:
    from automa.game.rules import Rules
    from dsl.model.symbols import Declared
    from dsl.source import Source


def info(ruleset: RulesetArgument, cards: CardsFlag = None) -> None:
    """Show a ruleset's options, events, stand-in data and languages."""
    from automa.game.examples import examples
    from automa.game.rules import load_rules

    rules = with_warnings_shown(load_rules(ruleset, pairs("--cards", cards)))
    say(rules.ruleset.title, bold=True)
    sections = {
        "Options (--option NAME=VALUE)": _options(rules),
        "Events to report": _events(rules),
        "Cards and tables (--cards NAME=FILE replaces one)": _data(rules),
        "Stand-in data: invented, not from the real game": _stand_ins(rules),
    }
    for heading, entries in sections.items():
        if listing := list(entries):
            say(f"\n{heading}", bold=True)
        for symbol, summary in listing:
            say(f"  {symbol.name}: {summary}")
            if symbol.help and (symbol.marked("stand_in") == heading.startswith("Stand-in")):
                say(f"      {symbol.help}")
    if positions := examples(rules.bundle):
        say("\nExample positions (--position NAME)", bold=True)
    for example in positions:
        say(f"  {example.name}: {example.title}")
    say("\nLanguages (--language LANG)", bold=True)
    for line in _languages(rules):
        say(f"  {line}")


def _languages(rules: "Rules") -> Iterator[str]:
    from automa.game.languages import Languages
    from dsl.translations.files import is_model_translated

    languages = Languages.of(rules)
    yield f"{languages.own}: the rules are written in it"
    for code, read in sorted(languages.translations.items()):
        try:
            mark = ", model-translated" if is_model_translated(read()) else ""
            yield f"{code}: {_progress(rules, code, read())}{mark}"
        except RulesError:
            yield f"{code}: its file is broken, and `automa lint` says where"
    if others := [code for code in languages.codes if not languages.has_rules_in(code)]:
        yield f"{', '.join(others)}: only the program's own words"


def _progress(rules: "Rules", code: str, file: "Source") -> str:
    """Counting takes longer than all the rest of this command."""
    from automa.game import cache
    from automa.game.examples import examples
    from automa.game.languages import template

    def count() -> str:
        from automa.project.translating import progress, texts_of

        return str(progress(file, texts_of(rules, code)))

    positions = [each.source for each in examples(rules.bundle)]
    return cache.remembered(rules.bundle, [file, template(), *positions], count)


def _options(rules: "Rules") -> Iterator[tuple["Declared", str]]:
    from dsl.model.symbols import Option
    from interpreter.runtime.domains import of_type

    for option in rules.ruleset.all(Option):
        domain = of_type(option.value_type, rules.program.cards)
        notes = [f"default {option.node.value.span.text}"] if option.node.value else []
        notes += (
            [f"only from {shortened(' '.join(among.span.text.split()), 200)}"]
            if (among := option.node.among)
            else []
        )
        if rules.ruleset.seats and not option.marked("shared"):
            notes.append(f"{option.name}.2 for the second automa")
        yield option, f"{option.label} - {domain}" + (f" ({'; '.join(notes)})" if notes else "")


def _events(rules: "Rules") -> Iterator[tuple["Declared", str]]:
    for event in rules.program.events:
        parameters = zip(event.rule.parameters, event.domains, strict=True)
        yield (
            event.rule,
            event.rule.label + "".join(f" [{each.name}: {domain}]" for each, domain in parameters),
        )


def _data(rules: "Rules") -> Iterator[tuple["Declared", str]]:
    from dsl.model.symbols import Data

    for data in rules.ruleset.all(Data):
        if data.kind != "track":
            origin = f", from {data.replaced_by}" if data.replaced_by else ""
            yield data, counted(data.size, "card" if data.kind == "cards" else "row") + origin


def _stand_ins(rules: "Rules") -> Iterator[tuple["Declared", str]]:
    from interpreter.program import is_stand_in

    for symbol in filter(is_stand_in, rules.ruleset.names.values()):
        yield symbol, symbol.label
