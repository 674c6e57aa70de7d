"""The look that all charts and pictures share."""

from typing import Any

__all__ = ["ACCENT", "FONT", "LONER", "MUTED", "PALETTE", "axis", "base_layout", "colour_of"]

PALETTE = (
    "#3B8BD0",
    "#E69F00",
    "#009E73",
    "#CC6677",
    "#7B5BC7",
    "#88CCEE",
    "#D55E00",
    "#999933",
    "#AA4499",
    "#55C9B5",
    "#DDCC77",
    "#8C5A44",
)
"""Groups' colours: Okabe and Ito's and Paul Tol's colour-blind-safe hues, with the darkest lightened
so that all show on both a light and a dark ground. The first are the easiest to tell apart."""

LONER = "#A3A9B3"
"""A node that is a group by itself."""

ACCENT = "#2F7BC4"
MUTED = "#8A919C"
FONT = "system-ui, -apple-system, 'Segoe UI', 'Noto Sans', Helvetica, Arial, sans-serif"

_INK = "#3C424B"
_GRID = "#E6E8EC"


def colour_of(number: int) -> str:
    return LONER if number < 0 else PALETTE[number % len(PALETTE)]


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 6},
        "gridcolor": _GRID,
        "zerolinecolor": _GRID,
        "linecolor": _GRID,
        "automargin": True,
        **settings,
    }


def base_layout(**settings: Any) -> dict[str, Any]:
    """A Plotly layout for a white page. The dashboard's style sheet adapts it to the dark theme."""
    return {
        "font": {"family": FONT, "size": 12, "color": _INK},
        "paper_bgcolor": "rgba(255,255,255,0)",
        "plot_bgcolor": "rgba(255,255,255,0)",
        "colorway": list(PALETTE),
        "margin": {"l": 56, "r": 16, "t": 16, "b": 44},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        **settings,
    }
