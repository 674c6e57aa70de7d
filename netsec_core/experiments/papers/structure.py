"""Grönlund and Holme's figures 5 to 7: distances, degrees, clustering and assortativity."""

import numpy as np
from scipy.special import pdtr, pdtrc

from ...figures.style import axis
from ...graph.arrays import Floats
from .communities import SIZE_AXIS, beside_null
from .estimates import Estimate, fit_exponential, fit_logarithm, fit_power, mean, span
from .lab import Lab
from .parts import Claim, Figure, Panel
from .plots import NEARBY, NULL, OTHER, SECEDER, chart, fitted, line, log_axis, paper_level, points
from .series import DEGREE_NODES, by_size, degrees_by_p
from .verdicts import Finding, above, below, levels_off, matches

__all__ = ["CLUSTERING", "DEGREES", "DISTANCES"]

_GAP, _NULL_GAP = Estimate(0.60, 0.01), Estimate(0.204, 0.008)
_DISTANCES = {"l_intra": "within a community", "l_inter": "between communities"}
_MEAN_DEGREE = 6

# The paper calls r "markedly positive", and prints one value of it, 0.0456. This is half of that.
_MARKED = 0.023


def _gaps(lab: Lab, prefix: str = "") -> dict[int, Estimate]:
    return lab.means(by_size, f"{prefix}l_difference")


def _draw_distances(lab: Lab) -> list[Panel]:
    panels, sizes = [], list(lab[by_size])
    for letter, (measure, where) in zip("ab", _DISTANCES.items(), strict=True):
        traces = [
            *beside_null(lab, by_size, measure, joined=False),
            fitted(SECEDER, fit_logarithm(lab.means(by_size, measure)), sizes),
            fitted(NULL, fit_logarithm(lab.means(by_size, f"null_{measure}")), sizes),
        ]
        caption = f"Mean distance {where}, at M = 3N and p = 0.1, with straight lines in ln N."
        panels.append(Panel(f"gh5{letter}", caption, chart(traces, SIZE_AXIS, axis(f"Distance {where}"))))
    traces = [
        points(SECEDER, _gaps(lab), joined=True),
        points(NULL, _gaps(lab, "null_"), joined=True),
        points(NEARBY, _gaps(lab.nearby), joined=True),
        paper_level(_GAP.value, sizes, "Paper’s limits"),
        paper_level(_NULL_GAP.value, sizes) | {"showlegend": False},
    ]
    gap = chart(traces, SIZE_AXIS, axis("Difference of the distances", rangemode="tozero"))
    return [*panels, Panel("gh5c", "The second less the first.", gap)]


def _logarithmic(lab: Lab) -> Finding:
    checks, slopes = [], []
    for measure, where in _DISTANCES.items():
        means = lab.means(by_size, measure)
        curve, values = fit_logarithm(means), np.array([point.value for point in means.values()])
        miss = Estimate(float(np.abs(curve(list(means)) - values).max() / np.ptp(values)))
        checks.append(below(f"Distance {where}: worst miss of the line, as a share of the rise", miss, 0.05))
        slopes.append(curve.leading)
    checks.append(matches("Slope within over slope between", slopes[0] / slopes[1], 1))
    return Finding("slopes {} within and {} between".format(*slopes), checks)


def _gap(lab: Lab) -> Finding:
    checks, last = [], []
    for name, prefix, limit in ("Seceder", "", _GAP), ("Null model", "null_", _NULL_GAP):
        gaps = _gaps(lab, prefix)
        checks += [
            levels_off(f"{name}: gap", gaps),
            matches(f"{name}: limit of an exponential fit", fit_exponential(gaps).leading, limit),
        ]
        last.append(gaps[max(gaps)])
    return Finding(f"{last[0]}; null {last[1]}, at N = {max(lab[by_size]):,}", checks)


def _largest_component(lab: Lab) -> Finding:
    shares = [mean(100 * runs["largest_component_share"]) for runs in lab[by_size].values()]
    lowest = min(shares, key=lambda share: share.value)
    # What rounds to 99 or more.
    return Finding(f"{span(shares)} per cent", [above("Lowest mean percentage at any N", lowest, 98.5)])


DISTANCES = Figure(
    "gh5",
    "Figure 5",
    "How far apart are the groups?",
    "Two members of one community should be fewer links apart than two strangers. Both distances are "
    "taken in the largest component. The question is whether that advantage survives as the network "
    "grows, or is a trait of small worlds only.",
    "seceder",
    {"nodes": 600, "edges": 1800, "p": 0.1},
    (by_size,),
    _draw_distances,
    (
        Claim(
            "distances-logarithmic",
            "Distances within and between groups grow alike, as ln N.",
            "with the same slope",
            _logarithmic,
        ),
        Claim(
            "distance-gap",
            "The gap between the two distances tends to a limit.",
            f"{_GAP}; null {_NULL_GAP}",
            _gap,
        ),
        Claim(
            "largest-component", "The largest component holds nearly all.", "99 per cent", _largest_component
        ),
    ),
)


def _degree_shares(lab: Lab, p: float) -> Floats:
    """(runs, degrees)"""
    degrees = np.array(lab[degrees_by_p][p].degrees)
    return np.array([np.bincount(run, minlength=degrees.max() + 1) for run in degrees]) / DEGREE_NODES


