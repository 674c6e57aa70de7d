"""Grönlund and Holme's figures 2 and 9, each of one run: a picture, and the lives of its groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...figures.style import MUTED, PALETTE, axis, base_layout, colour_of
from ...figures.timelines import river, river_column
from ...graph.arrays import Floats
from ...graph.layout import Layout
from ...measures.greedy import communities
from ...measures.structure import assortativity, transitivity
from ...measures.summary import measure
from ...measures.tracking import track
from ...models.seceder import Seceder
from ...runs.recipe import Recipe
from .estimates import Estimate, written
from .lab import Lab
from .observers import FOLLOWED_STEPS, SHOWN_STEPS, follow
from .parts import Claim, Figure, Panel
from .plots import NEARBY, PAPER, SECEDER, Look, Trace, chart, line, paper_points
from .series import histories, small_networks
from .verdicts import Check, Finding, above, below, between

__all__ = ["DYNAMICS", "PORTRAIT"]

_SMALL: dict[str, Any] = {"nodes": 50, "edges": 150, "p": 0}
_PRINTED = {"modularity": 0.575, "transitivity": 0.530, "assortativity": 0.0456}
_FOLLOWED: dict[str, Any] = {"nodes": 100, "edges": 300, "p": 0}

_SHARES = {"typical": 0.05, "within reach of a picked example": 0.01}
_MOST_DOTS = 500


def _picture(seed: int) -> Panel:
    model = Seceder(seed=seed, **_SMALL)
    model.advance(model.default_steps)
    network, layout = model.network, Layout(model.network.nodes)
    groups, measured = track(None, communities(network).labels, 0), measure(network)
    layout.settle(network, groups.labels, 0.5)
    places = layout.positions.astype(float).round(3)
    strokes = np.concatenate([places[network.links], np.full((network.edges, 1, 2), np.nan)], axis=1)
    links = line(Look("", MUTED, ""), *strokes.reshape(-1, 2).T, width=0.8) | {
        "hoverinfo": "skip",
        "opacity": 0.7,
    }
    nodes = {
        "type": "scatter",
        "mode": "markers",
        "x": places[:, 0].tolist(),
        "y": places[:, 1].tolist(),
        "text": [f"node {node}, group {group}" for node, group in enumerate(groups.identity[groups.labels])],
        "hoverinfo": "text",
        "marker": {
            "color": [colour_of(colour) for colour in groups.colour[groups.labels]],
            "size": (7 + 2.5 * np.sqrt(network.degrees)).round(1).tolist(),
            "opacity": 1,
            "line": {"width": 1, "color": "white"},
        },
    }
    frame = base_layout(
        xaxis={"visible": False},
        yaxis={"visible": False, "scaleanchor": "x"},
        showlegend=False,
        dragmode=False,
        margin=dict.fromkeys("lrtb", 8),
    )
    values = (written(getattr(measured, name), ".3f") for name in _PRINTED)
    caption = "One run, coloured by community: Q = {}, C = {} and r = {}.".format(*values)
    return Panel("gh2", caption, {"data": [links, nodes], "layout": frame})


def _small_runs(lab: Lab) -> Floats:
    """(runs, 3): Q, C and r"""
    return np.column_stack([lab[small_networks][50][name] for name in _PRINTED])


def _draw_portrait(lab: Lab) -> list[Panel]:
    clouds = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": look.name,
            "x": runs[:_MOST_DOTS, 0].tolist(),
            "y": runs[:_MOST_DOTS, 1].tolist(),
            "marker": {"color": look.colour, "symbol": look.symbol, "size": 5, "opacity": 0.55},
        }
        for look, runs in ((SECEDER, _small_runs(lab)), (NEARBY, _small_runs(lab.nearby)))
    ]
    printed = paper_points({_PRINTED["modularity"]: _PRINTED["transitivity"]})
    plot = chart([*clouds, printed], axis("Modularity, Q"), axis("Clustering, C"))
    caption = "Each dot is a run at N = 50, M = 150 and p = 0."
    return [_picture(lab.seed), Panel("gh2-runs", caption, plot)]


def _typical(lab: Lab) -> Finding:
    runs = _small_runs(lab)
    offsets = np.vstack([runs, list(_PRINTED.values())]) - runs.mean(axis=0)
    distances = (offsets @ np.linalg.pinv(np.cov(runs.T)) * offsets).sum(axis=1)
    as_far = int(np.count_nonzero(distances[:-1] >= distances[-1]))
    checks = [
        Check(
            f"It is {quality}: runs as far from the mean (Q, C, r), by Mahalanobis distance",
            f"{as_far:,} of {len(runs):,}",
            f"at least {share:.0%}",
            as_far >= share * len(runs),
        )
        for quality, share in _SHARES.items()
    ]
    spreads = map(Estimate, runs.mean(axis=0), runs.std(axis=0, ddof=1), strict=True)
    reached = np.count_nonzero((offsets[:-1, :2] >= offsets[-1, :2]).all(axis=1))
    return Finding(
        "Q {}, C {}, r {} (± is the spread of single runs)".format(*spreads),
        checks,
        f"{reached:,} of {len(runs):,} runs reach both the paper’s Q and its C.",
    )


PORTRAIT = Figure(
    "gh2",
    "Figure 2",
    "A society of fifty",
    "Start from a random network. Again and again, let someone drop their friends and join the circle of "
    "whoever stands out. The paper shows one small network made this way, and prints three numbers for it. "
    "One run is an anecdote, so here it is placed among many.",
    "seceder",
    _SMALL | {"step": 500, "colour": "paper"},
    (small_networks,),
    _draw_portrait,
    (
        Claim(
            "single-run",
            "The model makes networks like the one shown.",
            "Q 0.575, C 0.530, r 0.0456",
            _typical,
        ),
    ),
)


def _draw_dynamics(lab: Lab) -> list[Panel]:
    recipe = Recipe.parse("seceder", _FOLLOWED, seed=lab.seed, steps=SHOWN_STEPS)
    networks, modularity, samples = zip(*follow(recipe), strict=True)
    steps, step_axis = list(range(len(samples))), axis("Step", range=[0, SHOWN_STEPS])

    def trace(name: str, colour: str, values: Sequence[float | None], dash: str = "solid") -> Trace:
        return line(Look(name, colour, ""), steps, np.array(values, np.float64), dash=dash)

    measures = [
        trace("Modularity, Q", PALETTE[0], modularity),
        trace("Clustering, C", PALETTE[1], list(map(transitivity, networks)), "dash"),
        trace("Assortativity, r", PALETTE[4], list(map(assortativity, networks)), "dot"),
    ]
    band = line(PAPER.named("The paper’s range"), [0, SHOWN_STEPS, SHOWN_STEPS, 0], [25, 25, 75, 75], width=0)
    overlaps = [
        band | {"fill": "toself", "fillcolor": "rgba(213,94,0,0.13)", "hoverinfo": "skip"},
        trace("This run", SECEDER.colour, [None, *(sample.overlap for sample in samples[1:])]),
    ]
    cells = networks[0].nodes
    bands = river(cells) | {"x": steps, "z": [river_column(sample, cells) for sample in samples]}
    share = axis("Share of nodes", range=[0, 1], showgrid=False, tickformat=".0%")
    return [
        Panel(
            "gh9abc", "One run at N = 100, M = 300 and p = 0.", chart(measures, step_axis, axis("Q, C and r"))
        ),
        Panel(
            "gh9d",
            "The nodes that stay in their community from one step to the next.",
            chart(overlaps, step_axis, axis("Overlap, y", range=[0, 102])),
        ),
        Panel(
            "gh9e",
            "Each band is a community, with the oldest on top. Isolated nodes, if any, are grey.",
            chart([bands], step_axis, share, showlegend=False),
            wide=True,
        ),
    ]


def _over_runs(lab: Lab, measure: str) -> Estimate:
    return lab.means(histories, measure)[100]


def _rise_together(lab: Lab) -> Finding:
    correlation = _over_runs(lab, "correlation")
    return Finding(
        f"correlation {correlation}",
        [
            above(f"Rise of Q in {SHOWN_STEPS} steps", _over_runs(lab, "modularity_rise")),
            above(f"Rise of C in {SHOWN_STEPS} steps", _over_runs(lab, "transitivity_rise")),
            above("Correlation of Q and C over those steps", correlation, 0.7),
        ],
    )


def _overlap(lab: Lab) -> Finding:
    level = _over_runs(lab, "overlap")
    later = (_over_runs(lab, f"later_overlap_{steps}_apart") for steps in (1, 10, 100))
    return Finding(
        f"mean {level}",
        [
            above("Share of the steps with y from 25 to 75", _over_runs(lab, "overlap_within_25_to_75"), 0.9),
            below(f"Mean y over the first {SHOWN_STEPS} steps", level, 50),
        ],
        "After those steps y is {} from one step to the next, {} over 10 steps and {} over 100.".format(
            *later
        ),
    )


def _lives(lab: Lab) -> Finding:
    share = _over_runs(lab, "lives_up_to_100")
    return Finding(
        f"a share of {share}; the median life is {_over_runs(lab, 'median_life')} steps",
        [above("Share of the groups of two or more that live at most 100 steps", share, 0.9)],
        f"Groups are followed for {FOLLOWED_STEPS} steps, so that they can outlive the figure.",
    )


def _age_and_size(lab: Lab) -> Finding:
    correlation = _over_runs(lab, "age_size_correlation")
    what = (
        f"Rank correlation of age and size in groups of two or more, steps {SHOWN_STEPS} to {FOLLOWED_STEPS}"
    )
    return Finding(f"rank correlation {correlation}", [between(what, correlation, -0.2, 0.2)])


DYNAMICS = Figure(
    "gh9",
    "Figure 9",
    "The lives of groups",
    "The network never comes to rest. To follow a group through time, the communities of each step are "
    "matched to those of the step before, so that as many nodes as possible stay put; their number is the "
    "overlap, y. The charts show one run, and the verdicts rest on many.",
    "seceder",
    _FOLLOWED | {"colour": "paper"},
    (histories,),
    _draw_dynamics,
    (
        Claim("rise-together", "C and Q rise together.", "strongly correlated", _rise_together),
        Claim("overlap", "Most nodes change group at each step.", "y from 25 to 75, mean below 50", _overlap),
        Claim("group-lives", "Groups are short-lived.", "typically 1 to 100 steps", _lives),
        Claim("age-and-size", "A group’s age says nothing of its size.", "no correlation", _age_and_size),
    ),
)
