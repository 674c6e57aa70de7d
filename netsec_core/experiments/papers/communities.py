"""Grönlund and Holme's figures 3 and 4: modularity, and the number of groups."""

from collections.abc import Callable
from itertools import pairwise

from ...figures.style import axis
from .estimates import Curve, Estimate, Points, fit_exponential, fit_offset_power, fit_peak, fit_power, mean
from .lab import Lab, Series
from .parts import Claim, Figure, Panel
from .plots import NEARBY, NULL, SECEDER, Trace, chart, fitted, log_axis, paper_level, points
from .series import by_candidates, by_links, by_p, by_size
from .verdicts import Check, Finding, above, levels_off, matches, within_sampling

__all__ = ["GROUPS", "MODULARITY", "PREFERENCE", "SIZE_AXIS", "beside_null"]

SIZE_AXIS = log_axis("Nodes, N")

_Q_AXIS = axis("Modularity, Q")
_LIMIT = 0.64
_NULL_PEAK = 1500
_EXPONENT, _NULL_EXPONENT = Estimate(0.400, 0.006), Estimate(0.193, 0.006)
_GROUPS = "groups_of_two_or_more"


def beside_null(lab: Lab, series: Series, measure: str, *, joined: bool = True) -> list[Trace]:
    """A measure in the seceder, in its null model, and with spare links kept nearby."""
    return [
        points(SECEDER, lab.means(series, measure), joined=joined),
        points(NULL, lab.means(series, f"null_{measure}"), joined=joined),
        points(NEARBY, lab.nearby.means(series, measure), joined=joined),
    ]


def _draw_modularity(lab: Lab) -> list[Panel]:
    sized = lab.means(by_size, "modularity")
    sizes = list(sized)
    approach = [
        *beside_null(lab, by_size, "modularity", joined=False),
        fitted(SECEDER, fit_exponential(sized), sizes),
        paper_level(_LIMIT, sizes),
    ]
    return [
        Panel(
            "gh3a",
            "Against size, at M = 3N and p = 0.1. The curve is an exponential approach to a limit.",
            chart(approach, SIZE_AXIS, _Q_AXIS),
        ),
        Panel(
            "gh3b",
            "Against the number of links, at N = 600 and p = 0.1.",
            chart(beside_null(lab, by_links, "modularity"), log_axis("Links, M"), _Q_AXIS),
        ),
        Panel(
            "gh3c",
            "Against the share of stray links, at N = 200 and M = 600.",
            chart(beside_null(lab, by_p, "modularity"), axis("Stray links, p"), _Q_AXIS),
        ),
    ]


def _limit(lab: Lab) -> Finding:
    sized = lab.means(by_size, "modularity")
    limit = fit_exponential(sized).leading
    largest = max(sized)
    passed = above("", sized[largest] - limit).holds
    return Finding(
        f"{limit} by the fit; {sized[largest]} at N = {largest:,}",
        [levels_off("Q", sized), matches("Limit of the exponential fit", limit, _LIMIT)],
        "Q has already passed the fitted limit, so it nears its own more slowly than an exponential."
        * passed,
    )


def _null_peak(lab: Lab) -> Finding:
    sized = lab.means(by_size, "null_modularity")
    peak, _, bend = fit_peak(sized).parameters
    # The paper reads the place off a logarithmic axis.
    near = _NULL_PEAK / 2 <= peak.value <= _NULL_PEAK * 2 and bend.value > 0
    return Finding(
        f"peak at N = {peak}",
        [
            above("Downward bend of a parabola in ln N", bend),
            Check("N at its top", str(peak), f"within a factor of 2 of {_NULL_PEAK:,}", near),
        ],
    )


def _falls(lab: Lab) -> Finding:
    checks, summary = [], []
    for symbol, series in ("M", by_links), ("p", by_p):
        means = list(lab.means(series, "modularity").values())
        rises = sum(above("", after - before).holds for before, after in pairwise(means))
        fall = above(f"Fall from the lowest {symbol} to the highest", means[0] - means[-1])
        checks.append(
            Check(
                fall.what,
                f"{fall.measured}, with {rises} rises",
                f"{fall.rule}, and no step on the way rises",
                fall.holds and not rises,
            )
        )
        summary.append(f"with {symbol} from {means[0]} to {means[-1]}")
    return Finding("; ".join(summary), checks)


def _linear(lab: Lab) -> Finding:
    means = lab.means(by_p, "modularity")
    share = (means[0] - means[0.5]) / (means[0] - means[1])
    return Finding(
        f"{share} of the fall is over by p = 0.5",
        [matches("Share of the fall from p = 0 to 1 that is over by p = 0.5", share, 0.5)],
    )


def _meets_null(lab: Lab) -> Finding:
    at_zero, at_one = (mean(lab[by_p][p]["modularity"] - lab[by_p][p]["null_modularity"]) for p in (0, 1))
    remark = f"At p = 1 the gap is {at_one}."
    if within_sampling("", at_one).holds:
        remark += " The curves meet at that end, so “p → 0” reads as a slip for “p → 1”."
    return Finding(
        f"a gap of {at_zero} at p = 0",
        [within_sampling("Q less the null model’s, at p = 0", at_zero)],
        remark,
    )


