"""The result of a fit, and what it means in words."""

from typing import Any, Literal

from pydantic import BaseModel, computed_field

from ..figures.measure_names import name_of
from ..files.csv_text import csv_bytes
from ..models.base import Table

__all__ = ["FITTED", "HEADINGS", "INTERVAL_RISE", "LARGE_Z", "PREDICTED", "Closest", "Fit"]

FITTED = ("modularity", "transitivity")
PREDICTED = ("assortativity", "groups", "groups_of_two_or_more", "degree_variance")
HEADINGS = ("Measure", "Role", "Network", "Model", "z", "Null model", "z")

INTERVAL_RISE = 3.841
"""In squared distance: the 95% point of chi-squared with one degree of freedom."""

_LEAST_CHANCE = 0.05
LARGE_Z = 2


class Closest(BaseModel):
    """The best that one rule for spare links can do."""

    spare: str
    p: float
    interval: tuple[float, float]  # 95%, if the model holds with this rule
    distance: float  # in standard deviations

    def __str__(self) -> str:
        low, high = self.interval
        return f"p = {self.p:g} (95% interval {low:g} to {high:g}) with spare = {self.spare}"


class Fit(BaseModel):
    """Print it for a report. Each table is a dict of columns, ready for `pandas.DataFrame`."""

    format: Literal[1] = 1
    title: str
    nodes: int
    edges: int
    seed: int
    replicates: int  # at each point of the scan
    runs: int  # at the closest point, and as many null samples
    example_seed: int  # of the first of those runs
    rules: list[Closest]  # the closer first
    chance: float  # that a run at the closest point lies as far out in Q and C as the network
    comparison: Table
    degrees: Table
    scan: Table

    @computed_field  # type: ignore[prop-decorator]
    @property
    def p(self) -> float:
        return self.rules[0].p

    @computed_field  # type: ignore[prop-decorator]
    @property
    def spare(self) -> str:
        return self.rules[0].spare

    @computed_field  # type: ignore[prop-decorator]
    @property
    def interval(self) -> tuple[float, float]:
        return self.rules[0].interval

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fits(self) -> bool:
        return self.chance >= _LEAST_CHANCE

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The comparison, a measure at a time."""
        columns = self.comparison
        return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]

    @property
    def headline(self) -> str:
        if not self.fits:
            return "No p fits this network."
        misses = (
            f", but misses {len(self._misses)} of its {len(PREDICTED)} predictions" if self._misses else ""
        )
        return f"The model fits Q and C{misses}."

    @property
    def _misses(self) -> dict[str, float]:
        scores = {row["measure"]: row["model_z"] or 0 for row in self.rows}
        return {name: scores[name] for name in PREDICTED if abs(scores[name]) > LARGE_Z}

    @property
    def _either_rule(self) -> bool:
        best, other = self.rules
        return self.fits and other.distance**2 - best.distance**2 < INTERVAL_RISE

    @property
    def verdict(self) -> list[str]:
        """Sentences that follow the headline."""
        best, other = self.rules
        share = f"About {self.chance:.0%}" if self.chance >= 0.01 else "Under 1%"
        missed = [f"{name_of(name).in_sentence} (z = {z:+.1f})" for name, z in self._misses.items()]
        return [
            f"The closest is {best}."
            if self.fits
            else f"The closest is p = {best.p:g} with spare = {best.spare}.",
            f"{share} of the model's networks there lie as far out in Q and C as this one.",
            f"The other rule cannot be told from it here: {other} does about as well."
            if self._either_rule
            else f"This network lies {best.distance:.1f} standard deviations away. "
            f"With spare = {other.spare} the least is {other.distance:.1f}, at p = {other.p:g}.",
            f"Of the predictions it misses {', '.join(missed)}."
            if missed
            else f"No prediction is off by more than {LARGE_Z} standard deviations.",
        ]

    @property
    def method(self) -> str:
        return f"Means ± standard deviations of {self.runs} networks each; z = (network - mean) / deviation."

    def cells(self) -> list[list[str]]:
        """The comparison as text, under `HEADINGS`. An ensemble shows its mean ± standard deviation."""
        lines = []
        for row in self.rows:
            places = 3 if row["measure"] in (*FITTED, "assortativity") else 1
            own = row["network"]
            shown = "undefined" if own is None else f"{own:.{0 if isinstance(own, int) else places}f}"
            line = [name_of(row["measure"]).label, row["role"], shown]
            for kind in "model", "null":
                mean, spread, z = (row[f"{kind}_{part}"] for part in ("mean", "sd", "z"))
                line.append("undefined" if mean is None else f"{mean:.{places}f} ± {spread:.{places}f}")
                line.append("" if z is None else f"{z:+.1f}")
            lines.append(line)
        return lines

    def to_json(self) -> str:
        return self.model_dump_json(indent=2)

    def files(self) -> dict[str, bytes]:
        """All of it, by file name."""
        tables = {f"{name}.csv": csv_bytes(getattr(self, name)) for name in ("comparison", "degrees", "scan")}
        return {"fit.json": f"{self.to_json()}\n".encode(), **tables}

    def __str__(self) -> str:
        lines = [HEADINGS, *self.cells()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = [
            "  ".join(
                cell.ljust(width) if place < 2 else cell.rjust(width)
                for place, (cell, width) in enumerate(zip(line, widths, strict=True))
            ).rstrip()
            for line in lines
        ]
        return "\n".join([self.headline, *self.verdict, "", *table, "", self.method])

    __repr__ = __str__
