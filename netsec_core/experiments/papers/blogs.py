"""Krawczyk, Kułakowski and Hołyst's figure 7: the political blogs of 2004."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ...errors import InputError
from ...figures.chart import plain_text
from ...figures.style import MUTED, PALETTE, axis
from ...graph.arrays import Integers
from ...graph.network import Network
from ...measures.partitions import two_values
from ...models.splitting import Splitting
from .estimates import Estimate
from .lab import Lab
from .parts import Claim, Figure, Panel
from .plots import PAPER, Look, Trace, chart, log_axis
from .verdicts import Check, Finding, above, matches

__all__ = ["BLOGS", "HOW_TO_GET_THE_BLOGS", "check_blogs"]

HOW_TO_GET_THE_BLOGS = "Needs the blogs: run `netsec fetch polblogs`, or name your copy with --blogs."

_BLOG_COUNT = 1490
_PARTY = "value"

# (liberal, conservative) in the largest and the second largest fragment
_PAPER = {"weakest": ((684, 236), (6, 118)), "strongest": ((564, 150), (22, 280))}


def check_blogs(network: Network) -> None:
    """Verdicts on any other network would mean nothing."""
    if network.nodes != _BLOG_COUNT or two_values(network.attributes.get(_PARTY, ())) is None:
        raise InputError(
            f"This is not Adamic and Glance’s network, which has {_BLOG_COUNT:,} blogs, each with its party "
            f"as the attribute “{_PARTY}”. Name polblogs.gml, or run `netsec fetch polblogs`."
        )


@dataclass(frozen=True, eq=False)
class _Outcome:
    leaders: list[str]  # of the fragments, largest first
    parties: Integers  # (fragments, 2) liberal and conservative blogs
    unlinked: Integers  # (2,) the same for the blogs with no links
    first_rivals: dict[str, str]  # the party of the first leader and its rival, by name


@lru_cache(maxsize=2)
def _split(blogs: Network | None, cut: str) -> _Outcome:
    assert blogs is not None
    values = blogs.attributes[_PARTY]
    liberal = (two_values(values) or (0,))[0]
    party = np.array([value != liberal for value in values], np.int64)
    model = Splitting(network=blogs, cut=cut, seed=0)
    model.advance(model.last_step)
    leaders, fragment, sizes = np.unique(model.leaders, return_inverse=True, return_counts=True)
    by_size = np.argsort(-sizes, kind="stable")
    first = model.splits.leader[0], model.splits.rival[0]
    return _Outcome(
        [str(name) for name in blogs.names_of(leaders[by_size])],
        np.bincount(2 * fragment + party, minlength=2 * len(sizes)).reshape(-1, 2)[by_size],
        np.bincount(party[blogs.degrees == 0], minlength=2),
        {str(blogs.names[node]): ("liberal", "conservative")[party[node]] for node in first},
    )


def _scatter(look: Look, parties: Integers, size: int) -> Trace:
    """Fragments that fall on one spot share a marker, whose area grows with their number."""
    spots, counts = np.unique(parties, axis=0, return_counts=True)
    return {
        "type": "scatter",
        "name": look.name,
        "mode": "markers",
        "x": spots.sum(axis=1).tolist(),
        "y": (math.pi * spots[:, 0] / spots.sum(axis=1)).tolist(),
        "text": [
            f"{count} × ({liberal} liberal, {conservative} conservative)"
            for (liberal, conservative), count in zip(spots, counts, strict=True)
        ],
        "hoverinfo": "text",
        "marker": {
            "color": look.colour,
            "symbol": look.symbol,
            "size": (size * counts**0.3).tolist(),
            "opacity": 0.85,
            "line": {"width": 0},
        },
    }


def _names(outcome: _Outcome) -> list[dict[str, Any]]:
    """Of the leaders of the two largest fragments."""
    return [
        {"text": plain_text(name), "x": math.log10(blogs.sum()), "y": math.pi * float(blogs[0] / blogs.sum())}
        | {"ax": -30, "ay": 45 if blogs[0] > blogs[1] else -55, "standoff": 7, "font": {"size": 12}}
        | {"arrowcolor": MUTED, "arrowwidth": 1, "arrowhead": 0}
        for name, blogs in zip(outcome.leaders[:2], outcome.parties, strict=False)
    ]


def _draw(lab: Lab) -> list[Panel]:
    panels = []
    theta = axis(
        "Polarisation, Θ", tickvals=[0, math.pi / 2, math.pi], ticktext=["0", "π/2", "π"], range=[-0.3, 3.45]
    )
    for cut, printed in _PAPER.items():
        outcome = _split(lab.blogs, cut)
        parties = outcome.parties[outcome.parties.sum(axis=1) > 1]
        lead = np.sign(parties[:, 0] - parties[:, 1])
        traces = [
            _scatter(Look("Liberal", PALETTE[0], "circle"), parties[lead > 0], 9),
            _scatter(Look("Even", PALETTE[7], "diamond"), parties[lead == 0], 9),
            _scatter(Look("Conservative", PALETTE[3], "square"), parties[lead < 0], 9),
            _scatter(PAPER._replace(name="The paper", symbol="star-open"), np.array(printed), 20),
        ]
        traces[-1]["marker"]["line"]["width"] = 1.5
        caption = (
            f"Cutting the {cut} link. Fragments of two or more, by majority; a larger marker is several."
        )
        panels.append(
            Panel(
                f"kkh7-{cut}",
                caption,
                chart(traces, log_axis("Fragment size, s", (1, 3)), theta, annotations=_names(outcome)),
            )
        )
    return panels


def _first_leaders(lab: Lab) -> Finding:
    pairs = {cut: _split(lab.blogs, cut).first_rivals for cut in _PAPER}
    named = {
        cut: " and ".join(f"{name} ({party})" for name, party in pair.items()) for cut, pair in pairs.items()
    }
    return Finding(
        "; ".join(dict.fromkeys(named.values())),
        [
            Check(f"First leader and rival, {cut}", named[cut], "two parties", len(set(pair.values())) == 2)
            for cut, pair in pairs.items()
        ],
    )


def _one_party(lab: Lab) -> Finding:
    checks, summary = [], []
    for cut in _PAPER:
        parties = _split(lab.blogs, cut).parties
        pure = parties[parties.sum(axis=1) > 1].min(axis=1) == 0
        checks.append(
            above(f"Share of those with two or more blogs, {cut}", Estimate(float(pure.mean())), 0.5)
        )
        summary.append(f"{pure.sum()} of {len(pure)} ({cut})")
    return Finding("; ".join(summary), checks)


def _pair(counts: Integers | tuple[int, int]) -> str:
    return f"({counts[0]}, {counts[1]})"


def _same_parties(what: str, ours: Integers, paper: tuple[int, int]) -> Check:
    holds = all(
        matches(what, Estimate(count), printed).holds for count, printed in zip(ours, paper, strict=True)
    )
    return Check(what, _pair(ours), f"both counts match {_pair(paper)}", holds)


def _largest(lab: Lab) -> Finding:
    outcomes = {cut: _split(lab.blogs, cut) for cut in _PAPER}
    alone = [
        _same_parties(f"As it is, {cut}", one.parties[0], _PAPER[cut][0]) for cut, one in outcomes.items()
    ]
    padded = [
        _same_parties(f"With the unlinked blogs, {cut}", one.parties[0] + one.unlinked, _PAPER[cut][0])
        for cut, one in outcomes.items()
    ]
    unlinked = outcomes["weakest"].unlinked
    linked_liberals = outcomes["weakest"].parties[:, 0].sum() - unlinked[0]
    return Finding(
        "{} and {}; with the unlinked blogs, {} and {}".format(*(check.measured for check in alone + padded)),
        alone + padded,
        f"Only {linked_liberals} liberal blogs have any link, so the paper’s count must include the "
        f"{unlinked.sum()} blogs that have none, {_pair(unlinked)}. netsec keeps each of those apart.",
    )


def _second_largest(lab: Lab) -> Finding:
    checks = [
        _same_parties(f"Led by {one.leaders[1]}, {cut}", one.parties[1], _PAPER[cut][1])
        for cut in _PAPER
        for one in [_split(lab.blogs, cut)]
    ]
    return Finding(" and ".join(check.measured for check in checks), checks)


def _printed(rank: int) -> str:
    return " and ".join(_pair(pairs[rank]) for pairs in _PAPER.values())


BLOGS: Figure = Figure(
    "kkh7",
    "Figure 7",
    "Can links alone find the parties?",
    "Before the American election of 2004, Adamic and Glance mapped the links between 1,490 political "
    "blogs, and recorded each as liberal or conservative. The rule never sees those labels. A mutual link "
    "weighs 2 and a one-way link 1, and Θ runs from 0 for a wholly conservative fragment to π for a wholly "
    "liberal one.",
    "splitting",
    {"cut": "weakest", "network": "polblogs", "colour": f"by:{_PARTY}"},
    (),
    _draw,
    (
        Claim(
            "blog-leaders",
            "The first two leaders are of opposite parties.",
            "in both variants",
            _first_leaders,
        ),
        Claim("blog-parties", "Most fragments hold one party only.", "the majority", _one_party),
        Claim(
            "blog-largest", "The largest fragment’s liberal and conservative blogs.", _printed(0), _largest
        ),
        Claim(
            "blog-second",
            "The second largest fragment’s liberal and conservative blogs.",
            _printed(1),
            _second_largest,
        ),
    ),
    needs_blogs=True,
)
