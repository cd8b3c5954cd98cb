"""A whole simulation: one run of games, or one for each value of an option."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from automa.presentation.labels import in_words, option_type
from automa.simulation.batches import play_all
from automa.simulation.card_effects import EXTRA_SHARE, card_effects
from automa.simulation.figures import Figures, figures, spread
from automa.simulation.simulator import Plan, play_batch, rules_of, simulator_for
from automa.simulation.tally import Spread
from automa.simulation.titles import Titles
from dsl.model import symbols, types
from dsl.text.wording import did_you_mean, listed
from interpreter.program import Program
from interpreter.runtime import domains
from interpreter.runtime.chance import LARGEST_SEED
from interpreter.runtime.errors import InputError
from interpreter.runtime.values import shown

_MOST_VALUES = 20
_QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Study:
    whole: Figures
    reports: list[Figures]
    names: list[str]  # of the option's values, or one empty name
    program: Program

    def labelled(self) -> "Study":
        """For people to read."""
        titles, vary = Titles(self.program), self.whole.get("vary")
        whole, names = titles.labelled(self.whole), self.names
        if vary:
            type = option_type(self.program.ruleset, vary)
            labels = {name: in_words(name, type) for name in (*names, *whole["refused"])}
            if len(set(labels.values())) == len(labels):
                names = [labels[name] for name in names]
                whole["refused"] = {labels[name]: reason for name, reason in whole["refused"].items()}
        return Study(whole, list(map(titles.labelled, self.reports)), names, self.program)


def study(plan: Plan, games: int, jobs: int, vary: str | None) -> Study:
    seed = plan.first_seed
    if seed + games - 1 > LARGEST_SEED:
        raise InputError(f"the last game's seed would be above {LARGEST_SEED}: give a smaller --seed")
    plans, refused = _variants(plan, vary) if vary else ({"": plan}, {})
    reports: list[Figures] = []
    pooled = Spread()
    program = simulator_for(next(iter(plans.values()))).program
    has_cards = "card" in program.probes.kinds
    for each in plans.values():
        for form in {each, replace(each, score_only=each.score_only or has_cards)}:
            play_batch(form, range(seed, seed + 1))  # compiles the rules, which is no part of the time
    with _progress(int(games * (1 + has_cards * EXTRA_SHARE)) * len(plans)) as advance:
        for each in plans.values():
            started = time.perf_counter()
            tally = play_all(partial(play_batch, each), range(seed, seed + games), jobs, advance)
            effects = (
                {}
                if each.score_only
                else {"card_effects": card_effects(each, tally, jobs, advance, len(plans))}
            )
            reports.append(figures(each, tally, time.perf_counter() - started) | {"seed": seed} | effects)
            if unplayed := games - reports[-1]["games"]:
                reports[-1]["unplayed"] = unplayed
            pooled.add(tally.score)
    if not vary:
        return Study(reports[0], reports, [""], program)
    alike = {k: v for k, v in reports[0]["options"].items() if all(r["options"].get(k) == v for r in reports)}
    whole = {
        "title": reports[0]["title"],
        "options": alike,
        "seed": seed,
        **{key: sum(report[key] for report in reports) for key in ("games", "failed", "seconds")},
        "score": spread(pooled),
        "stand_ins": list(dict.fromkeys(name for report in reports for name in report["stand_ins"])),
        "failures": [failure for report in reports for failure in report["failures"]],
        "vary": vary,
        "variants": [{"value": name} | report for name, report in zip(plans, reports, strict=True)],
        "refused": refused,
    }
    if unplayed := games * len(plans) - whole["games"]:
        whole["unplayed"] = unplayed
    return Study(whole, reports, list(plans), program)


def _variants(plan: Plan, key: str) -> tuple[dict[str, Plan], dict[str, str]]:
    """A plan for each value that the rules allow, and why they refuse the others."""
    if key in dict(plan.options):
        raise InputError(f"`{key}` cannot be both set by --option and varied")
    plans, refused = {}, {}
    for value in _values(plan, key):
        variant = replace(plan, options=(*plan.options, (key, value)))
        try:
            simulator_for(variant)
            plans[value] = variant
        except InputError as error:
            refused[value] = str(error)
    if not plans:
        raise InputError(next(iter(refused.values())))
    return plans, refused


def _values(plan: Plan, key: str) -> list[str]:
    rules = rules_of(plan.origin)
    options = {option.name: option for option in rules.ruleset.all(symbols.Option)}
    option = options.get(key.partition(".")[0])
    if option is None:
        hint = did_you_mean(key, options) or (
            f"give {listed(options)}" if options else "this ruleset has none"
        )
        raise InputError(f"there is no option `{key}` to vary: {hint}")
    domain = domains.of_type(option.value_type, rules.program.cards)
    values: list[object] = []
    if isinstance(domain, domains.Choices):
        values = [choice.value for choice in domain.choices]
    elif isinstance(domain, domains.Numbers) and domain.within:
        values = list(domain.within[: _MOST_VALUES + 1])
    if not 0 < len(values) <= _MOST_VALUES:
        raise InputError(
            f"--vary takes an option with at most {_MOST_VALUES} values, but `{key}` is {domain}"
        )
    return [shown(value, types.TEXT) for value in values]


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    """On standard error, once a run has proved long: one line that is rewritten, or in a log a few lines."""
    started = last = time.perf_counter()
    done, in_place = 0, sys.stderr.isatty()

    def advance(games: int) -> None:
        nonlocal done, last
        done += games
        now = time.perf_counter()
        if now - last > (_QUIET_SECONDS if in_place else 5 * _QUIET_SECONDS) and done:
            last, left = now, (now - started) * (total - done) / done
            line = f"{done / total:.0%} of the games played, about {left:.0f} s to go"
            print(f"\r{line}\x1b[K" if in_place else f"{line}\n", end="", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        if in_place and last > started:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
