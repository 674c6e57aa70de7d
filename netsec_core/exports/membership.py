"""Who belongs to which group at a sample, and which groups are born and die between samples."""

from functools import singledispatch
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..graph.arrays import Integers
from ..models.base import Model, Table
from ..models.seceder import Seceder
from ..models.splitting import Splitting
from ..models.traits import Traits

__all__ = ["Census", "Membership", "membership"]


class Membership(NamedTuple):
    """Columns with one entry a node."""

    identities: dict[str, Integers]  # a number means the same group throughout the run
    others: dict[str, NDArray[Any]]


@singledispatch
def membership(model: Model[Any]) -> Membership:
    """As of the model's latest sample."""
    return Membership({}, {})


@membership.register
def _(model: Seceder) -> Membership:
    kinds = {"community": model.communities, "steady_group": model.steady}
    return Membership({kind: groups.identity[groups.labels] for kind, groups in kinds.items() if groups}, {})


@membership.register
def _(model: Splitting) -> Membership:
    return Membership({"fragment": model.fragments}, {})


@membership.register
def _(model: Traits) -> Membership:
    return Membership({}, {"trait": model.traits, "group": model.groups})


class Census:
    """Remembers the living groups, to tell the births and deaths at each sample."""

    def __init__(self) -> None:
        self._sizes: dict[str, dict[int, int]] = {}
        self._born: dict[tuple[str, int], int] = {}

    def changes(self, step: int, identities: dict[str, Integers]) -> Table:
        """A death is dated by the first sample without the group, and gives its last size."""
        rows = []
        for kind, identity in identities.items():
            groups, counts = np.unique(identity, return_counts=True)
            before, now = self._sizes.get(kind, {}), dict(zip(groups.tolist(), counts.tolist(), strict=True))
            for group in sorted(before.keys() - now.keys()):
                rows.append((step, "death", kind, group, before[group], step - self._born.pop((kind, group))))
            for group in sorted(now.keys() - before.keys()):
                self._born[kind, group] = step
                rows.append((step, "birth", kind, group, now[group], 0))
            self._sizes[kind] = now
        names = "step", "event", "kind", "group", "size", "age"
        return {name: [row[place] for row in rows] for place, name in enumerate(names)}
