"""Asks for a record field by field. All of them together are one move."""

from automa.presentation.offering import default_in_words
from automa.terminal.replies import Answer, Back, ask, enter_gives, no_answer, show_valid
from automa.terminal.screen import Screen
from dsl.model import types
from dsl.text.i18n import _
from interpreter.runtime.domains import Domain, of_type
from interpreter.runtime.forms import Form, FormField
from interpreter.runtime.values import Value

_YES_NO = of_type(types.YES_NO, ())


def first_domain(form: Form) -> Domain:
    """What the game's own prompt reads, so that its commands work there."""
    return _YES_NO if form.optional else form.parts[0].domain


def show_first(screen: Screen, form: Form, note: str) -> None:
    first = form.parts[0]
    screen.say(_("Is there anything to enter?") if form.optional else _title(form, 0), "cyan")
    enter = "" if form.optional or first.is_required else enter_gives(_default(first))
    show_valid(screen, first_domain(form), " · ".join(filter(None, [enter, note])))


def ask_the_rest(screen: Screen, form: Form, first: Answer | None) -> Value:
    """`undo` goes back a field. Raises Back if that leads to the game's own prompt."""
    if first is None and (form.optional or form.parts[0].is_required):
        raise no_answer(first_domain(form))
    if form.optional and first and not first.value:
        return None
    values = [] if form.optional else [first.value if first else form.parts[0].default]
    while len(values) < len(form.parts):
        part = form.parts[len(values)]
        try:
            answer = ask(
                screen, _title(form, len(values)), part.domain, None if part.is_required else _default(part)
            )
        except Back:
            if len(values) <= (not form.optional):
                raise
            values.pop()
        else:
            values.append(answer.value if answer else part.default)
    return form.filled(values)


def _title(form: Form, index: int) -> str:
    title = _("{field} ({number} of {total})")
    return title.format(field=form.parts[index].label, number=index + 1, total=len(form.parts))


def _default(part: FormField) -> str:
    return default_in_words(part.default, part.field.type)
