"""What `lint` finds in a ruleset's translations."""

from collections.abc import Callable, Iterator

from dsl.diagnostics import Diagnostic, RulesError
from dsl.files.bundle import Bundle
from dsl.model import nodes
from dsl.model.ruleset import Model
from dsl.plurals import HEADER, Rule
from dsl.source import Source, Span, whole_file
from dsl.text import i18n
from dsl.text.wording import counted
from dsl.translations import files, po
from dsl.translations.extraction import Entry, extract
from dsl.translations.known_languages import plural_rules

Reader = Callable[[Source], po.Translation]  # `po.read`, or a cache of it


def faults(bundle: Bundle, model: Model | None, read: Reader) -> Iterator[Diagnostic]:
    """Without a `model`, only those that the files show by themselves."""
    with_counts = [entry for entry in extract(model) if entry.plural_id] if model else []
    for title in model.declarations if model and not plural_rules(model.written_in) else ():
        if isinstance(title, nodes.Title) and title.written_in:
            yield Diagnostic("header", i18n.not_a_language(title.written_in.plain), title.written_in.span)
    used = files.by_code(bundle)
    for name in files.names(bundle):
        code, whole = files.code_in(name), whole_file(bundle.files.path(name))
        if not code or not (suitable := plural_rules(code)):
            message = i18n.not_a_language(name.partition("/")[2][: -len(".po")])
            yield Diagnostic("bad-translation", message, whole, "rename the file, as in `translations/fr.po`")
        elif used[code] != name:
            message = f"`{used[code]}` is for the same language"
            yield Diagnostic("bad-translation", message, whole, "remove one of them")
        else:
            try:
                source = files.read(bundle, name)
                translation = read(source)
            except RulesError as error:
                yield from error.diagnostics
            else:
                yield from translation.faults
                yield from _unsuitable_header(source, translation, suitable)
                yield from _missing_forms(translation, suitable)
                yield from _missing_values(translation, translation.rule or suitable[-1], with_counts)


def _unsuitable_header(
    source: Source, translation: po.Translation, suitable: list[Rule]
) -> Iterator[Diagnostic]:
    if translation.rule and translation.plural_forms and (numbers := translation.rule.confuses(suitable[0])):
        message = (
            f"this gives {numbers[0]} and {numbers[1]} the same form, but they differ in this language,"
            f" which has {counted(suitable[0].forms, 'form')}"
        )
        hint = f"write `{HEADER}: {suitable[0]}`, and run `automa translate` again"
        yield _warning(message, po.header_line(source), hint)


def _missing_forms(translation: po.Translation, suitable: list[Rule]) -> Iterator[Diagnostic]:
    for texts, place in translation.plural_forms:
        blank = [form for form, text in enumerate(texts) if not text.strip()]
        if len(blank) == len(texts):
            continue
        rule = next(
            (each for each in filter(None, [translation.rule, *suitable]) if each.forms == len(texts)), None
        )
        if not (rule or translation.rule):
            message = po.wrong_number_of_forms(len(texts), suitable[0].forms)
            yield _warning(message, place, "run `automa translate` again, which says what each form is for")
        elif blank:
            numbers = f" for {rule.numbers_of(blank[0])}" if rule else ""
            yield _warning(f"`msgstr[{blank[0]}]` is empty", place, f"fill it in{numbers}")


def _missing_values(translation: po.Translation, rule: Rule, entries: list[Entry]) -> Iterator[Diagnostic]:
    """English may write "one coin", but the same form is also for 0 in French, and for 21 in Russian."""
    for entry in entries:
        needed = (po.placeholders(entry.id) & po.placeholders(entry.plural_id)) - {entry.count}
        for form, (text, numbers) in enumerate(
            zip(translation.rules.get(entry.key, ()), rule.samples, strict=False)
        ):
            used, place = po.placeholders(text), translation.places[entry.key]
            if needed - used:
                message, hint = po.left_out(needed - used)
                yield Diagnostic("bad-translation", message, place, hint)
            elif entry.count and entry.count not in used and len(numbers) > 1:
                message = f"form {form} is shown for both {numbers[0]} and {numbers[1]}, but has no number"
                yield _warning(message, place, f"put `{{{entry.count}}}` in it")


def _warning(message: str, span: Span, hint: str) -> Diagnostic:
    return Diagnostic("bad-translation", message, span, hint, "warning")
