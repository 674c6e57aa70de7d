"""What reading a file did, for the user to check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..graph.network import Network
from .formats.text import counted, listed, shown

__all__ = ["Reading", "Report"]


@dataclass(frozen=True)
class Report:
    name: str
    format: str
    nodes: int
    edges: int
    components: int
    largest_component: int
    self_loops_dropped: int = 0
    records_merged: int = 0
    header: int | None = None  # a table's header line, or 0; None if the file is no table
    sheets: Sequence[str] = ()
    columns: Sequence[str] = ()
    used: Mapping[str, str] = field(default_factory=dict)  # the column of each role
    notes: Sequence[str] = ()

    @staticmethod
    def counts(network: Network) -> tuple[int, int, int, int]:
        sizes = np.bincount(network.components)
        return network.nodes, network.edges, len(sizes), int(sizes.max(initial=0))

    @property
    def size(self) -> str:
        largest = (
            f" (the largest has {counted(self.largest_component, 'node')})" if self.components > 1 else ""
        )
        counts = (
            counted(self.nodes, "node"),
            counted(self.edges, "link"),
            counted(self.components, "component"),
        )
        return ", ".join(counts) + largest

    @property
    def details(self) -> list[str]:
        """Sentences on the columns used, and on what was dropped or merged."""
        sentences = []
        if self.header is not None:
            sentences.append(f"The header is line {self.header}." if self.header else "There is no header.")
        if self.used:
            roles = ", ".join(f"{role} = {shown(column)}" for role, column in self.used.items())
            unused = [column for column in self.columns if column not in self.used.values()]
            sentences.append(f"Columns: {roles}" + (f"; not used: {listed(unused)}." if unused else "."))
        if self.self_loops_dropped:
            sentences.append(f"Dropped {counted(self.self_loops_dropped, 'self-loop')}.")
        if self.records_merged:
            sentences.append(f"Merged {counted(self.records_merged, 'repeated or opposite record')}.")
        return [*sentences, *self.notes]

    def __str__(self) -> str:
        return "\n  ".join([f"{self.name}: {self.format}", f"{self.size}.", *self.details])


@dataclass(frozen=True)
class Reading:
    network: Network
    report: Report
