"""The `report` command: finds the event, and asks for whatever was left out."""

from collections.abc import Sequence

from automa.presentation.labels import blank_label
from automa.presentation.narration import seat_title
from automa.presentation.offering import default_in_words
from automa.terminal.replies import Answer, Back, ask, with_yes_and_no
from automa.terminal.screen import Screen
from dsl.model import symbols, types
from dsl.text.i18n import _
from dsl.text.wording import folded, shortened
from interpreter.playthrough import Entry, Playthrough, reported
from interpreter.runtime.domains import Choices, Domain, Typed
from interpreter.runtime.errors import InputError
from interpreter.runtime.machine import SEAT
from interpreter.runtime.prompts import Report, Reportable, Wait, no_such_event
from interpreter.runtime.values import Value
from interpreter.runtime.wording import (
    labelled,
)


def offered(wait: Wait) -> list[Reportable]:
    return list({event.rule.name: event for event, _state in wait.offers()}.values())


def ask_report(screen: Screen, game: Playthrough, wait: Wait, typed: str) -> Entry:
    """Raises Back if the player cancels."""
    events = offered(wait)
    if not events:
        raise InputError(_("this game has no events to report"))
    rules, rest = matching([event.rule for event in events], typed)
    matches = [event for event in events if event.rule in rules]
    if not matches:
        raise no_such_event(shortened(typed.split()[0]), [event.rule.name for event in events])
    event = matches[0] if typed and len(matches) == 1 else from_menu(screen, matches)
    words = rest.split(maxsplit=max(0, len(event.domains) - 1))
    if words and not event.domains:
        raise InputError(_("`{name}` takes nothing after its name").format(name=event.rule.name))
    return reported(chosen_report(screen, game, wait, event, words))


def chosen_report(
    screen: Screen,
    game: Playthrough,
    wait: Wait,
    event: Reportable,
    words: list[str],
    is_pressed: bool = False,
) -> Report:
    """Asks for the automa, and for each value that is not among the `words`. A button takes the defaults."""
    states = [state for each, state in wait.offers() if each is event]
    state = states[0]
    if len(states) > 1:
        titles = [seat_title(game, state[SEAT]) or "" for state in states]
        state = states[pick(screen, _("For which automa?"), titles)]
    arguments = []
    for at, (parameter, domain) in enumerate(zip(event.rule.parameters, event.domains, strict=True)):
        # Translators: asks for a value that has only a name, as in "coins?".
        asked = parameter.label or _("{name}?").format(name=parameter.label_or_name)
        question = labelled(blank_label(event.rule), asked)
        default = Answer(event.default(at)) if event.default and event.rule.defaults[at] else None
        if default and is_pressed:
            arguments.append(default.value)
        else:
            arguments.append(argument(screen, question, domain, words.pop(0) if words else None, default))
    return Report(event, state, tuple(arguments))


def matching(offered: Sequence[symbols.Declared], typed: str) -> tuple[list[symbols.Declared], str]:
    """Those that the most leading words could mean, and the words that are left."""
    words = typed.split()
    if not words:
        return list(offered), ""
    for length in range(len(words), 0, -1):
        start = folded(" ".join(words[:length]))
        found = (
            [each for each in offered if folded(each.name) == start]
            or [each for each in offered if folded(each.name).startswith(start)]
            or [each for each in offered if f"_{start}" in folded(f"_{each.name} {each.label}")]
        )
        if found:
            return found, " ".join(words[length:])
    return [], typed


def from_menu(screen: Screen, events: list[Reportable]) -> Reportable:
    return events[pick(screen, _("What happened?"), [blank_label(event.rule) for event in events])]


def pick(screen: Screen, question: str, labels: list[str]) -> int:
    if len(set(labels)) < len(labels):
        labels = [f"{label} ({number})" for number, label in enumerate(labels, 1)]
    return labels.index(argument(screen, question, Choices(labels, types.TEXT), None))


def argument(
    screen: Screen, question: str, domain: Domain, typed: str | None, default: Answer | None = None
) -> Value:
    if typed is not None:
        try:
            return domain.read(Typed(with_yes_and_no(domain, typed)), abbreviated=True)
        except InputError as error:
            screen.warn(str(error))
    enter = default_in_words(default.value, domain.type) if default else _("go back")
    answer = ask(screen, question, domain, enter) or default
    if answer is None:
        raise Back
    return answer.value
