"""What the app shows while its engine loads, in each language."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Template

from automa.export.rulesets import Exported
from automa.web.app.about import stand_ins
from automa.web.app.script_words import script_words
from automa.web.pages import language_choice
from automa.web.pages.language_choice import LanguageChoice, for_one_ruleset
from dsl.model import messages
from dsl.text import i18n


class LoadingScreen(NamedTuple):
    catalog: i18n.Catalog
    html: str
    words: dict[str, str]


def loading_screens(
    template: Template, rulesets: Sequence[Exported], title: str, start: str | None
) -> Iterator[LoadingScreen]:
    """The first is for a device whose languages the app lacks."""
    offered = [each.languages for each in rulesets]
    for code in dict.fromkeys([start or offered[0].own, *(code for each in offered for code in each.codes)]):
        with language_choice.using(LanguageChoice(offered, code)):
            html = template.render(title=messages.translated(title), rulesets=list(map(_credits, rulesets)))
            screen = LoadingScreen(i18n.current().chosen, html, script_words())
        yield screen


def _credits(ruleset: Exported) -> tuple[object, ...]:
    rules, languages = ruleset.rules, ruleset.languages
    with for_one_ruleset(languages):
        return rules.ruleset.label, ruleset.about, stand_ins(rules), languages.get().rules
