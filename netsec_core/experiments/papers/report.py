"""The report: one HTML file that holds its charts and the library that draws them."""

from collections.abc import Sequence
from importlib.resources import files

import jinja2
from plotly.offline import get_plotlyjs

from ... import __version__
from .blogs import HOW_TO_GET_THE_BLOGS
from .catalogue import INTRODUCTION, PAPERS
from .estimates import unbroken
from .lab import Lab
from .parts import FigureResult, tally
from .plots import PLOT_CONFIG
from .verdicts import METHOD, SIGNS

__all__ = ["report_html"]


def report_html(results: Sequence[FigureResult], lab: Lab) -> str:
    folder = files(__package__)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["unbroken"] = unbroken
    return environment.from_string((folder / "report.html").read_text("utf-8")).render(
        papers=PAPERS,
        results={result.name: result for result in results},
        tally=tally(results),
        charts={panel.name: panel.chart for result in results for panel in result.panels},
        lab=lab,
        version=__version__,
        introduction=INTRODUCTION,
        method=METHOD,
        signs=SIGNS,
        how_to_get_the_blogs=HOW_TO_GET_THE_BLOGS,
        plot_config=PLOT_CONFIG,
        style=(folder / "report.css").read_text("utf-8"),
        plotly=get_plotlyjs(),
    )