MODULARITY = Figure(
    "gh3",
    "Figure 3",
    "How strong are the communities?",
    "Modularity, Q, is the share of links that lie inside communities, less what chance would put there. "
    "Even a random network scores well above zero, so each run is set beside its null model: the same "
    "degrees, with the links shuffled. The space between the two curves is what the seceder builds.",
    "seceder",
    {"nodes": 600, "edges": 1800, "p": 0.1},
    (by_size, by_links, by_p),
    _draw_modularity,
    (
        Claim("modularity-limit", "Q tends to a limit as N grows.", f"about {_LIMIT}", _limit),
        Claim(
            "null-peak", "The null model’s Q peaks, then decays.", f"around N = {_NULL_PEAK:,}", _null_peak
        ),
        Claim("modularity-falls", "Q falls with M and with p.", "falls steadily", _falls),
        Claim("modularity-linear", "Q falls almost linearly with p.", "a straight line gives 0.5", _linear),
        Claim("meets-null", "Q meets the null model’s as p → 0.", "no gap at p = 0", _meets_null),
    ),
)


def _draw_preference(lab: Lab) -> list[Panel]:
    candidates = axis("Candidates for role model", tickvals=list(lab[by_candidates]))
    traces = beside_null(lab, by_candidates, "modularity")
    caption = "At N = 600, M = 1,800 and p = 0.1. The paper draws three candidates."
    return [Panel("preference", caption, chart(traces, candidates, _Q_AXIS))]


def _preference(lab: Lab) -> Finding:
    control, seceder = lab[by_candidates][1], lab[by_candidates][3]
    gain = mean(seceder["modularity"] - control["modularity"])
    share = gain / mean(seceder["modularity"] - seceder["null_modularity"])
    levels = seceder["null_modularity"], control["modularity"], seceder["modularity"]
    return Finding(
        f"it gives {share} of Q’s lead over the null model",
        [
            above("Q with three candidates less Q with one", gain),
            above("That gain, as a share of Q’s lead over the null model", share, 0.5),
        ],
        "Q is {} in the null model, {} with one candidate and {} with three.".format(*map(mean, levels)),
    )


PREFERENCE = Figure(
    "preference",
    "A control",
    "Is it the wish to be different?",
    "The model has two ingredients: the mover seeks out someone on the fringe, and then copies that "
    "person’s friends. The paper credits the first, and never runs one without the other. With a single "
    "candidate the role model is just anyone, and only the copying is left.",
    "seceder",
    {"nodes": 600, "edges": 1800, "p": 0.1, "candidates": 1},
    (by_candidates,),
    _draw_preference,
    (Claim("preference", "The wish to be different makes the communities.", "its premise", _preference),),
)


def _draw_groups(lab: Lab) -> list[Panel]:
    def panel(name: str, caption: str, measure: str, title: str, *, fits: bool) -> Panel:
        traces = beside_null(lab, by_size, measure, joined=not fits)
        for look, prefix in ((SECEDER, ""), (NULL, "null_")) if fits else ():
            means = lab.means(by_size, prefix + measure)
            traces.append(fitted(look, fit_power(means), list(means)))
        return Panel(name, caption, chart(traces, SIZE_AXIS, log_axis(title, (1, 1.5, 2, 3, 5, 7))))

    return [
        panel("gh4", "At M = 3N and p = 0.1, with power laws.", _GROUPS, "Groups of two or more", fits=True),
        panel("gh4-all", "The same, counting each isolated node.", "groups", "All groups, b", fits=False),
    ]


def _groups(lab: Lab) -> Finding:
    def exponents(fit: Callable[[Points], Curve], measure: str) -> list[Estimate]:
        return [fit(lab.means(by_size, prefix + measure)).leading for prefix in ("", "null_")]

    seceder, null = exponents(fit_power, _GROUPS)
    return Finding(
        f"β = {seceder}; null {null}",
        [
            matches("β of the seceder", seceder, _EXPONENT),
            matches("β of the null model", null, _NULL_EXPONENT),
        ],
        "This is the plain power law of the paper’s caption, for groups of two or more. With the added "
        "constant of its text, β is {} and {}; counting isolated nodes as groups, {} and {}.".format(
            *exponents(fit_offset_power, _GROUPS), *exponents(fit_power, "groups")
        ),
    )


GROUPS = Figure(
    "gh4",
    "Figure 4",
    "How many groups?",
    "A larger society could hold more groups, or larger ones. If their number grows as a power of N "
    "between 0 and 1, it does both. An isolated node is a group by itself, and a fixed share of the nodes "
    "is isolated, so the count is shown both without and with them.",
    "seceder",
    {"nodes": 1000, "edges": 3000, "p": 0.1},
    (by_size,),
    _draw_groups,
    (
        Claim(
            "groups-exponent",
            "The number of groups grows as a power β of N.",
            f"β = {_EXPONENT}; null {_NULL_EXPONENT}",
            _groups,
        ),
    ),
)
