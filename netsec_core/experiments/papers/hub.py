"""The hub's fragment: how it grows with the network, and what it owes to the order of links."""

import numpy as np
from numpy.typing import ArrayLike

from ...figures.style import PALETTE, axis
from ...graph.arrays import Floats
from .estimates import Estimate, fit_power, mean, span
from .lab import Lab
from .parts import Claim, Figure, Panel
from .plots import CUTS, NULL, Look, chart, fitted, histogram, line, log_axis, paper_points, points
from .series import hub_by_size, link_orders
from .verdicts import Finding, matches

__all__ = ["HUB", "LINK_ORDER", "mean_field"]

_PAPER_SIZES = {500: 110, 1000: 160, 2000: 220}
_ORDERS = {
    "drawn": Look("As drawn", PALETTE[0], "circle"),
    "ascending": Look("Oldest target first", PALETTE[1], "diamond-open"),
    "descending": Look("Newest target first", PALETTE[4], "triangle-up"),
}


def mean_field(nodes: ArrayLike) -> Floats:
    """The hub, its neighbours, and those of theirs that are leaves (the paper's eq. 6).

    >>> round(float(mean_field(1000)), 1)
    87.2
    """
    size = np.asarray(nodes, np.float64)
    return np.asarray(1 + np.sqrt(size) + np.sqrt(size) / 4 * np.log(size))


def _hub_sizes(lab: Lab, attach: int, cut: str) -> dict[int, Estimate]:
    means = lab.means(hub_by_size, "hub_fragment")
    return {nodes: size for (nodes, *case), size in means.items() if case == [attach, cut]}


def _exponent(sizes: dict[int, Estimate]) -> Estimate:
    """Over the sizes that the paper tried."""
    return fit_power({nodes: sizes[nodes] for nodes in _PAPER_SIZES}).leading


def _draw_hub(lab: Lab) -> list[Panel]:
    panels = []
    for attach in 1, 2:
        traces = []
        for cut, look in CUTS.items():
            sizes = _hub_sizes(lab, attach, cut)
            traces += [points(look, sizes), fitted(look, fit_power(sizes), list(sizes))]
        nodes = np.geomspace(min(sizes), max(sizes), 40)
        root = _hub_sizes(lab, attach, "oldest")[1000].value * np.sqrt(nodes / 1000)
        traces.append(line(NULL.named("√N"), nodes, root, dash="dot", width=1.5))
        if attach == 1:
            traces += [line(NULL.named("Mean field"), nodes, mean_field(nodes)), paper_points(_PAPER_SIZES)]
        size_axis = log_axis("Size of the hub’s fragment", (1, 2, 3, 5), range=[1.5, 2.87])
        caption = f"With power laws, at attach = {attach}. The grey dotted line has the slope of √N."
        panels.append(
            Panel(
                f"hub-attach{attach}",
                caption,
                chart(traces, log_axis("Nodes, N", tickvals=list(sizes)), size_axis, f"attach = {attach}"),
            )
        )
    return panels


def _size(lab: Lab) -> Finding:
    sizes = _hub_sizes(lab, 1, "oldest")
    return Finding(
        ", ".join(str(sizes[nodes]) for nodes in _PAPER_SIZES),
        [matches(f"Mean at N = {nodes:,}", sizes[nodes], size) for nodes, size in _PAPER_SIZES.items()],
    )


def _square_root(lab: Lab) -> Finding:
    exponents = {(attach, cut): _exponent(_hub_sizes(lab, attach, cut)) for attach in (1, 2) for cut in CUTS}
    return Finding(
        "; ".join(f"attach {attach}: {span(exponents[attach, cut] for cut in CUTS)}" for attach in (1, 2)),
        [
            matches(f"Exponent from N = 500 to 2,000, attach {attach}, {cut}", exponent, 0.5)
            for (attach, cut), exponent in exponents.items()
        ],
    )


def _mean_field(lab: Lab) -> Finding:
    sizes = _hub_sizes(lab, 1, "oldest")
    theory = {nodes: Estimate(float(mean_field(nodes))) for nodes in _PAPER_SIZES}
    share, slope = theory[1000] / sizes[1000], round(_exponent(theory).value, 3)
    return Finding(
        f"{theory[1000].value:.1f} against {sizes[1000]}",
        [
            matches("Mean field over simulation at N = 1,000", share, round(87.2 / 150, 3)),
            matches("Exponent of the simulation, against the formula’s", _exponent(sizes), slope),
        ],
        f"Its logarithm makes the formula itself grow as N to the power {slope} over these sizes, not as √N.",
    )


HUB = Figure(
    "hub",
    "The mean field",
    "How much does the strongest leader keep?",
    "In a tree the hub keeps its neighbours, and those of their neighbours that lead nowhere else. "
    "Counting them in the mean gives 1 + √N + (√N/4) ln N nodes. Whatever the exact law, any growth "
    "slower than N means that the larger the realm, the smaller the share its ruler holds on to.",
    "splitting",
    {"nodes": 2000, "attach": 1, "cut": "oldest"},
    (hub_by_size,),
    _draw_hub,
    (
        Claim("hub-size", "The hub’s fragment at N = 500, 1,000 and 2,000.", "about 110, 160, 220", _size),
        Claim(
            "hub-square-root",
            "The hub’s fragment grows as √N, at attach 1 and 2.",
            "exponent 0.5",
            _square_root,
        ),
        Claim(
            "mean-field",
            "The mean field gives about half its size, and grows alike.",
            "87.2 against about 150",
            _mean_field,
        ),
    ),
)


def _by_order(lab: Lab, order: str) -> Floats:
    return lab[link_orders][1000][f"hub_fragment_{order}"]


def _draw_link_order(lab: Lab) -> list[Panel]:
    traces = [histogram(look, _by_order(lab, order), 20) for order, look in _ORDERS.items()]
    plot = chart(traces, axis("Size of the hub’s fragment"), axis("Share of networks", rangemode="tozero"))
    return [
        Panel("link-order", "The same networks of N = 1,000 and attach = 3, cutting the newest link.", plot)
    ]


def _link_order(lab: Lab) -> Finding:
    means = {order: mean(_by_order(lab, order)) for order in _ORDERS}
    return Finding(
        "hub’s fragment "
        + ", ".join(f"{means[order]} {look.name.lower()}" for order, look in _ORDERS.items()),
        [
            matches(
                f"Hub’s fragment with the {_ORDERS[order].name.lower()}, over that as drawn",
                means[order] / means["drawn"],
                1,
            )
            for order in ("ascending", "descending")
        ],
    )


LINK_ORDER = Figure(
    "link-order",
    "A control",
    "Does the order of a newcomer’s links matter?",
    "A newcomer makes all its links at once, so which of them counts as the older is a matter of "
    "bookkeeping. The paper sets the question aside. Here they are aged as they were drawn, as everywhere "
    "else in netsec, and then sorted by the age of the node that they lead to.",
    "splitting",
    {"nodes": 1000, "attach": 3, "cut": "newest"},
    (link_orders,),
    _draw_link_order,
    (Claim("link-order", "The order of one node’s links does not matter.", "“not relevant”", _link_order),),
)
