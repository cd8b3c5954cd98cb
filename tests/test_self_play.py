"""Seeded games of Fractal's self play, held to their invariants by a board that is kept from the events."""

import csv
from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

import pytest

from automa.game.rules import load_rules
from interpreter.options import new_machine, resolve_options
from interpreter.playthrough import Entry, Playthrough
from interpreter.program import Program
from interpreter.runtime.machine import total_score
from tests.support import ROOT, automa, events_of

FACTIONS = ["saura", "borroka", "delverar", "exodian", "goria", "txingur", "vax_117"]
DIFFICULTIES = ["normal", "hard", "impossible"]
PAIRS = list(combinations(FACTIONS, 2))
COLONIES = ["imperial", "productive", "scientific", "military"]
SUPPLY = {"infantry": 8, "mech": 4, "lightship": 6, "warship": 3}
CAPACITY = {"lightship": 1, "warship": 2}
SPEED = [1, 2, 2, 3]  # by the step on the scientific track

with (ROOT / "rulesets/fractal/board/stand_ins/map.csv").open(encoding="utf-8") as file:
    BORDERS = {row["id"]: row["borders"].split(", ") for row in csv.DictReader(file)}


@cache
def program():
    return load_rules("fractal").program


def options_for(seed):
    """Any 21 seeds in a row have every pair; 378 have each pair both ways round, at all difficulties."""
    lap, pair = divmod(seed, len(PAIRS))
    first, second = PAIRS[pair][:: -1 if lap % 2 else 1]
    levels = divmod((lap // 2 + pair) % 9, 3)
    options = {"mode": "self_play", "faction.1": first, "faction.2": second}
    return options | {f"difficulty.{seat}": DIFFICULTIES[level] for seat, level in enumerate(levels, 1)}


@lru_cache(maxsize=1)
def play(seed):
    return events_of(Playthrough(program(), resolve_options(program(), options_for(seed)), seed).run())


class Referee:
    """Reads a game's events, and raises AssertionError at the first that breaks an invariant."""

    def __init__(self, options):
        self.colour = {seat: options[f"colour.{seat}"] for seat in (1, 2)}
        self.faction = {seat: options[f"faction.{seat}"] for seat in (1, 2)}
        self.values = {}  # by seat, name and key
        self.units = Counter()  # by sector, colour and unit
        self.open = []  # the actions under way, each with what it has done to the units
        self.arrived = Counter()  # ships that have moved in this Advance
        self.losses = Counter()
        self.captures = Counter()
        self.banished = Counter()
        self.seen = Counter()

    def value(self, seat, name, key=None, default=0):
        return self.values.get((seat, name, key), default)

    def inside(self, *names):
        return any(action["name"] in names for action, _ in self.open)

    def read(self, event):
        kind = event["event"]
        assert kind not in ("ask", "wait"), "the game stopped for a player"
        if kind == "try":
            self.begin(event)
        elif kind == "change":
            self.change(event)
        elif kind == "result":
            self.finish(*self.open.pop(), event["done"])
        elif kind in ("phase", "end"):
            self.check_supply()
            self.check_colonies()
        if kind == "end":
            self.check_final_units(event["state"]["units"])

    def begin(self, action):
        if action["name"] == "give_orders":
            self.arrived.clear()
        elif action["name"] == "fly":
            self.check_order(action["seat"], action["args"][0])
        elif action["name"] == "move_track" and self.open[-1][0]["name"] in (
            "banish_colony",
            "move_colony_to_mat",
        ):
            self.banished[action["seat"], action["args"][0]] += 1
        self.open.append((action, Counter()))

    def change(self, event):
        name, key = event["name"], event.get("key")
        key = tuple(key) if isinstance(key, list) else key
        if name == "units":
            action, changes = self.open[-1]
            assert action["name"] in ("muster", "take_off", "fly"), "a unit was made or lost"
            changes[key] += event["to"] - self.units[key]
            self.units[key] = event["to"]
        elif name == "captured":
            self.captures[key] += max(0, event["to"] - self.value(None, name, key))
        self.values[event["seat"], name, key] = event["to"]

    def finish(self, action, changes, done):
        name, seat = action["name"], action["seat"]
        self.seen[name] += done
        if name == "muster":
            recruits = self.value(seat, "recruits", default=[]) if done else []
            added = Counter((action["args"][0], self.colour[seat], unit) for unit in recruits)
            assert changes == added, "other units were added than the recruits"
            self.check_supply()
        elif name == "take_off":
            assert changes == Counter({tuple(action["args"]): -done}), "a loss is one unit"
            self.losses[tuple(action["args"][1:])] += done
        elif name == "fly":
            self.check_flight(self.colour[seat], action["args"][0], changes)

    def check_order(self, seat, order):
        ship, origin, target = order["unit"], order["from"], order["to"]
        colour, enemy = self.colour[seat], self.colour[3 - seat]
        assert target in self.within(origin, self.speed(seat)), "a move beyond range or through a storm"
        assert self.units[origin, colour, ship] > 0, "no such ship"
        slips_away = self.faction[seat] == "borroka" and ship == "lightship" and self.civil(seat) >= 9
        if not slips_away and not self.inside("fall_back"):
            assert not any(self.units[origin, enemy, each] for each in CAPACITY), "a pinned ship moved"
        if self.inside("give_orders"):
            assert self.units[origin, colour, ship] > self.arrived[origin, ship], "a ship moved twice"
            self.arrived[target, ship] += 1

    def civil(self, seat):
        return self.value(seat, "technology", "civil")

    def speed(self, seat):
        if self.inside("fall_back"):
            return 1
        faction, civil = self.faction[seat], self.civil(seat)
        faster = faction in ("goria", "saura") and civil >= 3
        single = faction == "saura" and civil >= 9 and self.inside("move", "raid_nearest_colony")
        return SPEED[self.value(seat, "scientific_track")] + faster + single

    def within(self, origin, steps):
        storms = [set(storm.values()) for storm in self.value(None, "storms", default=[])]
        found = {origin}
        for _ in range(steps):
            found |= {other for one in found for other in BORDERS[one] if {one, other} not in storms}
        return found - {origin}

    def check_flight(self, colour, order, changes):
        ship, origin, target = order["unit"], order["from"], order["to"]
        aboard = {unit: changes[target, colour, unit] for unit in ("infantry", "mech")}
        assert min(aboard.values()) >= 0 and sum(aboard.values()) <= CAPACITY[ship], "an overloaded ship"
        expected = Counter()
        for unit, amount in (aboard | {ship: 1}).items():
            expected[origin, colour, unit], expected[target, colour, unit] = -amount, amount
        assert changes == expected, "a unit was made or lost on the way"

    def check_supply(self):
        for colour in self.colour.values():
            for unit, pieces in SUPPLY.items():
                on_map = sum(self.units[sector, colour, unit] for sector in BORDERS)
                assert on_map + self.value(None, "captured", (colour, unit)) <= pieces, "more than the supply"
        assert self.captures <= self.losses, "a captive that never left the map"

    def check_colonies(self):
        for seat, colour in self.colour.items():
            owned = [sector for sector in BORDERS if self.value(None, "owner", sector) == colour]
            on_map = Counter(self.value(None, "colony_in", sector) for sector in owned)
            assert set(on_map) <= set(COLONIES), "a colony of no type"
            for colony in COLONIES:
                uncovered = self.value(seat, f"{colony}_track") - self.banished[seat, colony]
                assert on_map[colony] == self.value(seat, "colonies", colony) == uncovered, (
                    "colonies and tracks differ"
                )

    def check_final_units(self, final):
        for sector, empires in final.items():
            for colour, units in empires.items():
                for unit, amount in units.items():
                    assert self.units[sector, colour, unit] == amount, "a unit changed without an event"


def check(events):
    """How often each action happened in the game."""
    referee = Referee(events[0]["options"])
    for event in events:
        try:
            referee.read(event)
        except AssertionError as error:
            raise AssertionError(f"seed {events[0]['seed']}: {error}, at {event}") from None
    assert events[-1]["event"] == "end"
    return referee.seen


def test_every_faction_and_difficulty_keeps_the_invariants():
    seeds = [5, 6, 15, 20]  # benchmarks/self_play_invariants.py plays all the other pairs too
    assert {value for seed in seeds for value in options_for(seed).values()} > {*FACTIONS, *DIFFICULTIES}
    seen = sum((check(play(seed)) for seed in seeds), Counter())
    assert all(
        seen[action] for action in ("fly", "muster", "lose_unit", "battle_in", "fall_back", "take_colony")
    )


def _first(events, **fields):
    return next(event for event in events if fields.items() <= event.items())


def _storm_in_the_way(events):
    order = _first(events, event="try", name="fly")["args"][0]
    storms = [{"sector": order["from"], "facing": other} for other in BORDERS[order["from"]]]
    for event in events:
        if (event["event"], event.get("name")) == ("change", "storms"):
            event["to"] = storms


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (_storm_in_the_way, "through a storm"),
        (lambda events: _first(events, event="change", name="recruits").update(to=[]), "than the recruits"),
        (lambda events: _first(events, event="change", name="colonies").update(to=3), "tracks differ"),
        (lambda events: _first(events, event="tell").update(event="wait"), "stopped for a player"),
    ],
)
def test_the_referee_notices_a_foul(tamper, complaint):
    events = [dict(event) for event in play(20)]
    tamper(events)
    with pytest.raises(AssertionError, match=complaint):
        check(events)


