"""Small pieces of the messages for players, in the current language."""

from collections.abc import Iterable

from dsl.text import i18n
from dsl.text.i18n import _, ngettext
from dsl.text.wording import near_match, shortened
from interpreter.runtime.errors import InputError


def is_translated() -> bool:
    return i18n.current() is not i18n.UNTRANSLATED


def one_of(items: Iterable[object], most: int = 15) -> str:
    return i18n.or_list(_cut_short(items, most))


def all_of(items: Iterable[object], most: int = 15) -> str:
    return i18n.and_list(_cut_short(items, most))


def _cut_short(items: Iterable[object], most: int) -> list[object]:
    found = list(items)
    if len(found) > most:
        rest = len(found) - most + 1
        # Translators: the last item of a list that is cut short, as in "a, b and 3 more".
        found[most - 1 :] = [ngettext("{n} more", "{n} more", rest).format(n=rest)]
    return found


def in_quotes(words: object) -> str:
    return _("“{words}”").format(words=words)


def labelled(label: object, value: object) -> str:
    return _("{label}: {value}").format(label=label, value=value)


def give(valid: object) -> str:
    # Translators: {valid} lists or describes the valid answers, and cannot be inflected. A colon may help.
    return _("give {valid}").format(valid=valid)


def suggestion(word: str, known: Iterable[str]) -> str | None:
    match = near_match(word, known)
    return _("did you mean `{word}`?").format(word=match) if match else None


def not_valid(answer: str, valid: object, hint: str | None = None) -> InputError:
    # Translators: {valid} lists or describes the valid answers, and cannot be inflected. A colon may help.
    message = _("`{answer}` is not valid: give {valid}").format(answer=shortened(answer), valid=valid)
    return InputError(f"{message} ({hint})" if hint else message)


def refused_for(name: str, error: InputError) -> InputError:
    # Translators: {name} is that of a question or a field. {problem} is a whole clause.
    return InputError(_("for `{name}`, {problem}").format(name=name, problem=error))
