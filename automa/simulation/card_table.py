"""The table of what each card does to the score, and the notes that say how to read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import floor, log10
from statistics import median

from automa.simulation.comparison import Cell, Section
from automa.simulation.figures import Figures
from dsl.text.wording import counted

_FEW_PAIRS = 30
_TITLE = "What each card does to the score"
_MEANING = (
    "Each figure is the score with the card, less the score of the same game with the card left in the box. "
    "The ± is its 95% interval. Among many cards a few will stand out by luck, so a * marks the effects that "
    "are too large for that. A card without a * may still matter."
)
_LIMITS = (
    "A figure compares a card with what the automa does in its place, which is usually to draw another. So 0 "
    "means an average card, not a useless one. The figures do not add up, and hold only for this deck, these "
    "options and the assumed answers."
)


@dataclass(frozen=True)
class CardTable:
    section: Section
    notes: list[str]
    low: float  # the ends of the plot
    high: float

    @property
    def ticks(self) -> list[float]:
        """0, and a round number on each side that has room for one."""
        width = self.high - self.low
        ends = [end for end in (self.low, self.high) if abs(end) > width / 4]
        units = [10.0 ** floor(log10(abs(end))) for end in ends]
        return sorted([0, *(int(end / unit) * unit for end, unit in zip(ends, units, strict=True))])


def card_table(reports: Sequence[Figures], names: Sequence[str]) -> CardTable | None:
    effects = [report.get("card_effects", {"cards": []}) for report in reports]
    if not any(each["cards"] for each in effects):
        return None
    margins = [card["ci95"][1] - card["mean"] for each in effects for card in each["cards"] if card["ci95"]]
    digits = 1 if margins and median(margins) >= 0.3 else 2
    rows: dict[str, list[Cell]] = {}
    for column, each in enumerate(effects):
        for card in each["cards"] if each["pairs"] else ():
            title = card["title"] + f", all {card['copies']} copies" * (card["copies"] > 1)
            rows.setdefault(title, [Cell()] * len(effects))[column] = _cell(card, digits)
    rows = dict(sorted(rows.items(), key=lambda row: _rank(row[1])))
    ends = [end for cells in rows.values() for cell in cells for end in cell.interval or ()]
    low, high = (min(0, *ends), max(0, *ends)) if any(ends) else (-1, 1)
    notes = [_MEANING, _LIMITS] * bool(ends) + list(_notes(reports, names))
    return CardTable(Section(_TITLE, rows), notes, low, high)


def _cell(card: Figures, digits: int) -> Cell:
    if card["mean"] is None:
        return Cell("needed" if card["failure"] else "in no pile")
    if card["min"] == card["max"] == 0:
        return Cell("no change seen", 0)
    mean, (low, high) = card["mean"], card["ci95"]
    text = f"{mean:+z,.{digits}f} ± {high - mean:,.{digits}f} {'*' if card['clear'] else ' '}"
    return Cell(text, mean, (low, high), card["clear"])


def _rank(cells: list[Cell]) -> tuple[bool, float]:
    means = [cell.size for cell in cells if cell.size is not None]
    return not means, -sum(means) / max(1, len(means))


def _notes(reports: Sequence[Figures], names: Sequence[str]) -> Iterator[str]:
    effects = {name: report["card_effects"] for name, report in zip(names, reports, strict=True)}
    played = [each for each in effects.values() if each["pairs"]]
    if played:
        fewest, most = (pick(each["pairs"] for each in played) for pick in (min, max))
        pairs = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
        games = 10 * reports[0]["games"]
        rough = ", so the figures are rough" * (fewest < _FEW_PAIRS)
        yield (
            f"Each card was left out of {pairs} games{rough}. "
            f"With {games:,} games, each ± would be about a third as large."
        )
    if played and any("seats" in report for report in reports):
        yield "The card is taken from every automa, and the score is that of all of them together."
    for name, each in effects.items():
        if each["cards"] and not each["pairs"]:
            who, amount = f"{name}: too" if name else "Too", counted(len(each["cards"]), "card")
            needed = each["games_needed"]
            yield f"{who} few games finished to judge {amount}. That takes at least {needed} games."
    cards = [card for each in played for card in each["cards"] if card["mean"] is None]
    if not all(card["failure"] for card in cards):
        yield "“In no pile”: no rule put that card on a pile in these games, so it could not be taken out."
    if failed := [card for card in cards if card["failure"]]:
        title, failure = failed[0]["title"], failed[0]["failure"]
        yield (
            f"“Needed”: a game failed without that card, so it has no figure. Without {title}, the game with "
            f"seed {failure['seed']} stopped with: {failure['error'].splitlines()[0]}"
        )
