"""Plays each seed with all the cards, and then again without each one of them."""

from collections.abc import Sequence
from dataclasses import replace

from automa.simulation.simulator import Simulator
from automa.simulation.tally import CardName, Spread, Tally
from dsl.diagnostics import AutomaError
from interpreter.options import new_machine
from interpreter.runtime.left_out import LeftOut
from interpreter.runtime.machine import total_score


def play_pairs(simulator: Simulator, cards: Sequence[CardName], seeds: range) -> Tally:
    """A seed whose whole game fails is left out, as it is from the other figures."""
    program, settings = (
        simulator.program,
        replace(simulator.settings, checks_claims=False),
    )  # they count every card

    def score(seed: int, left_out: LeftOut | None = None) -> int:
        m = new_machine(program, settings, seed, left_out)
        program.play(m)
        return sum(map(total_score, m.states))

    tally, whole = Tally(), {}
    for seed in seeds:
        try:
            whole[seed] = score(seed)
        except AutomaError:
            tally.failed += 1
    tally.score = Spread.of(whole.values())
    for name in cards:
        copies, differences = simulator.cards[name].copies, []
        for seed, points in whole.items():
            left_out = LeftOut(copies)
            try:
                differences.append(points - score(seed, left_out))
            except AutomaError as error:
                tally.failures_without[name] = seed, str(error)
                break
            if left_out.was_missed:
                tally.missed.add(name)
        tally.differences[name] = Spread.of(differences)
    return tally