def test_a_game_without_events_ends_like_an_ordinary_one():
    settings = resolve_options(
        program(), {"mode": "self_play", "faction.2": "goria", "difficulty.2": "impossible"}
    )
    fast = Program(program().ruleset, events=False)

    def ending(program, seed):
        machine = new_machine(program, settings, seed)
        program.play(machine)
        return [(program.exported_state(state), total_score(state)) for state in machine.states]

    for seed in range(2):
        assert ending(fast, seed) == ending(program(), seed)


def test_run_plays_it_to_the_end_with_no_input():
    result = automa("run", "fractal", "--option", "mode=self_play", "--seed", 1)
    assert result.status == 0 and "Final score of" in result.out and "\n... " not in result.out


def test_a_person_watches_the_same_game_turn_by_turn():
    settings = resolve_options(program(), options_for(20), lambda prompt: prompt.default)
    watched = events_of(Playthrough(program(), settings, 20).run(lambda *_: Entry("wait")))
    names = {1: "Txingur", 2: "VAX-117"}
    turns = [
        event["seat"] for event in watched if (event["event"], event.get("name")) == ("try", "take_turn")
    ]
    stops = [event["text"] for event in watched if event["event"] == "wait" and "turn of" in event["text"]]
    assert len(turns) > 20 and stops == [f"That was the turn of {names[seat]}." for seat in turns]
    assert watched[-1] == play(20)[-1]
