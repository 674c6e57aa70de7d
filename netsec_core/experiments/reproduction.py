"""Computing the papers' figures afresh, and checking their claims."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import __version__
from ..errors import ParameterError
from ..figures.chart import Chart
from ..files.csv_text import csv_bytes
from ..files.data_folder import data_folder
from ..files.datasets import is_available, load_dataset
from ..files.reading import read_network
from ..files.safe_writing import refuse_to_overwrite, whole_folder
from ..graph.network import Network, NetworkLike, as_network
from ..models.base import Table
from ..models.parameters import Seed, checked
from .papers.blogs import check_blogs
from .papers.catalogue import FIGURES, chosen_figures
from .papers.lab import Lab
from .papers.parts import FigureResult
from .papers.series import FULL, QUICK, SEED
from .papers.tables import chart_table, checks_table, claims_table
from .pools import Progress, open_pool

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Reproduction", "reproduce"]

_FORMAT = 1


@dataclass(frozen=True, eq=False, repr=False)
class Reproduction:
    figures: list[FigureResult]
    lab: Lab

    def __repr__(self) -> str:
        verdicts = claims_table(self.figures)
        return "\n".join(
            map(
                "{:<22} {:<8} {}".format,
                *(verdicts[c] for c in ("claim", "verdict", "measured")),
                strict=True,
            )
        )

    @property
    def claims(self) -> pd.DataFrame:
        """A row for each claim, as in `claims.csv`."""
        import pandas as pd

        return pd.DataFrame(claims_table(self.figures))

    @property
    def charts(self) -> dict[str, dict[str, Any]]:
        """By name. `plotly.io.show` displays one."""
        return {panel.name: panel.chart for figure in self.figures for panel in figure.panels}

    @property
    def tables(self) -> dict[str, Table]:
        """By the name of the CSV file, each as `pandas.DataFrame` takes it."""
        series = {one.__name__: one for figure in self.figures for one in FIGURES[figure.name].series}
        return {
            "claims": claims_table(self.figures),
            "checks": checks_table(self.figures),
            **{f"figure_{figure.name}": chart_table(figure) for figure in self.figures if figure.panels},
            **{f"runs_{name}": self.lab.table(one) for name, one in series.items()},
        }

    def save(self, folder: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the tables and `report.html`."""
        if not overwrite:
            refuse_to_overwrite(Path(folder))
        with whole_folder(Path(folder)) as draft:
            self.write_draft(draft)

    def save_charts(self, folder: str | os.PathLike[str], *formats: str, overwrite: bool = False) -> None:
        """A file for each chart and each of `svg`, `pdf` and `png`. This needs kaleido and Chrome."""
        from ..exports.charts import chart_sheet, draw_charts
        from ..exports.options import ExportOptions

        if not formats or not set(formats) <= {"svg", "pdf", "png"}:
            raise ParameterError({"formats": "Choose from svg, pdf and png."})
        size = ExportOptions(width=640, height=440)
        sheets = {
            f"{name}.{ending}": chart_sheet(Chart(name, "", "", figure, {}), size)
            for name, figure in self.charts.items()
            for ending in formats
        }
        for name in () if overwrite else sheets:
            refuse_to_overwrite(Path(folder, name))
        if sheets:
            with whole_folder(Path(folder)) as draft:
                draw_charts({draft / name: sheet for name, sheet in sheets.items()})

    def write_draft(self, folder: Path) -> None:
        """What `save` writes, into a folder that `whole_folder` gives."""
        from .papers.report import report_html

        for name, table in self.tables.items():
            (folder / f"{name}.csv").write_bytes(csv_bytes(table))
        (folder / "report.html").write_bytes(
            report_html(self.figures, self.lab.effort, self.lab.seed).encode()
        )
        about = {
            "format": _FORMAT,
            "version": __version__,
            "mode": self.lab.effort.name,
            "seed": self.lab.seed,
        }
        (folder / "reproduction.json").write_bytes(json.dumps(about, indent=2).encode() + b"\n")


def reproduce(
    *names: str,
    full: bool = False,
    seed: int = SEED,
    blogs: str | os.PathLike[str] | NetworkLike | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Reproduction:
    """Compute the named claims, figures or papers, or all of them.

    `full` uses the papers' own sizes. `blogs` is Adamic and Glance's network or its file; by
    default it is the fetched copy, and without one the claims on it are left as "not run".

    >>> reproduce("link-order").claims.loc[0, "paper"]
    '“not relevant”'
    """
    figures = chosen_figures(names)
    network = _blogs(blogs) if any(figure.needs_blogs for figure in figures) else None
    lab = Lab(FULL if full else QUICK, checked(Seed, "seed", seed), network)
    with open_pool(workers) as pool:
        lab.run([series for figure in figures for series in figure.series], pool, progress)
    return Reproduction([figure.result(lab) for figure in figures], lab)


def _blogs(given: str | os.PathLike[str] | NetworkLike | None) -> Network | None:
    if given is None:
        return load_dataset("polblogs", data_folder()) if is_available("polblogs", data_folder()) else None
    network = read_network(given) if isinstance(given, str | os.PathLike) else as_network(given)
    check_blogs(network)
    return network
