"""A chart: one Plotly figure for page and file alike, with the numbers behind it."""

import html
from dataclasses import dataclass
from typing import Any

from ..models.base import Table

__all__ = ["Chart", "plain_text"]


@dataclass(frozen=True, eq=False)
class Chart:
    name: str  # for files and addresses
    title: str
    explanation: str
    figure: dict[str, Any]  # `data` and `layout`, in plain lists and with labelled axes
    table: Table
    symbol: str = ""


def plain_text(text: object) -> str:
    """Users' text for a figure, where Plotly would otherwise read markup and formulas in it."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")
