"""From numbers to verdicts. A claim is a few checks, and all claims share these few kinds of check."""

import math
from dataclasses import dataclass
from typing import Literal

from .estimates import Estimate, written

__all__ = [
    "METHOD",
    "SIGNS",
    "Check",
    "Finding",
    "Verdict",
    "above",
    "below",
    "between",
    "levels_off",
    "matches",
    "within_sampling",
]

Verdict = Literal["agrees", "partly", "differs"]
SIGNS = {"agrees": "✓", "partly": "≈", "differs": "✕"}

# The papers give most values as "about", and one gives the same size as both 150 and 160.
_TOLERANCE = 0.05
_ERRORS = 2

METHOD = (
    "Each claim is put to one or more checks. It agrees if all of them hold, differs if none does, and "
    f"otherwise agrees partly. A value matches the paper’s if it is within {_TOLERANCE:.0%} of it, plus "
    f"{_ERRORS} standard errors (ours, combined with the paper’s where it gives one). A value is above or "
    f"below a bound only if it clears it by {_ERRORS} standard errors. Every ± and error bar is one "
    "standard error over independent runs, unless it says otherwise."
)


@dataclass(frozen=True)
class Check:
    what: str
    measured: str
    rule: str
    holds: bool


@dataclass(frozen=True)
class Finding:
    """What we measured for a claim. The remark has no say in the verdict."""

    measured: str
    checks: list[Check]
    remark: str = ""

    @property
    def held(self) -> int:
        return sum(check.holds for check in self.checks)

    @property
    def verdict(self) -> Verdict:
        return "differs" if not self.held else "agrees" if self.held == len(self.checks) else "partly"

    @property
    def tally(self) -> str:
        if len(self.checks) == 1:
            return f"its one check {'holds' if self.held else 'fails'}"
        return f"{self.held} of {len(self.checks)} checks {'holds' if self.held == 1 else 'hold'}"


def _check(what: str, ours: Estimate, rule: str, holds: bool) -> Check:
    """An undefined value, or one that could be anything, confirms nothing."""
    return Check(what, str(ours), rule, bool(holds) and math.isfinite(ours.value + ours.error))


def matches(what: str, ours: Estimate, paper: Estimate | float) -> Check:
    """
    >>> matches("Q", Estimate(0.6, 0.005), 0.64).rule
    'matches 0.64, within 0.042'
    """
    paper = paper if isinstance(paper, Estimate) else Estimate(paper)
    gap = ours - paper
    allowed = _TOLERANCE * abs(paper.value) + _ERRORS * gap.error
    rule = f"matches {paper}, within {written(allowed, '.2g' if allowed < 10 else ',.0f')}"
    return _check(what, ours, rule, abs(gap.value) <= allowed)


def above(what: str, ours: Estimate, bound: float = 0) -> Check:
    return _check(what, ours, f"above {written(bound)}", ours.value - _ERRORS * ours.error > bound)


def below(what: str, ours: Estimate, bound: float = 0) -> Check:
    return _check(what, ours, f"below {written(bound)}", ours.value + _ERRORS * ours.error < bound)


def between(what: str, ours: Estimate, low: float, high: float) -> Check:
    """Like a match, with a range for the value."""
    nearest = min(max(ours.value, low), high)
    allowed = _TOLERANCE * abs(nearest) + _ERRORS * ours.error
    rule = f"{written(low)} to {written(high)}, or matches an end"
    return _check(what, ours, rule, abs(ours.value - nearest) <= allowed)


def within_sampling(what: str, difference: Estimate) -> Check:
    """No difference that the runs can tell from chance."""
    rule = f"0, within {_ERRORS} standard errors"
    return _check(what, difference, rule, abs(difference.value) <= _ERRORS * difference.error)


def levels_off(what: str, by_size: dict[int, Estimate]) -> Check:
    """Doubling N, from half the largest size, leaves the value as it was."""
    largest = max(by_size)
    ratio = by_size[largest] / by_size[largest // 2]
    return matches(f"{what} at N = {largest:,} over that at {largest // 2:,}", ratio, 1)
