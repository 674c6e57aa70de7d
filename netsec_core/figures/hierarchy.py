"""The splits so far as nested rectangles (Krawczyk, Kułakowski and Hołyst, fig. 1)."""

from collections import defaultdict
from typing import Any

import numpy as np

from ..graph.arrays import Integers
from ..models.splitting import Splitting
from .chart import Chart, plain_text
from .style import base_layout, colour_of

__all__ = ["hierarchy_chart"]

_WIDTH, _HEIGHT = 160.0, 100.0

Box = tuple[float, float, float, float]  # left, top, right, bottom


def _divide(box: Box, share: float) -> tuple[Box, Box]:
    """Across its longer side."""
    left, top, right, bottom = box
    if right - left >= bottom - top:
        middle = round(left + share * (right - left), 2)
        return (left, top, middle, bottom), (middle, top, right, bottom)
    middle = round(top + share * (bottom - top), 2)
    return (left, top, right, middle), (left, middle, right, bottom)


def _boxes(model: Splitting) -> tuple[list[Box], Box | None]:
    """Each fragment's box by its number, and one box for all nodes that never had a link."""
    sizes = np.bincount(model.start.components)
    rest: Box = (0, 0, _WIDTH, _HEIGHT)
    boxes, left_over = [rest] * len(sizes), model.start.nodes
    for component in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)].tolist():
        boxes[component], rest = _divide(rest, int(sizes[component]) / left_over)
        left_over -= int(sizes[component])
    splits, done = model.splits, model.splits_done
    shares = ((splits.middle - splits.begin) / (splits.end - splits.begin))[:done]
    for parent, share in zip(_parted_fragments(model)[:done].tolist(), shares.tolist(), strict=True):
        boxes[parent], rivals = _divide(boxes[parent], share)
        boxes.append(rivals)
    return boxes, rest if left_over else None


def _parted_fragments(model: Splitting) -> Integers:
    """For each split, the number of the fragment that it parts, which stays with the leader's side."""
    splits, components = model.splits, model.start.components
    beginning_at = components[splits.order]
    beginning_at[splits.middle] = components.max() + 1 + np.arange(len(splits.middle))
    return beginning_at[splits.begin]


def hierarchy_chart(model: Splitting, colours: Integers) -> Chart:
    """`colours` has one entry a fragment."""
    boxes, unlinked = _boxes(model)
    fragments, names = model.fragments, model.start.names
    members, sizes = np.unique(fragments, return_index=True, return_counts=True)[1:]
    linked = np.flatnonzero(sizes > 1)
    leaders = [names[leader] for leader in model.leaders[members[linked]].tolist()]
    shown = [boxes[fragment] for fragment in linked.tolist()]
    by_colour = defaultdict(list, {-1: [unlinked]} if unlinked else {})
    for box, colour in zip(shown, colours[linked].tolist(), strict=True):
        by_colour[colour].append(box)
    labels = {
        "type": "scatter",
        "mode": "text",
        "x": [round((left + right) / 2, 2) for left, _, right, _ in shown],
        "y": [round((top + bottom) / 2, 2) for _, top, _, bottom in shown],
        "text": [
            f"{size:,}" if right - left > 11 and bottom - top > 8 else ""
            for (left, top, right, bottom), size in zip(shown, sizes[linked].tolist(), strict=True)
        ],
        "hovertext": [
            f"{plain_text(leader)}: {size:,} nodes"
            for leader, size in zip(leaders, sizes[linked].tolist(), strict=True)
        ],
        "hoverinfo": "text",
        "textfont": {"color": "#14171C"},
    }
    hidden = {"visible": False, "fixedrange": True}
    layout = base_layout(
        xaxis={**hidden, "range": [0, _WIDTH]},
        yaxis={**hidden, "range": [_HEIGHT, 0]},
        margin=dict.fromkeys("lrtb", 4),
        showlegend=False,
    )
    sides = zip(*shown, strict=True) if shown else [()] * 4
    return Chart(
        "hierarchy",
        "Hierarchy",
        "Every split divides its fragment's rectangle in two. Area stands for the number of nodes.",
        {"data": [*(_rectangles(*entry) for entry in by_colour.items()), labels], "layout": layout},
        {
            "leader": leaders,
            "size": sizes[linked].tolist(),
            **{
                name: list(side) for name, side in zip(("left", "top", "right", "bottom"), sides, strict=True)
            },
        },
    )


def _rectangles(colour: int, boxes: list[Box]) -> dict[str, Any]:
    """Filled shapes with a gap around each. With no outline, Plotly draws them all as one path."""
    x: list[float | None] = []
    y: list[float | None] = []
    for left, top, right, bottom in boxes:
        gap = min(0.3, (right - left) / 5, (bottom - top) / 5)
        left, top, right, bottom = (
            round(side, 2) for side in (left + gap, top + gap, right - gap, bottom - gap)
        )
        x += left, right, right, left, None
        y += top, top, bottom, bottom, None
    shape = {"type": "scatter", "mode": "none", "fill": "toself", "hoverinfo": "skip"}
    return {**shape, "x": x, "y": y, "fillcolor": colour_of(colour)}
