"""The README of an exported zip: what run this is, and what each file and column holds."""

import csv
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib.resources import files
from pathlib import Path
from typing import Any

from .. import __version__
from ..figures.views import View
from ..files.datasets import DATASETS

__all__ = ["bibliography", "column_meanings", "readme"]

_OTHER_FILES = {
    "run.json": "The recipe, which determines every number here.",
    "start/": "The nodes and links at step 0, in the same columns as at the last step.",
    "picture.*": "The last step, as SVG, PDF and PNG.",
    "network.*": "The last step as GraphML and GEXF, with coordinates, colours and the columns of nodes.csv.",
    "charts/": "Each chart, and the numbers behind it.",
    "references.bib": "The papers to cite.",
}


def bibliography() -> bytes:
    return (files(__package__) / "papers.bib").read_bytes()


def column_meanings() -> dict[str, dict[str, str]]:
    """By table and column. The empty column name describes the table, and * stands for any text."""
    meanings: dict[str, dict[str, str]] = {}
    for row in csv.DictReader((files(__package__) / "columns.csv").read_text("utf-8").splitlines()):
        meanings.setdefault(row["table"], {})[row["column"]] = row["meaning"]
    return meanings


def readme(view: View[Any], folder: Path, notes: list[str]) -> str:
    """Of the files that are in the folder."""
    paragraphs = [
        f"# {view.model.title}: a run of netsec {__version__}",
        "\n".join(f"- {fact}" for fact in _facts(view)),
        "To restore the run, drop this zip or its run.json on the dashboard, or run "
        "`netsec replay run.json --out DIR`.",
        *notes,
        _table("File", {name: about for name, about in _OTHER_FILES.items() if any(folder.glob(name))}),
        "Tables are UTF-8. Text that a spreadsheet would run as a formula has an apostrophe before it.",
    ]
    for table, meanings in column_meanings().items():
        paths = [*folder.glob(f"{table}.csv"), *folder.glob(f"{table}/*.csv")]
        if paths:
            columns = {column for path in paths for column in _header(path)}
            present = {
                pattern: meaning
                for pattern, meaning in meanings.items()
                if pattern and any(fnmatchcase(column, pattern) for column in columns)
            }
            title = f"{table}/*.csv" if (folder / table).is_dir() else f"{table}.csv"
            paragraphs += f"## {title}", meanings[""], _table("Column", present)
    return "\n\n".join(paragraphs) + "\n"


def _facts(view: View[Any]) -> Iterator[str]:
    recipe = view.run.recipe
    yield f"Parameters: {', '.join(f'{name} {value}' for name, value in recipe.parameters.items())}"
    yield f"Seed {recipe.seed}, {recipe.steps:,} steps, sampled every {recipe.every:,}"
    yield from (f"Changed at step {step:,}: {change}" for step, change in view.changes)
    if (start := recipe.network) is not None:
        credit = "".join(f"; {known.credit}" for known in DATASETS.values() if known.title == start.title)
        title = " ".join(start.title.replace("`", "'").split()) or "untitled"
        yield f"Starting network: `{title}`, {start.nodes:,} nodes and {start.edges:,} links{credit}"
    if view.caveat:
        yield view.caveat


def _header(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as stream:
        return next(csv.reader(stream))


def _table(heading: str, meanings: dict[str, str]) -> str:
    rows = (f"| `{name}` | {meaning} |" for name, meaning in meanings.items())
    return "\n".join((f"| {heading} | Meaning |", "|---|---|", *rows))
