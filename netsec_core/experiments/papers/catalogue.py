"""Every figure and claim, in the order of reading."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...errors import InputError
from .blogs import BLOGS
from .communities import GROUPS, MODULARITY, PREFERENCE
from .fragments import DURATION, SIZES
from .hub import HUB, LINK_ORDER
from .parts import Figure
from .single_runs import DYNAMICS, PORTRAIT
from .structure import CLUSTERING, DEGREES, DISTANCES
from .weibull_ranges import WEIBULL

__all__ = ["FIGURES", "INTRODUCTION", "PAPERS", "TITLE", "Paper", "chosen_figures"]

TITLE = "Two papers, computed afresh"
INTRODUCTION = (
    "One paper asks how groups form when people want to be different, and the other how a network falls "
    "apart between rival leaders. Every figure here is computed from their rules, and each of their claims "
    "is set beside the result. The seceder is run twice over: as its paper describes it, and with "
    "spare = nearby, where a mover’s spare links go to friends of friends instead of to anyone."
)


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    citation: str
    link: str
    figures: tuple[Figure, ...]


PAPERS = (
    Paper(
        "gh",
        "How groups form",
        "A. Grönlund and P. Holme, “The networked seceder model: Group formation in social and "
        "economic systems”",
        "https://arxiv.org/abs/cond-mat/0312010",
        (PORTRAIT, MODULARITY, PREFERENCE, GROUPS, DISTANCES, DEGREES, CLUSTERING, DYNAMICS),
    ),
    Paper(
        "kkh",
        "How they fall apart",
        "M. J. Krawczyk, K. Kułakowski and J. A. Hołyst, “Consecutive partitions of social networks between "
        "rivaling leaders”",
        "https://arxiv.org/abs/1611.05604",
        (DURATION, SIZES, WEIBULL, HUB, LINK_ORDER, BLOGS),
    ),
)

FIGURES = {figure.name: figure for paper in PAPERS for figure in paper.figures}

# The paper's three figures of sizes are one here.
_OTHER_NAMES = {f"kkh{number}": [SIZES] for number in (3, 4, 5)}


def chosen_figures(names: Iterable[str]) -> list[Figure]:
    """The figures of the named papers, figures and claims, each with only the claims asked for."""
    groups = {paper.name: list(paper.figures) for paper in PAPERS} | _OTHER_NAMES
    groups |= {name: [figure] for name, figure in FIGURES.items()}
    claims_of = {claim.name: {claim.name} for figure in FIGURES.values() for claim in figure.claims}
    claims_of |= {
        name: {claim.name for one in group for claim in one.claims} for name, group in groups.items()
    }
    wanted: set[str] = set()
    for name in list(names) or FIGURES:
        if name.lower() not in claims_of:
            guess = "".join(
                f" Did you mean {near}?" for near in difflib.get_close_matches(name, claims_of, 1)
            )
            raise InputError(
                f"There is no claim or figure called {name!r}.{guess} "
                "`netsec reproduce --list` names them all."
            )
        wanted |= claims_of[name.lower()]
    return [
        replace(figure, claims=claims)
        for figure in FIGURES.values()
        if (claims := [claim for claim in figure.claims if claim.name in wanted])
    ]
