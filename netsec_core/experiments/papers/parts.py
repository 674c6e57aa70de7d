"""What a figure is before it is computed, and after."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .lab import Lab, Series
from .plots import Plot
from .verdicts import SIGNS, Finding, Verdict

__all__ = ["Claim", "ClaimResult", "Figure", "FigureResult", "Panel", "tally"]


@dataclass(frozen=True)
class Panel:
    name: str  # of its files
    caption: str
    chart: Plot
    wide: bool = False


@dataclass(frozen=True)
class Claim:
    name: str
    statement: str
    paper: str  # what the paper gives
    judge: Callable[[Lab], Finding]


@dataclass(frozen=True)
class Figure:
    name: str
    label: str  # where it stands in its paper
    title: str
    text: str  # says what to look for, and nothing of the outcome
    model: str
    example: Mapping[str, Any]  # the parameters of one run to watch
    series: Sequence[Series]
    draw: Callable[[Lab], list[Panel]]
    claims: Sequence[Claim]
    needs_blogs: bool = False

    def is_ready(self, lab: Lab) -> bool:
        return lab.has_run(self.series) and (lab.blogs is not None or not self.needs_blogs)

    def result(self, lab: Lab) -> FigureResult:
        """Without the blogs, their figure has no charts and no findings."""
        possible = self.is_ready(lab)
        claims = [
            ClaimResult(
                claim.name,
                claim.statement,
                claim.paper,
                claim.judge(lab) if possible else None,
                claim.judge(lab.nearby) if self.model == "seceder" else None,
            )
            for claim in self.claims
        ]
        return FigureResult(self.name, self.draw(lab) if possible else [], claims)


@dataclass(frozen=True)
class ClaimResult:
    name: str
    statement: str
    paper: str
    finding: Finding | None  # None without the blogs
    nearby: Finding | None = None  # the same checks of the seceder with `spare=nearby`

    @property
    def verdict(self) -> Verdict | None:
        return None if self.finding is None else self.finding.verdict


@dataclass(frozen=True)
class FigureResult:
    name: str
    panels: list[Panel]
    claims: list[ClaimResult]


def tally(results: Iterable[FigureResult]) -> dict[str | None, int]:
    """How many claims got each verdict that any got. None counts those that could not be run."""
    verdicts = [claim.verdict for result in results for claim in result.claims]
    return {verdict: verdicts.count(verdict) for verdict in (*SIGNS, None) if verdict in verdicts}
