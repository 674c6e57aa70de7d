"""Krawczyk, Kułakowski and Hołyst's figure 6: the Weibull law of the fragments' sizes."""

import numpy as np

from ...figures.style import axis
from ...measures.weibull import LARGE_SIZES, SMALL_SIZES, fit_weibull, weibull_plot
from .estimates import UNDEFINED, Estimate, span
from .fragments import case_name
from .lab import Lab
from .parts import Claim, Figure, Panel
from .plots import CUTS, chart, line, log_axis, points
from .series import ATTACH, splitting_cases
from .verdicts import Finding, above, between, matches

__all__ = ["WEIBULL"]


def _weibull(lab: Lab, parameter: str, sizes: tuple[int, int]) -> dict[tuple[int, str], Estimate]:
    fits = {case: fit_weibull(runs.other_fragments, sizes) for case, runs in lab[splitting_cases].items()}
    return {
        case: Estimate(getattr(fit, parameter), getattr(fit, f"{parameter}_error")) if fit else UNDEFINED
        for case, fit in fits.items()
    }


def _draw_weibull(lab: Lab) -> list[Panel]:
    panels = []
    for attach in ATTACH:
        traces, fits = [], []
        for cut, look in CUTS.items():
            ensemble = lab[splitting_cases][attach, cut].other_fragments
            sizes, heights = weibull_plot(np.concatenate(ensemble))
            curve = dict(zip(sizes.tolist(), map(Estimate, heights.tolist()), strict=True))
            traces.append(points(look, curve, size=5) | {"opacity": 0.6})
            slopes = []
            for ends in SMALL_SIZES, LARGE_SIZES:
                if fit := fit_weibull(ensemble, ends):
                    slopes.append(Estimate(fit.b, fit.b_error))
                    name = f"{cut}, fit from {ends[0]} to {ends[1]}"
                    law = fit.b * np.log(np.divide(ends, fit.a))
                    traces.append(line(look.named(name), ends, law, legend=False))
            fits.append(f"{cut}, {' and '.join(map(str, slopes)) or 'undefined'}")
        shading = [
            {"type": "rect", "x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
            | {"fillcolor": "rgba(138,145,156,0.12)", "line": {"width": 0}}
            for low, high in (SMALL_SIZES, LARGE_SIZES)
        ]
        axes = log_axis("Fragment size, s", range=[0.2, 2.35]), axis("ln(−ln(1 − F))", range=[-1.1, 3])
        plot = chart(traces, *axes, f"attach = {attach}", shapes=shading)
        caption = f"The slope b in the two shaded ranges: {'; '.join(fits)}."
        panels.append(Panel(f"kkh6-attach{attach}", caption, plot))
    return panels


def _two_ranges(lab: Lab) -> Finding:
    small, large = _weibull(lab, "b", SMALL_SIZES), _weibull(lab, "b", LARGE_SIZES)
    drops = {case: small[case] - large[case] for case in small}
    return Finding(
        f"b drops by {span(drops.values())}",
        [
            above(f"b of small less b of large sizes, {case_name(*case)}", drop)
            for case, drop in drops.items()
        ],
    )


def _small_shape(lab: Lab) -> Finding:
    shapes = _weibull(lab, "b", SMALL_SIZES)
    return Finding(
        f"b = {span(shapes.values())}",
        [matches(f"b, {case_name(*case)}", b, 0.95) for case, b in shapes.items()],
        "The paper’s text gives no ranges; ours are sizes {} to {} and {} to {}.".format(
            *SMALL_SIZES, *LARGE_SIZES
        ),
    )


def _large_shape(lab: Lab) -> Finding:
    shapes = _weibull(lab, "b", LARGE_SIZES)
    checks = [between(f"b, {case_name(*case)}", b, 0.4, 0.5) for case, b in shapes.items()]
    return Finding(f"b = {span(shapes.values())}", checks)


def _scale(lab: Lab) -> Finding:
    scales = {
        f"a, {case_name(*case)}, {name} sizes": a
        for name, sizes in (("small", SMALL_SIZES), ("large", LARGE_SIZES))
        for case, a in _weibull(lab, "a", sizes).items()
    }
    return Finding(f"a = {span(scales.values())}", [between(what, a, 0.4, 2.8) for what, a in scales.items()])


WEIBULL = Figure(
    "kkh6",
    "Figure 6",
    "Do networks shatter like shells?",
    "The splinters of an exploded shell follow the Weibull law: the share of them up to size s is "
    "F = 1 − exp(−\u2060(s/a)ᵇ). On these axes that law is a straight line of slope b. A bend means that "
    "small and large fragments come about in different ways. The hub’s fragment is left out.",
    "splitting",
    {"nodes": 1000, "attach": 1, "cut": "oldest"},
    (splitting_cases,),
    _draw_weibull,
    (
        Claim(
            "weibull-ranges", "The sizes fall into two Weibull ranges.", "a lower b for larger s", _two_ranges
        ),
        Claim("weibull-small", "The Weibull shape b of small fragments.", "about 0.95", _small_shape),
        Claim("weibull-large", "The Weibull shape b of larger fragments.", "about 0.4 to 0.5", _large_shape),
        Claim("weibull-scale", "The Weibull scale a stays in a range.", "0.4 to 2.8", _scale),
    ),
)
