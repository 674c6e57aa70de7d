"""Charts as files. plotly.js draws them: in the visitor's browser, or through kaleido in Chrome."""

import importlib.util
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError, ParameterError
from ..figures.chart import Chart
from ..figures.style import MUTED
from .options import ExportOptions

__all__ = ["NoChartDrawer", "chart_named", "chart_sheet", "draw_charts", "require_kaleido"]

_DRAWN_AREA = 560 * 350  # in pixels; a larger file is this magnified, so that its text stays legible


class NoChartDrawer(InputError):
    """kaleido or Chrome is missing."""


def chart_named(charts: list[Chart], name: str) -> Chart:
    for chart in charts:
        if chart.name == name:
            return chart
    raise ParameterError({"chart": f"Choose one of: {', '.join(chart.name for chart in charts)}."})


def chart_sheet(chart: Chart, options: ExportOptions) -> dict[str, Any]:
    """The `figure`, set for print on white, and the `size` with which plotly.js is to draw it."""
    layout = {**chart.figure["layout"], "paper_bgcolor": "white", "plot_bgcolor": "white"}
    for name in "xaxis", "yaxis":
        layout[name] = {**layout[name], "showline": True, "ticks": "outside"}
        layout[name] |= {"linecolor": MUTED, "tickcolor": MUTED}
    width, height = options.size()
    scale = max(1, round(2 * (width * height / _DRAWN_AREA) ** 0.5) / 2)
    return {
        "figure": {"data": chart.figure["data"], "layout": layout},
        "size": {"width": width / scale, "height": height / scale, "scale": scale},
    }


def require_kaleido() -> None:
    if importlib.util.find_spec("kaleido") is None:
        raise NoChartDrawer(
            "Drawing a chart outside the page needs Chrome or Chromium, and one more package: "
            "pip install kaleido. The dashboard's Export needs neither, nor does a chart's CSV."
        )


def draw_charts(sheets: Mapping[Path, dict[str, Any]]) -> None:
    """Each as SVG, PDF or PNG, by its path's ending."""
    require_kaleido()
    import kaleido.errors

    orders = [
        {"fig": sheet["figure"], "path": path, "opts": {"format": path.suffix[1:].lower(), **sheet["size"]}}
        for path, sheet in sheets.items()
    ]
    try:
        # MathJax would be fetched from the internet.
        kaleido.write_fig_from_object_sync(orders, kopts={"mathjax": False}, cancel_on_error=True)
    except kaleido.errors.ChromeNotFoundError:
        raise NoChartDrawer(
            "Drawing a chart outside the page needs Chrome or Chromium, and none was found. Install one, "
            "or run kaleido_get_chrome. The dashboard's Export needs none, nor does a chart's CSV."
        ) from None
    except (kaleido.errors.BrowserFailedError, kaleido.errors.BrowserClosedError, TimeoutError) as error:
        raise NoChartDrawer(f"Chrome could not draw the chart ({type(error).__name__}).") from None