def _draw_degrees(lab: Lab) -> list[Panel]:
    traces, widest = [], 0
    for look, source, p in (
        (SECEDER.named("p = 0.1"), lab, 0.1),
        (OTHER.named("p = 0.8"), lab, 0.8),
        (NEARBY.named("p = 0.1, spare = nearby"), lab.nearby, 0.1),
    ):
        shares = _degree_shares(source, p)
        # A degree that a handful of nodes have says nothing, and its error bar would fill the chart.
        common = np.flatnonzero(shares.sum(axis=0) * DEGREE_NODES > 4.5).tolist()
        traces.append(points(look, {degree: mean(shares[:, degree]) for degree in common}))
        widest = max(widest, *common)
    degrees, rarest = np.arange(widest + 1), 3 / (len(shares) * DEGREE_NODES)
    law = np.diff(pdtr(degrees, _MEAN_DEGREE), prepend=0)
    traces.append(line(NULL.named("Poisson"), degrees[law > rarest], law[law > rarest]))
    caption = f"At N = {DEGREE_NODES:,} and M = 3N. The random network at the start follows the Poisson law."
    share = log_axis("Share of nodes, P(k)", digits=())
    return [Panel("gh6", caption, chart(traces, axis("Degree, k"), share))]


def _degree_tail(lab: Lab) -> Finding:
    variance = lab.means(degrees_by_p, "degree_variance")
    shares, tail = _degree_shares(lab, 0.1), 2 * _MEAN_DEGREE
    excess = mean(shares[:, tail:].sum(axis=1) / pdtrc(tail - 1, _MEAN_DEGREE))
    return Finding(
        f"variance {variance[0.1]}",
        [
            above("Variance of the degrees", variance[0.1], _MEAN_DEGREE),
            above(f"Nodes of degree {tail} or more, over the Poisson law’s", excess, 1),
            above("Variance at p = 0.1 less that at 0.8", variance[0.1] - variance[0.8]),
        ],
    )


DEGREES = Figure(
    "gh6",
    "Figure 6",
    "Who has how many friends?",
    "A mover keeps its number of links, but the role model and its neighbours gain one each. That is a "
    "mild form of the rich getting richer. On this scale an exponential tail is a straight line, and the "
    "Poisson law bends away below it.",
    "seceder",
    {"nodes": DEGREE_NODES, "edges": 3 * DEGREE_NODES, "p": 0.1},
    (degrees_by_p,),
    _draw_degrees,
    (
        Claim(
            "degree-tail",
            "Degrees have a wider tail than the Poisson law, and less so as p grows.",
            f"wider than a variance of {_MEAN_DEGREE}",
            _degree_tail,
        ),
    ),
)


def _draw_clustering(lab: Lab) -> list[Panel]:
    return [
        Panel(name, caption, chart(beside_null(lab, by_size, measure), SIZE_AXIS, axis(title)))
        for name, measure, title, caption in (
            ("gh7a", "transitivity", "Clustering, C", "Clustering, at M = 3N and p = 0.1."),
            ("gh7b", "assortativity", "Assortativity, r", "Assortativity, in the same runs."),
        )
    ]


def _clustering(lab: Lab) -> Finding:
    sized = lab.means(by_size, "transitivity")
    exponent = fit_power(lab.means(by_size, "null_transitivity")).leading
    return Finding(
        f"C = {sized[max(sized)]}; the null’s goes as N to the power {exponent}",
        [levels_off("C", sized), matches("Exponent of the null model’s C", exponent, -1)],
    )


def _assortativity(lab: Lab) -> Finding:
    sized = lab.means(by_size, "assortativity")
    largest = max(sized)
    return Finding(
        f"r = {sized[largest]} at N = {largest:,}",
        [above(f"r at N = {largest:,}", sized[largest], _MARKED)],
        "“Markedly” is taken as half the only r that the paper prints. "
        f"Over all N, r is {span(sized.values())}.",
    )


def _null_assortativity(lab: Lab) -> Finding:
    sized = lab.means(by_size, "null_assortativity")
    first, last = sized[min(sized)], sized[max(sized)]
    left = Estimate(abs(last.value), last.error) / Estimate(abs(first.value), first.error)
    return Finding(
        f"from {first} to {last}",
        [below("Null r at the smallest N", first), below("Share of it left at the largest N", left, 0.5)],
    )


CLUSTERING = Figure(
    "gh7",
    "Figure 7",
    "Does it look like a social network?",
    "Real social networks have two signatures. Friends of a friend tend to be friends, which clustering, "
    "C, measures. And the popular befriend the popular, which makes the assortativity, r, positive. "
    "Large random networks have neither.",
    "seceder",
    {"nodes": 600, "edges": 1800, "p": 0.1},
    (by_size,),
    _draw_clustering,
    (
        Claim(
            "clustering",
            "C levels off, and the null model’s vanishes.",
            "a constant; null as 1/N",
            _clustering,
        ),
        Claim("assortativity", "The well linked link to each other.", "r markedly positive", _assortativity),
        Claim("null-assortativity", "The null model’s r rises to 0.", "from below", _null_assortativity),
    ),
)
