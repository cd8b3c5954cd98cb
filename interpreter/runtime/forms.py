"""The valid answers to a question whose answer is a record: one value for each of its fields."""

from collections.abc import Sequence
from dataclasses import dataclass

from dsl.model import types
from dsl.text.i18n import _, ngettext
from dsl.text.wording import folded, shortened
from interpreter.runtime import chance
from interpreter.runtime.domains import Domain, of_type
from interpreter.runtime.errors import InputError
from interpreter.runtime.values import Card, Json, Record, Value
from interpreter.runtime.wording import all_of, give, refused_for, suggestion


@dataclass(frozen=True)
class FormField:
    """Unless it `is_required`, it may be left out, and then has its `default`."""

    field: types.Field
    domain: Domain
    is_required: bool
    default: Value

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def label(self) -> str:
        return self.field.heading

    def read(self, raw: Json, abbreviated: bool = False) -> Value:
        try:
            return self.domain.read(raw, abbreviated=abbreviated)
        except InputError as error:
            raise refused_for(self.name, error) from None

    def pick(self, stream: chance.Stream) -> Value:
        try:
            return self.domain.pick(stream)
        except InputError as error:
            if self.is_required:
                raise refused_for(self.name, error) from None
            return self.default

    def as_json(self) -> dict[str, Json]:
        default = {} if self.is_required else {"default": self.domain.write(self.default)}
        return {"name": self.name, "text": self.label, **self.domain.fields(), **default}


class Form(Domain):
    kind = "record"

    def __init__(self, type: types.Type, cards: Sequence[Card], defaults: Sequence[Value]) -> None:
        record = types.present(type)
        assert isinstance(record, types.Record)
        self.type, self.record, self.optional = type, record, record is not type
        self.parts = [
            FormField(field, of_type(field.type, cards), field.is_required, default)
            for field, default in zip(record.fields.values(), defaults, strict=True)
        ]
        self.size = sum(1 + part.domain.size for part in self.parts)

    def filled(self, values: Sequence[Value]) -> Record:
        return Record(self.record, tuple(values))

    def _read(self, raw: Json, abbreviated: bool) -> Value:
        if not isinstance(raw, dict):
            raise self.refuse(raw)
        given = {self._field_called(str(name)): value for name, value in raw.items()}
        if len(given) < len(raw):
            raise InputError(_("a field is given twice in {names}").format(names=all_of(map(shortened, raw))))
        if missing := [part.name for part in self.parts if part.is_required and part.name not in given]:
            message = ngettext("{names} must be given too", "{names} must be given too", len(missing))
            raise InputError(message.format(names=all_of(f"`{name}`" for name in missing)))
        return self.filled(
            [part.read(given[part.name]) if part.name in given else part.default for part in self.parts]
        )

    def _field_called(self, name: str) -> str:
        names = self.record.fields
        found = (
            name if name in names else next((each for each in names if folded(each) == folded(name)), None)
        )
        if found is None:
            hint = suggestion(name, names) or give(all_of(names))
            raise InputError(_("there is no field `{name}`: {hint}").format(name=shortened(name), hint=hint))
        return found

    def write(self, value: Value) -> Json:
        if value is None:
            return None
        return {
            part.name: part.domain.write(each) for part, each in zip(self.parts, value.values, strict=True)
        }

    def pick(self, stream: chance.Stream) -> Value:
        return self.filled([part.pick(stream) for part in self.parts])

    def fields(self) -> dict[str, Json]:
        return super().fields() | {"fields": [part.as_json() for part in self.parts]}

    def __str__(self) -> str:
        names = all_of(self.record.fields, most=40)
        return self.or_none(_("a value for {fields}, by name").format(fields=names))
