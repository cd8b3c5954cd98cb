"""The report as one self-contained page."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from automa.simulation import comparison
from automa.simulation.card_table import card_table
from automa.simulation.figures import CAVEAT, Figures
from dsl.text.wording import printable


def html(whole: Figures, reports: Sequence[Figures], names: Sequence[str]) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    page = templates.get_template("report.html").render(
        whole=whole,
        names=names,
        cards=card_table(reports, names),
        sections=comparison.sections(reports),
        histograms=comparison.histograms(reports, names, 36),
        never=comparison.never(reports),
        assumed=comparison.assumed(reports),
        caveat=CAVEAT,
    )
    return printable(page)
