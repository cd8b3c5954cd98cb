"""What a counting program has reached so far, and what it has not."""

from dataclasses import dataclass, field
from typing import get_args

from interpreter.runtime.probes import Kind, Probe, Probes

EVERYTHING: tuple[Kind, ...] = get_args(Kind)

_HEADINGS: dict[Kind, str] = {
    "action": "Actions",
    "branch": "Branches",
    "fallback": "Fallbacks",
    "leaf": "Tree leaves",
    "hook": "Hooks",
    "trigger": "Triggers",
    "card": "Cards",
    "row": "Track rows",
}


@dataclass
class Group:
    heading: str
    reached: int = 0
    missed: list[Probe] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.reached + len(self.missed)


def coverage_of(probes: Probes) -> list[Group]:
    """A group for each kind of part that the ruleset has."""
    counted = list(zip(probes.all, probes.counts, strict=True))
    acted = {(probe.owner, probe.label) for probe, count in counted if count and probe.kind == "card action"}
    groups = {kind: Group(heading) for kind, heading in _HEADINGS.items()}
    for probe, count in counted:
        if group := groups.get(probe.kind):
            if count or (probe.kind == "card" and (probe.owner, probe.label) in acted):
                group.reached += 1
            else:
                group.missed.append(probe)
    return [group for group in groups.values() if group.total]


def percentage(groups: list[Group]) -> float:
    """Rounded down to a tenth, so that 100 means everything."""
    total = sum(group.total for group in groups)
    return 1000 * sum(group.reached for group in groups) // total / 10 if total else 100.0


def described(probe: Probe) -> str:
    """On one line."""
    owner = "" if probe.kind == "trigger" else f"{probe.owner}: "
    return owner + " ".join(probe.label.split())
