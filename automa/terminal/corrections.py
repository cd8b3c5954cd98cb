"""The `correct` command: finds the counter or track, and asks for whatever was left out."""

from automa.presentation.narration import seat_title
from automa.presentation.secrets import shown_correctables
from automa.terminal.reports import argument, matching, pick
from automa.terminal.screen import Screen
from dsl.text.i18n import _
from dsl.text.wording import shortened
from interpreter.corrections import Correctable, Correction, refuse_if_marked
from interpreter.playthrough import Entry, Playthrough, corrected
from interpreter.runtime.errors import InputError
from interpreter.runtime.prompts import Wait
from interpreter.runtime.values import keys_shown, shown
from interpreter.runtime.wording import one_of

_ALONE = "alone"  # like a command, the same word in every language


def ask_correction(screen: Screen, game: Playthrough, wait: Wait, typed: str) -> Entry:
    """`typed` is a name, its keys, a value, a seat and `alone`. Raises Back if the player cancels."""
    refuse_if_marked(game.program, typed.partition(" ")[0])
    targets = shown_correctables(game)
    offered = list(dict.fromkeys(target.store.symbol for target in targets))
    if not offered:
        raise InputError(_("this game has nothing to correct"))
    matches, rest = matching(offered, typed)
    if not matches:
        names = one_of((symbol.name for symbol in offered), most=40)
        message = _("there is no `{name}` to correct: give {names}")
        raise InputError(message.format(name=shortened(typed.split()[0]), names=names))
    if not typed or len(matches) > 1:
        matches = [matches[pick(screen, _("What is to be corrected?"), [each.label for each in matches])]]
    symbol, words = matches[0], rest.split()
    targets = [target for target in targets if target.store.symbol is symbol]
    keys = len(targets[0].keys)
    if alone := words[keys + 1 :][-1:] == [_ALONE]:
        words.pop()
    if len(words) > keys + 1 + (targets[0].seat is not None):
        # Translators: these stand for what is to be typed, as in `correct cargo KEY VALUE SEAT`.
        parts = [*[_("KEY")] * keys, _("VALUE"), *[_("SEAT")] * (len(targets) > 1)]
        form = " ".join(["correct", symbol.name, *parts])
        raise InputError(_("that is too many words: write `{form}`").format(form=form))
    target = _whose(screen, game, targets, words[keys + 1 :])
    given = iter(words)
    which = _("{label}: which?").format(label=symbol.label)
    key = tuple(argument(screen, which, domain, next(given, None)) for domain in target.keys)
    label = symbol.label + (f" ({keys_shown(symbol, key)})" if key else "")
    held = shown(target.value(key), target.domain.type)
    question = _("{label} is {value} here. What does the table show?").format(label=label, value=held)
    value = argument(screen, question, target.domain, next(given, None))
    if target.has_effects and len(words) <= keys:  # one who typed it all is not asked
        ways = [_("No: carry out what follows"), _("Yes: only set the value")]
        alone = bool(
            pick(screen, _("This change may set off other rules. Have you done all that already?"), ways)
        )
    return corrected(Correction(game.program, wait, target, key, value, alone))


def _whose(screen: Screen, game: Playthrough, targets: list[Correctable], typed: list[str]) -> Correctable:
    if typed:
        by_seat = {str(target.seat): target for target in targets}
        if typed[0] not in by_seat:
            message = _("`{answer}` is not a seat that has it: give {seats}")
            raise InputError(message.format(answer=shortened(typed[0]), seats=one_of(by_seat)))
        return by_seat[typed[0]]
    titles = [seat_title(game, target.seat) or "" for target in targets]
    return targets[pick(screen, _("For which automa?"), titles) if len(targets) > 1 else 0]
