"""What each card does to the score: the mean difference between a game and the same game without the card.

Comparing the games in which a card came up with the others would cost no play. But it credits every card with
the points of long games, and says nothing of a card that always comes up.
"""

from collections.abc import Generator, Iterator
from fractions import Fraction
from math import ceil, log, sqrt

from automa.simulation.batches import Job, Pool, play_all
from automa.simulation.figures import Figures, spread, student
from automa.simulation.simulator import Plan, Simulator, Simulators
from automa.simulation.tally import CardName, Spread, Tally
from interpreter.runtime.probes import Probe

# Extra games for each game of the run. More would make the report twice as slow as the scores alone.
EXTRA_SHARE = Fraction(3, 8)
_FEWEST_PAIRS = 8


def card_effects(
    simulators: Simulators, plan: Plan, run: Tally, pool: Pool | None, reports: int
) -> Generator[int, None, Figures]:
    """Of the cards that came up in the `run`. Its figures will be read beside those of other `reports`.

    Yields how many games each batch had.
    """
    cards = _cards_in_play(simulators[plan], run)
    games_a_pair = (len(cards) + 1) / EXTRA_SHARE
    pairs = run.games // games_a_pair
    tally = Tally()
    if cards and pairs >= _FEWEST_PAIRS:
        for batch in _play(simulators, Job(plan, tuple(cards)), pairs, pool):
            tally.add(batch)
            yield batch.games * (len(cards) + 1)
    entries = []
    for name, probe in cards.items():
        seed, error = tally.failures_without.get(name, (None, None))
        entry: Figures = {
            "name": probe.owner,
            "label": probe.label,
            "at": probe.span.at,
            "copies": len(simulators[plan].cards[name].copies),
            "mean": None,
            "min": None,
            "max": None,
            "ci95": None,
            "clear": False,
            "failure": error and {"seed": seed, "error": error},
        }
        if name in tally.missed and not error and tally.score.count >= _FEWEST_PAIRS:
            entry |= effect(tally.differences[name], run.score, len(cards) * reports)
        entries.append(entry)
    return {
        "pairs": tally.score.count * (tally.score.count >= _FEWEST_PAIRS),
        "games_needed": ceil(games_a_pair * _FEWEST_PAIRS),
        "cards": entries,
    }


def effect(differences: Spread, scores: Spread, comparisons: int) -> Figures:
    """It is `clear` if it is apart from 0 even by Bonferroni's rule, which allows for all the comparisons.

    A few pairs often miss the rare game that a card changes a lot, and Student's interval alone is then too
    narrow. So the variance counts one more difference, as large as the standard deviation of the `scores`.
    """
    found, whole, count = spread(differences), spread(scores), differences.count
    mean, error = found["mean"], sqrt((found["stdev"] ** 2 + whole["stdev"] ** 2 / (count - 1)) / count)

    def margin(risk: float) -> float:
        if found["stdev"]:
            return student(count - 1, risk) * error
        # All were alike. Another outcome may still have this chance, and move the score by its whole range.
        return -log(risk) / count * float(whole["max"] - whole["min"])

    return {
        **{key: found[key] for key in ("mean", "min", "max")},
        "ci95": [mean - margin(0.05), mean + margin(0.05)],
        "clear": abs(mean) > margin(0.05 / comparisons),
    }


def _cards_in_play(simulator: Simulator, run: Tally) -> dict[CardName, Probe]:
    probes, found = simulator.program.probes, {}
    for name, card in simulator.cards.items():
        site = card.cards, card.id
        if site in probes.index and any(run.counts[probes.index[each]] for each in (site, (*site, "action"))):
            found[name] = probes.all[probes.index[site]]
    return found


def _play(simulators: Simulators, job: Job, pairs: int, pool: Pool | None) -> Iterator[Tally]:
    seeds = range(job.plan.first_seed, job.plan.first_seed + pairs)
    # A game may run without end for want of a card, and take seconds to stop. Once is enough.
    yield (first := job.play(simulators, seeds[:1]))
    others = tuple(card for card in job.left_out or () if card not in first.failures_without)
    yield from play_all(simulators, Job(job.plan, others), seeds[1:], pool)
