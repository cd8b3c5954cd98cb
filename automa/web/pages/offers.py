"""The forms of the report page: events to report, and values to correct."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from automa.game.session import Session
from automa.presentation.labels import blank_label
from automa.presentation.narration import seat_title
from automa.presentation.offering import captioned
from automa.presentation.secrets import shown_correctables
from automa.web.pages import fields
from automa.web.pages.fields import Field
from automa.web.pages.http import Form
from automa.web.pages.maps import is_picked_on_a_map
from dsl.model import messages, symbols, types
from dsl.model.ruleset import Ruleset
from dsl.text.i18n import _
from dsl.text.wording import capitalised
from interpreter.corrections import Correctable
from interpreter.playthrough import Entry
from interpreter.runtime.machine import SEAT
from interpreter.runtime.prompts import Reportable, Wait
from interpreter.runtime.values import Json, Value, keys_shown, shown

_MOST_LISTED_KEYS = 20
_MOST_QUOTED_VALUES = 100


@dataclass(frozen=True)
class Offer:
    """A small form: an event to report, or a value to correct."""

    name: str
    label: str
    seat: int | None
    fields: list[Field]
    help: str | None = None
    key: str | None = "[]"  # none if its fields give the key
    now: tuple[str, ...] = ()  # then, the keys that hold something
    alone: bool | None = None  # whether Only set the value is ticked; none if nothing could follow
    is_open: bool = False


def events_on_offer(session: Session, wait: Wait, earlier: Entry | None) -> dict[str | None, list[Offer]]:
    """By the title of the automa that they are for. That of an `earlier` move is open, and has its values."""
    found: dict[str | None, list[Offer]] = {}
    for event, state in sorted(wait.offers(), key=lambda offer: offer[1][SEAT]):
        if event.rule.marked("button") and not event.domains:
            continue
        seat = None if event.shared else state[SEAT]
        before = _move_of(earlier, event.rule.name, seat)
        values = dict(enumerate(before.value if before else ()))
        arguments = [
            fields.field(
                session.rules.ruleset,
                f"argument:{each.name}",
                each.label or capitalised(each.label_or_name),
                domain,
                fields.if_valid(domain, values[at]) if at in values else _default(event, at),
            )
            for at, (each, domain) in enumerate(zip(event.rule.parameters, event.domains, strict=True))
        ]
        offer = Offer(
            event.rule.name, blank_label(event.rule), seat, arguments, event.rule.help, is_open=bool(before)
        )
        found.setdefault(seat_title(session.game, seat), []).append(offer)
    return found


def _default(event: Reportable, at: int) -> Json:
    return event.domains[at].write(event.default(at)) if event.default and event.rule.defaults[at] else None


def buttons_on_offer(session: Session, wait: Wait) -> list[Offer]:
    """The events that stand beside Go on."""
    found = []
    for event, state in sorted(wait.offers(), key=lambda offer: offer[1][SEAT]):
        if event.rule.marked("button"):
            seat = None if event.shared else state[SEAT]
            title, label = seat_title(session.game, seat), blank_label(event.rule)
            found.append(Offer(event.rule.name, captioned(title, label) if title else label, seat, []))
    return found


def corrections_on_offer(session: Session, earlier: Entry | None) -> dict[str | None, list[Offer]]:
    """A form for each key, or one for all of them where they are many or are picked on a map."""
    ruleset, found = session.rules.ruleset, dict[str | None, list[Offer]]()
    for target in sorted(shown_correctables(session.game), key=lambda each: each.seat or 99):
        keys = [target.store.key_parts(key) for key, _value in target.store.held(target.state)]
        offers = found.setdefault(seat_title(session.game, target.seat), [])
        before = _move_of(earlier, target.name, target.seat)
        if len(keys) > _MOST_LISTED_KEYS or is_picked_on_a_map(session.rules, target.store.symbol):
            offers.append(_for_any_key(ruleset, target, keys, before))
        else:
            offers += (_for_one_key(ruleset, target, key, before) for key in keys)
    return found


def as_sent(groups: dict[str | None, list[Offer]], form: Form) -> dict[str | None, list[Offer]]:
    """The one that sent this form is open, with what had been entered."""

    def filled(offer: Offer) -> Offer:
        if (offer.name, str(offer.seat or ""), offer.key) != tuple(map(form.get, ("name", "seat", "key"))):
            return offer
        alone = None if offer.alone is None else "alone" in form
        return replace(
            offer, fields=[fields.as_sent(each, form) for each in offer.fields], alone=alone, is_open=True
        )

    return {title: list(map(filled, offers)) for title, offers in groups.items()}


def _move_of(move: Entry | None, name: str, seat: int | None) -> Entry | None:
    return move if move and move.name == name and seat in (None, move.seat) else None


def _correction(target: Correctable, offer: Offer, before: Entry | None) -> Offer:
    alone = bool(before and before.alone) if target.has_effects else None
    return replace(offer, alone=alone, is_open=bool(before))


def _for_one_key(
    ruleset: Ruleset, target: Correctable, key: tuple[Value, ...], before: Entry | None
) -> Offer:
    symbol = target.store.symbol
    label = captioned(symbol.label, keys_shown(symbol, key)) if key else symbol.label
    value = target.value(key)
    written = [domain.write(part) for domain, part in zip(target.keys, key, strict=True)]
    before = before if before and before.value["key"] == written else None
    entered = before.value["to"] if before else target.domain.write(value)
    field = fields.field(ruleset, "value", _("Set to"), target.domain, entered)
    label = _("{label} (now {value})").format(label=label, value=shown(value, target.domain.type))
    return _correction(
        target, Offer(target.name, label, target.seat, [field], key=json.dumps(written)), before
    )


def _for_any_key(
    ruleset: Ruleset, target: Correctable, keys: list[tuple[Value, ...]], before: Entry | None
) -> Offer:
    symbol, entered = target.store.symbol, dict(enumerate(before.value["key"] if before else ()))
    parts = [
        fields.field(ruleset, f"key:{index}", label, domain, entered.get(index))
        for index, (label, domain) in enumerate(zip(_key_labels(symbol), target.keys, strict=True))
    ]
    parts.append(
        fields.field(ruleset, "value", _("Set to"), target.domain, before.value["to"] if before else None)
    )
    now = [
        captioned(keys_shown(symbol, key), shown(value, target.domain.type))
        for key in keys
        if (value := target.value(key))
    ]
    quoted = tuple(now) if len(now) <= _MOST_QUOTED_VALUES else ()
    return _correction(
        target, Offer(target.name, symbol.label, target.seat, parts, key=None, now=quoted), before
    )


def _key_labels(symbol: symbols.Declared) -> Iterator[str]:
    for key in symbol.keys if isinstance(symbol, symbols.Keyed) else ():
        yield _("Number") if isinstance(key.type, types.Number) else messages.translated(str(key.type))
