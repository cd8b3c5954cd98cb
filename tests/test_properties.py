"""What must hold for any game of any bundled automa."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from automa.game.rules import bundled, load_rules
from automa.game.saves import save_format
from automa.game.session import Session
from dsl.model import symbols
from interpreter.options import resolve_options
from interpreter.playthrough import assumed
from interpreter.runtime.errors import InputError
from tests.support import events_of

each_ruleset = pytest.mark.parametrize("name", bundled())
rules_called = cache(load_rules)


def finished_game(name, data, watch=lambda game: None):
    rules = rules_called(name)
    random = data.draw(st.randoms(use_true_random=False))
    try:
        chosen = resolve_options(
            rules.program, {}, lambda prompt: prompt.domain.pick(lambda: random.random() % 1)
        )
    except InputError:
        chosen = resolve_options(rules.program, {})
    session = Session(rules, chosen, data.draw(st.integers(0, 2**32)))
    session.play_on(lambda game, prompt: watch(game) or assumed(prompt))
    assert session.prompt is None
    return session


def stopped_somewhere(whole, data):
    journal = whole.game.journal
    moves = data.draw(st.integers(min(1, len(journal)), len(journal)))
    return Session(whole.rules, whole.settings, whole.seed, journal[:moves])


@each_ruleset
@given(data=st.data())
@settings(max_examples=6)
def test_undo_and_the_same_answer_change_nothing(name, data):
    session = stopped_somewhere(finished_game(name, data), data)
    events, journal = events_of(session.game), session.game.journal
    undone = [session.undo() for _ in range(data.draw(st.integers(0, min(3, len(journal)))))]
    for entry in reversed(undone):
        session.move(entry)
    assert (events_of(session.game), session.game.journal) == (events, journal)


@each_ruleset
@given(data=st.data())
@settings(max_examples=4)
def test_saving_and_restoring_at_any_step_gives_the_same_ending(name, tmp_path_factory, data):
    whole = finished_game(name, data)
    part = stopped_somewhere(whole, data)
    path = tmp_path_factory.mktemp("game") / "save.json"
    path.write_bytes(part.encoded())
    restored = Session.resume(save_format.read(path))
    restored.play_on(lambda game, _: whole.game.journal[len(game.journal)])
    assert events_of(restored.game) == events_of(whole.game)


@each_ruleset
@given(data=st.data())
@settings(max_examples=6)
def test_no_card_is_doubled_or_lost(name, data):
    """At every step, each card that has left the box lies in exactly one pile."""
    program = rules_called(name).program
    piles = [store for store in program.stores.values() if isinstance(store.symbol, symbols.Pile)]

    def watch(game):
        for state in game.machine.states:
            lying = [(card, pile) for store in piles for _, pile in store.held(state) for card in pile.cards]
            assert len({card for card, _ in lying}) == len(lying)
            placed = {card: pile for card in program.cards if (pile := state[card.home].get(card))}
            own = {pile for store in piles for _, pile in store.held(state)}
            mine = {card: pile for card, pile in placed.items() if pile in own}
            assert dict(lying) == mine

    watch(finished_game(name, data, watch).game)


@given(data=st.data())
def test_the_harbour_master_keeps_all_his_orders(data):
    session = finished_game("harbour", data)
    state = events_of(session.game)[-1]["state"]
    is_easy = session.settings.exported["difficulty"] == "easy"
    assert sorted(state["deck"] + state["active"] + state["discard"]) == (
        [1, 2, 3] if is_easy else [1, 2, 3, 4]
    )
