"""A sweep's means with their standard errors. Each mark's `customdata` begins with its point's number."""

import itertools
from collections.abc import Mapping
from typing import Any

from ..models.base import Table
from .chart import plain_text
from .measure_names import name_of, parameter_name, value_text
from .style import ACCENT, MUTED, axis, base_layout, colour_of

__all__ = ["SweepFigures", "measures_in"]

_SYMBOLS = "circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x"
_MOST_LABELLED_CELLS = 12, 10  # across, down


def measures_in(summary: Table) -> list[str]:
    return [name.removesuffix("_mean") for name in summary if name.endswith("_mean")]


def _with_error(mean: float | None, error: float | None, between: str = " ") -> str:
    """To the place of the error's second digit."""
    if mean is None:
        return ""
    if not error:
        return f"{mean:.4g}"
    places = max(0, 1 - int(f"{error:.1e}".split("e")[1]))
    return f"{mean:.{places}f}{between}± {error:.{places}f}"


class SweepFigures:
    """The longest axis runs across. Each combination of the others is a line, or a heat map's row."""

    def __init__(self, model: str, axes: Mapping[str, list[Any]], summary: Table) -> None:
        """Points are numbered through `axes`, the last fastest. `summary` may lack some of them."""
        self._model, self._summary = model, summary
        varied = [name for name in axes if len(axes[name]) > 1]
        self._across = max(
            reversed(varied or ["steps" if "steps" in axes else "cut"]), key=lambda n: len(axes[n])
        )
        self._others = [name for name in varied if name != self._across]
        self._numeric = all(type(value) in (int, float) for value in axes[self._across])
        self._values = sorted(axes[self._across]) if self._numeric else axes[self._across]
        self._row_of = {point: row for row, point in enumerate(summary.get("point", ()))}
        self._lines: dict[tuple[Any, ...], dict[Any, int]] = {}
        for point, values in enumerate(itertools.product(*axes.values())):
            place = dict(zip(axes, values, strict=True))
            self._lines.setdefault(tuple(place[name] for name in self._others), {})[place[self._across]] = (
                point
            )

    def _cell(self, column: str, point: int) -> Any:
        row = self._row_of.get(point)
        return None if row is None or column not in self._summary else self._summary[column][row]

    def mean_text(self, measure: str, point: int, between: str = " ") -> str:
        return _with_error(self._cell(f"{measure}_mean", point), self._cell(f"{measure}_se", point), between)

    def runs_at(self, point: int) -> int:
        return self._cell("replicates", point) or 0

    def _line_name(self, line: tuple[Any, ...]) -> str:
        return ", ".join(
            f"{name} {value_text(value)}" for name, value in zip(self._others, line, strict=True)
        )

    def _marks(self, measure: str, line: tuple[Any, ...]) -> tuple[list[int], list[Any], list[list[Any]]]:
        """A line's points, their means, and what hovering tells."""
        points = [self._lines[line][value] for value in self._values]
        hovers = []
        for value, point in zip(self._values, points, strict=True):
            place = ", ".join(filter(None, (f"{self._across} {value_text(value)}", self._line_name(line))))
            runs = self._cell(f"{measure}_n", point) or self.runs_at(point)
            hovers.append([point, f"<b>{self.mean_text(measure, point)}</b><br>{place}<br>{runs:,} runs"])
        return points, [self._cell(f"{measure}_mean", point) for point in points], hovers

    def _trace(
        self, measure: str, line: tuple[Any, ...], colour: str, symbol: str, /, **own: Any
    ) -> dict[str, Any]:
        points, means, hovers = self._marks(measure, line)
        errors = [self._cell(f"{measure}_se", point) or 0 for point in points]
        return {
            "type": "scatter",
            "mode": "lines+markers" if self._numeric else "markers",
            "x": self._values if self._numeric else [value_text(value) for value in self._values],
            "y": means,
            "error_y": {"array": errors, "color": colour, "thickness": 1.4, "width": 4},
            "line": {"color": colour, "width": 2},
            "marker": {"color": colour, "size": 8, "symbol": symbol},
            "customdata": hovers,
            "hovertemplate": "%{customdata[1]}<extra></extra>",
        } | own

    def lines(self, measure: str) -> dict[str, Any]:
        """With the null model's level, if it was measured."""
        data, alone = [], len(self._lines) == 1
        for number, line in enumerate(self._lines):
            colour, symbol = ACCENT if alone else colour_of(number), _SYMBOLS[number % len(_SYMBOLS)]
            name = self._line_name(line)
            data.append(self._trace(measure, line, colour, symbol, name=name or "Model", legendgroup=name))
            if f"null_{measure}_mean" in self._summary:
                faint = MUTED if alone else colour
                own = {"line": {"color": faint, "width": 1.5, "dash": "dot"}, "legendgroup": name}
                title = f"Null model, {name}" if name else "Null model"
                data.append(self._trace(f"null_{measure}", line, faint, f"{symbol}-open", name=title, **own))
        x_axis = axis(parameter_name(self._model, self._across).label, zeroline=False, **self._scale())
        y_axis = axis(f"{plain_text(name_of(measure).label)}, mean ± standard error", zeroline=False)
        layout = base_layout(xaxis=x_axis, yaxis=y_axis, showlegend=1 < len(data) <= 12, hovermode="closest")
        return {"data": data, "layout": layout}

    def _scale(self) -> dict[str, Any]:
        values = self._values
        if not self._numeric:
            return {"type": "category"}
        # Values that were spaced by factors, such as 100, 300, 1000, would crowd at the left.
        if len(values) > 2 and values[0] > 0 and values[-1] - values[-2] >= 4 * (values[1] - values[0]):
            return {"type": "log", "tickvals": values}
        return {"tickvals": values} if len(values) < 7 else {}

    def heat_map(self, measure: str) -> dict[str, Any]:
        marks = [self._marks(measure, line) for line in self._lines]
        cells = {
            "type": "heatmap",
            "x": [value_text(value) for value in self._values],
            "y": [", ".join(map(value_text, line)) for line in self._lines],
            "z": [means for _, means, _ in marks],
            "customdata": [hovers for _, _, hovers in marks],
            "hovertemplate": "%{customdata[1]}<extra></extra>",
            "hoverongaps": False,
            "colorscale": "Viridis",
            "xgap": 2,
            "ygap": 2,
            "colorbar": {
                "title": {
                    "text": f"{plain_text(name_of(measure).label)}, mean ± standard error",
                    "side": "right",
                },
                "thickness": 12,
                "outlinewidth": 0,
            },
        }
        if len(self._values) <= _MOST_LABELLED_CELLS[0] and len(marks) <= _MOST_LABELLED_CELLS[1]:
            cells["text"] = [
                [self.mean_text(measure, point, "<br>") for point in points] for points, _, _ in marks
            ]
            cells["texttemplate"] = "%{text}"
        titles = (
            ", ".join(parameter_name(self._model, name).label for name in names)
            for names in ([self._across], self._others)
        )
        x_axis, y_axis = (axis(title, type="category", showgrid=False) for title in titles)
        return {"data": [cells], "layout": base_layout(xaxis=x_axis, yaxis=y_axis)}
