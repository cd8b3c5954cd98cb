"""Asks for the options that were not given."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from automa.game.rules import Rules
from automa.presentation.labels import option_label
from automa.presentation.offering import default_in_words
from automa.terminal.replies import Back, ask
from automa.terminal.screen import Screen
from dsl.text.i18n import _
from interpreter.options import OptionPrompt, Settings, resolve_options
from interpreter.runtime.errors import InputError
from interpreter.runtime.values import Value
from interpreter.runtime.wording import (
    labelled,
)

_TRIALS = 200


def choose_options(screen: Screen, rules: Rules, given: Mapping[str, str]) -> Settings:
    chosen: list[Value] = []
    while True:
        try:
            return _ask_the_rest(screen, rules, given, chosen)
        except Back:
            del chosen[-1:]
        except InputError as error:
            if not chosen:
                raise
            screen.warn(str(error))
            screen.hint(_("Choose again."))
            chosen.clear()


def check_given(rules: Rules, given: Mapping[str, str]) -> None:
    """Raises if no random choice of the other options makes `given` valid, rather than ask for ever."""
    stream = Random(0).random

    def anything(prompt: OptionPrompt) -> Value:
        try:
            return prompt.default if stream() < 0.5 else prompt.domain.pick(stream)
        except InputError:  # an unbounded domain has no random pick
            return prompt.domain.read(str(int(1000 ** stream())))

    if not (given or rules.bundle.replacements):
        return
    for _trial in range(_TRIALS):
        with suppress(InputError):
            resolve_options(rules.program, given, anything)
            return
    resolve_options(rules.program, given)


def _ask_the_rest(screen: Screen, rules: Rules, given: Mapping[str, str], chosen: list[Value]) -> Settings:
    """Takes the answers in `chosen` first, and adds the new ones to it."""
    earlier = chosen[::-1]

    def choose(prompt: OptionPrompt) -> Value:
        option = prompt.option
        is_settled = option.node.among is not None and len(prompt.domain.all_answers()) == 1
        if earlier:
            return prompt.default if is_settled else earlier.pop()
        text = option_label(option, prompt.seat)
        default = default_in_words(prompt.default, option.value_type)
        if is_settled:
            screen.gap()
            screen.say(labelled(text, default))
            return prompt.default
        answer = ask(screen, text, prompt.domain, default, option.help)
        chosen.append(answer.value if answer else prompt.default)
        return chosen[-1]

    return resolve_options(rules.program, given, choose)
