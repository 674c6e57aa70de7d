"""The report: one HTML file that holds its charts and the library that draws them."""

from collections.abc import Sequence
from importlib.resources import files

import jinja2
from plotly.offline import get_plotlyjs

from ... import __version__
from .blogs import HOW_TO_GET_THE_BLOGS
from .catalogue import INTRODUCTION, PAPERS, TITLE
from .estimates import unbroken
from .lab import Effort
from .parts import FigureResult, tally
from .plots import PLOT_CONFIG
from .verdicts import METHOD, SIGNS

__all__ = ["essay_style", "report_html"]


def essay_style() -> str:
    """The style sheet that the report and the dashboard's page share."""
    return (files(__package__) / "essay.css").read_text("utf-8")


def report_html(results: Sequence[FigureResult], effort: Effort, seed: int) -> str:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["unbroken"] = unbroken
    return environment.from_string((files(__package__) / "report.html").read_text("utf-8")).render(
        papers=PAPERS,
        results={result.name: result for result in results},
        tally=tally(results),
        charts={panel.name: panel.chart for result in results for panel in result.panels},
        effort=effort,
        seed=seed,
        version=__version__,
        title=TITLE,
        introduction=INTRODUCTION,
        method=METHOD,
        signs=SIGNS,
        how_to_get_the_blogs=HOW_TO_GET_THE_BLOGS,
        plot_config=PLOT_CONFIG,
        style=essay_style(),
        plotly=get_plotlyjs(),
    )
