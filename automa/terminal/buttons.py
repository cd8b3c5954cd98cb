"""The events that are marked `button`. Typing one's label at a wait reports it and goes on."""

from automa.presentation.labels import blank_label
from automa.terminal.commands import COMMANDS, with_commands
from automa.terminal.reports import chosen_report, from_menu, offered
from automa.terminal.screen import Screen
from dsl.diagnostics import RulesError
from dsl.text.i18n import _
from dsl.text.wording import folded
from interpreter.playthrough import Playthrough
from interpreter.runtime.prompts import Report, Reportable, Wait
from interpreter.runtime.wording import one_of


def hint(wait: Wait) -> str:
    buttons = _buttons(wait)
    if buttons and len(buttons) < len(offered(wait)):
        # Translators: {report} is a command. {buttons} are words to type, such as Pass.
        message = _("Enter to go on, {report} an event, or type: {buttons}")
    elif buttons:
        message = _("Enter to go on, or type: {buttons}")
    else:
        # Translators: {report} is a command, so this may become "or type {report} for an event".
        message = _("Enter to go on, or {report} an event") if _has_events(wait) else _("Enter to go on")
    return with_commands(message, buttons=one_of(blank_label(each.rule) for each in buttons))


def pressed(screen: Screen, game: Playthrough, wait: Wait, typed: str) -> Report | None:
    """As with listed answers, the start of a label wins over the start of a command."""
    if not (word := folded(typed)):
        return None
    names = [(each, (folded(blank_label(each.rule)), folded(each.rule.name))) for each in _buttons(wait)]
    found = [each for each, words in names if word in words]
    if not found and word not in COMMANDS:
        found = [each for each, (label, _name) in names if label.startswith(word)]
    if not found:
        return None
    event = from_menu(screen, found) if found[1:] else found[0]
    return chosen_report(screen, game, wait, event, [], is_pressed=True)


# A fault in a module's condition must not keep the player from typing. `report` will show it.


def _buttons(wait: Wait) -> list[Reportable]:
    try:
        return [event for event in offered(wait) if event.rule.marked("button")]
    except RulesError:
        return []


def _has_events(wait: Wait) -> bool:
    try:
        return bool(offered(wait))
    except RulesError:
        return True
