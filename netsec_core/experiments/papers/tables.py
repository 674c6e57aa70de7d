"""Results as tables: the claims, their checks, and the numbers behind each chart."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...files.csv_text import as_columns
from ...models.base import Table
from .blogs import HOW_TO_GET_THE_BLOGS
from .parts import ClaimResult, FigureResult

__all__ = ["NOT_RUN", "chart_table", "checks_table", "claims_table"]

NOT_RUN = "not run"


def claims_table(figures: Iterable[FigureResult]) -> Table:
    return as_columns(_claim_row(figure.name, claim) for figure in figures for claim in figure.claims)


def _claim_row(figure: str, claim: ClaimResult) -> dict[str, Any]:
    finding, nearby = claim.finding, claim.nearby
    return {
        "claim": claim.name,
        "paper": claim.paper,
        "measured": finding.measured if finding else HOW_TO_GET_THE_BLOGS,
        "verdict": claim.verdict or NOT_RUN,
        "statement": claim.statement,
        "figure": figure,
        "checks_held": finding and finding.held,
        "checks": finding and len(finding.checks),
        "rule": finding and "; ".join(f"{check.what}: {check.rule}" for check in finding.checks),
        "remark": finding and finding.remark,
        "nearby_measured": nearby and nearby.measured,
        "nearby_verdict": nearby and nearby.verdict,
    }


def checks_table(figures: Iterable[FigureResult]) -> Table:
    """`spare` is empty for splitting."""
    rows = [
        {"claim": claim.name, "spare": claim.nearby and spare, **vars(check)}
        for figure in figures
        for claim in figure.claims
        for spare, finding in (("anywhere", claim.finding), ("nearby", claim.nearby))
        for check in (finding.checks if finding else ())
    ]
    return {
        name: [row[name] for row in rows] for name in ("claim", "spare", "what", "measured", "rule", "holds")
    }


def chart_table(figure: FigureResult) -> Table:
    """Every point and line that its charts show against labelled axes."""
    return as_columns(_chart_rows(figure))


def _chart_rows(figure: FigureResult) -> Iterator[dict[str, Any]]:
    for panel in figure.panels:
        axes = [panel.chart["layout"][name].get("title") for name in ("xaxis", "yaxis")]
        for trace in panel.chart["data"]:
            if None in axes or trace["type"] != "scatter":
                continue
            errors = trace.get("error_y", {}).get("array") or [None] * len(trace["x"])
            labels = {"x_axis": axes[0]["text"], "y_axis": axes[1]["text"]}
            for x, y, error in zip(trace["x"], trace["y"], errors, strict=True):
                yield {"chart": panel.name, "series": trace["name"], "x": x, "y": y, "y_se": error, **labels}
