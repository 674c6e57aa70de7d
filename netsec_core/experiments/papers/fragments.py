"""Krawczyk, Kułakowski and Hołyst's figures 2 to 5: how long splitting lasts, and what it leaves."""

import numpy as np

from ...figures.style import axis
from ...graph.arrays import Floats
from .estimates import Estimate, mean, percentile, span
from .lab import Lab
from .parts import Claim, Figure, Panel
from .plots import CUTS, chart, histogram, line, log_axis, points
from .series import ATTACH, splitting_cases
from .verdicts import Finding, above, matches

__all__ = ["DURATION", "SIZES", "case_name"]

# The very longest of a sample rests on one network, and grows with the sample.
_UPPER_LIMIT = 95


def case_name(attach: int, cut: str) -> str:
    return f"attach {attach}, {cut}"


def _draw_duration(lab: Lab) -> list[Panel]:
    outlines = {
        case: histogram(CUTS[case[1]], runs["rounds"], 5) for case, runs in lab[splitting_cases].items()
    }
    longest, highest = (max(max(outline[name]) for outline in outlines.values()) for name in "xy")
    axes = axis("Rounds", range=[0, longest]), axis("Share of networks", range=[0, 1.1 * highest])
    return [
        Panel(
            f"kkh2-attach{attach}",
            f"At N = 1,000 and attach = {attach}, in bins of five rounds.",
            chart([outlines[attach, cut] for cut in CUTS], *axes, f"attach = {attach}"),
        )
        for attach in ATTACH
    ]


def _oldest_quicker(lab: Lab) -> Finding:
    cases = lab[splitting_cases]
    saved = {
        attach: mean(cases[attach, "newest"]["rounds"] - cases[attach, "oldest"]["rounds"])
        for attach in ATTACH
    }
    return Finding(
        f"by {span(saved.values())} rounds",
        [above(f"Rounds saved on the same network, attach {attach}", saved[attach]) for attach in ATTACH],
    )


def _denser_sooner(lab: Lab) -> Finding:
    limit = {case: percentile(runs["rounds"], _UPPER_LIMIT) for case, runs in lab[splitting_cases].items()}
    means = lab.means(splitting_cases, "rounds")

    def listed(values: dict[tuple[int, str], Estimate]) -> str:
        return "; ".join(f"{cut} {', '.join(str(values[attach, cut]) for attach in ATTACH)}" for cut in CUTS)

    return Finding(
        f"upper limits for attach 1, 2, 3: {listed(limit)}",
        [
            above(
                f"{_UPPER_LIMIT}th percentile of the rounds, {cut}: attach 1 less attach 3",
                limit[1, cut] - limit[3, cut],
            )
            for cut in CUTS
        ],
        f"The upper limit is taken as the {_UPPER_LIMIT}th percentile. The means are: {listed(means)}.",
    )


DURATION = Figure(
    "kkh2",
    "Figure 2",
    "How long does it take to fall apart?",
    "In each round, every fragment that still has a rival splits in two. The paper’s variant A cuts the "
    "oldest link on the path between the leaders, and variant B the newest. Here both are run on the same "
    "Barabási–Albert networks, in which each newcomer attaches one, two or three links.",
    "splitting",
    {"nodes": 1000, "attach": 2, "cut": "oldest"},
    (splitting_cases,),
    _draw_duration,
    (
        Claim("oldest-quicker", "Cutting the oldest links is quicker.", "usually shorter", _oldest_quicker),
        Claim("denser-sooner", "Denser networks stop sooner.", "in the upper limit", _denser_sooner),
    ),
)


def _binned(sizes: Floats, networks: int) -> dict[float, Estimate]:
    """Fragments of each size a network. Bins widen with size, and their errors are those of counting."""
    edges = np.unique(np.ceil(1.15 ** np.arange(60)))
    counts, scale = np.histogram(sizes, edges)[0], np.diff(edges) * networks
    centres = np.sqrt(edges[:-1] * (edges[1:] - 1))
    return {
        float(centres[place]): Estimate(counts[place] / scale[place], np.sqrt(counts[place]) / scale[place])
        for place in np.flatnonzero(counts >= 3)
    }


def _draw_sizes(lab: Lab) -> list[Panel]:
    panels = []
    for attach in ATTACH:
        traces = []
        for cut, look in CUTS.items():
            runs = lab[splitting_cases][attach, cut]
            hubs = runs["hub_fragment"]
            others = _binned(np.concatenate(runs.other_fragments), len(hubs))
            hub = _binned(hubs, len(hubs))
            hump = line(
                look.named(f"Hub’s, {cut}"),
                list(hub),
                [count.value for count in hub.values()],
                dash=look.dash,
            )
            traces += [points(look, others, size=6), hump]
        counts = log_axis("Fragments per network", digits=(), range=[-4.2, 2.2])
        panels.append(
            Panel(
                f"kkh{attach + 2}",
                f"At N = 1,000 and attach = {attach}. Lines show the hub’s fragment, and points all others.",
                chart(
                    traces,
                    log_axis("Fragment size, s", (1, 3), range=[0.2, 2.7]),
                    counts,
                    f"attach = {attach}",
                ),
            )
        )
    return panels


def _hub_largest(lab: Lab) -> Finding:
    shares = {
        case: mean(runs["hub_fragment"] == runs["largest_fragment"])
        for case, runs in lab[splitting_cases].items()
    }
    return Finding(
        f"in a share of {span(shares.values())} of the networks",
        [matches(f"Share of networks, {case_name(*case)}", share, 1) for case, share in shares.items()],
    )


SIZES = Figure(
    "kkh3-5",
    "Figures 3 to 5",
    "What is left?",
    "A leader never loses a direct neighbour, so the best linked node of all, the hub, ends with a large "
    "following. The rest of the network crumbles. The paper therefore reads the distribution of sizes as "
    "two parts: a long slope of small fragments, and a hump that holds one fragment from each network.",
    "splitting",
    {"nodes": 1000, "attach": 3, "cut": "newest"},
    (splitting_cases,),
    _draw_sizes,
    (Claim("hub-largest", "The hub’s fragment is the largest.", "in every network", _hub_largest),),
)
