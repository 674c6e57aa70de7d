"""Splitting between rival leaders (Krawczyk, Kułakowski and Hołyst, PLoS ONE 13, e0193715).

The rule itself is in `splitting_rule`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ..errors import ParameterError
from ..graph.arrays import Flags, Integers
from ..graph.draws import permutation
from ..graph.generators import barabasi_albert, barabasi_albert_edges
from ..graph.network import MAX_NODES, Network, NetworkLike
from ..measures.partitions import partition, polarisation, two_values
from ..measures.structure import assortativity, transitivity
from .base import NetworkModel, Sample, State, Table
from .parameters import About, Parameters, Size
from .splitting_paths import first_shortest_path
from .splitting_rule import split_completely

__all__ = ["Cut", "CutRule", "Split", "Splitting", "SplittingParameters", "split"]

CutRule = Literal["oldest", "newest", "weakest", "strongest"]


class SplittingParameters(Parameters):
    nodes: Annotated[
        int,
        Field(ge=2, le=MAX_NODES),
        About(
            "Nodes",
            "How many nodes the Barabási-Albert network grows to.",
            "N",
            (10, 2000, 10),
            generator=True,
        ),
    ] = 1000
    attach: Annotated[
        int,
        Field(ge=1, le=MAX_NODES),
        About(
            "Links per newcomer",
            "How many older nodes each new node links to, favouring the well linked.",
            slider=(1, 5, 1),
            generator=True,
        ),
    ] = 2
    cut: Annotated[
        CutRule,
        About("Link to cut", "Which link goes, of those in the middle of the path from leader to rival."),
    ] = "oldest"
    shuffle: Annotated[
        bool,
        About(
            "Shuffle ties", "Ties go to the lowest node number; this renumbers the nodes by the seed first."
        ),
    ] = False

    def generated_size(self) -> Size:
        return Size(self.nodes, barabasi_albert_edges(self.nodes, self.attach))

    def check(self, network: Network | Size | None) -> None:
        if network is None:
            barabasi_albert_edges(self.nodes, self.attach)
        elif network.nodes == 0:
            raise ParameterError({"network": "It has no nodes."})


@dataclass(frozen=True)
class Cut:
    """What happened in one step. Nodes are given by number."""

    round: int
    path: list[int]  # from leader to rival
    link: tuple[int, int]
    sides: tuple[int, int] | None  # if this cut parted them: the leader's and the rival's size


class Splitting(NetworkModel[SplittingParameters]):
    """Each fragment's leader and rival cut the links between them. A step is one cut.

    The whole splitting is worked out at once, and advancing only moves through it.
    """

    name = "splitting"
    title = "Rival leaders"
    Parameters = SplittingParameters

    def _begin(self) -> None:
        parameters = self.parameters
        start = self.start = self.given or barabasi_albert(parameters.nodes, parameters.attach, self.seed)
        # The rule runs on `_ranked`, whose node numbers settle ties; `_node` leads back from them.
        self._number: Integers = np.arange(start.nodes)
        self._node, self._ranked = self._number, start
        if parameters.shuffle:
            self._number = permutation(start.nodes, self.seed)
            self._node = np.argsort(self._number)
            self._ranked = start.with_links(self._number[start.links])
        by_age = parameters.cut in ("oldest", "newest")
        rank = np.arange(float(start.edges)) if by_age else start.weights
        lowest_first = parameters.cut in ("oldest", "weakest")
        splits = split_completely(self._ranked, rank if lowest_first else -rank, parameters.cut == "weakest")
        self.splits = replace(
            splits,
            order=self._node[splits.order],
            leader=self._node[splits.leader],
            rival=self._node[splits.rival],
        )
        self._network = 0, start

    @cached_property
    def round_ends(self) -> Integers:
        """The step at which each round is over."""
        return self.splits.last_step[np.flatnonzero(np.diff(self.splits.round, append=0))]

    @property
    def last_step(self) -> int:
        return len(self.splits.cuts)

    @property
    def default_steps(self) -> int:
        return self.last_step

    @property
    def default_every(self) -> int:
        return max(1, round(self.start.edges / 100))

    def next_sample(self, every: int) -> int:
        """The end of a round is always sampled."""
        later = self.round_ends[self.round_ends.searchsorted(self.step, "right") :]
        return int(later[:1].min(initial=super().next_sample(every)))

    def _advance(self, steps: int) -> None:
        self.step += steps

    @property
    def round(self) -> int:
        """The round of the latest cut; 0 before the first."""
        return int(np.searchsorted(self.round_ends, self.step)) + 1 if self.step else 0

    @property
    def splits_done(self) -> int:
        return int(np.searchsorted(self.splits.last_step, self.step, "right"))

    def _uncut(self, step: int) -> Flags:
        uncut = np.ones(self.start.edges, np.bool_)
        uncut[self.splits.cuts[:step]] = False
        return uncut

    @property
    def network(self) -> Network:
        if self._network[0] != self.step:
            uncut = self._uncut(self.step)
            links = self.start.links.compress(uncut, axis=0)
            self._network = self.step, self.start.with_links(links, self.start.weights[uncut])
        return self._network[1]

    @property
    def fragments(self) -> Integers:
        """Each node's fragment: first the components, then the rival's side of each split in turn."""
        order, done = self.splits.order, self.splits_done
        components = self.start.components[order]
        identity = components.copy()
        identity[self.splits.middle[:done]] = components.max() + 1 + np.arange(done)
        opens = np.diff(components, prepend=-1) != 0
        opens[self.splits.middle[:done]] = True
        labels = np.empty_like(identity)
        labels[order] = identity[opens][np.cumsum(opens) - 1]
        return labels

    @property
    def leaders(self) -> Integers:
        """For each node, the one of highest degree now in its fragment."""
        fragments, nodes = self.fragments, self.start.nodes
        best = np.zeros(nodes, np.int64)
        np.maximum.at(best, fragments, self.network.degrees * nodes + (nodes - 1 - self._number))
        return self._node[nodes - 1 - best[fragments] % nodes]

    @property
    def last_move(self) -> Cut | None:
        if self.step == 0:
            return None
        splits = self.splits
        index = int(np.searchsorted(splits.last_step, self.step))
        leader, rival = self._number[[splits.leader[index], splits.rival[index]]].tolist()
        path = first_shortest_path(self._ranked.adjacency, self._uncut(self.step - 1), leader, rival)
        source, target = self.start.links[splits.cuts[self.step - 1]].tolist()
        sides = int(splits.middle[index] - splits.begin[index]), int(splits.end[index] - splits.middle[index])
        parted = splits.last_step[index] == self.step
        return Cut(self.round, self._node[path].tolist(), (source, target), sides if parted else None)

    @property
    def caveat(self) -> str | None:
        """What the user should know if the network gives the cut rule little to go by."""
        cut, start = self.parameters.cut, self.start
        if cut in ("oldest", "newest") and start.ages == "listing":
            return "This network has no times, so a link's age is only its place in the list."
        if cut in ("weakest", "strongest") and len(np.unique(start.weights)) == 1:
            side = "rival" if cut == "weakest" else "leader"
            return f"All links weigh the same, so the cut is always the one nearest the {side}."
        return None

    def sample(self) -> Sample:
        network, splits, overlap = self.network, self.splits, None
        if self.step in self.round_ends:
            # Fragments only split, so the best matching pairs each with its larger side.
            smaller_sides = np.minimum(splits.middle - splits.begin, splits.end - splits.middle)
            overlap = network.nodes - int(smaller_sides[splits.round == self.round].sum())
        fragments = partition(self.start, self.fragments)
        return {
            "step": self.step,
            "round": self.round,
            "modularity": fragments.modularity,
            "transitivity": transitivity(network),
            "assortativity": assortativity(network),
            "fragments": fragments.groups,
            "overlap": overlap,
            "overlap_share": None if overlap is None else overlap / network.nodes,
        }

    def state(self) -> State:
        return {}

    def restore(self, step: int, state: State) -> None:
        self.step = step

    def tables(self) -> dict[str, Table]:
        start, splits, leaders = self.start, self.splits, self.leaders
        cut_links = start.links[splits.cuts[: self.step]]
        split_of_cut = np.searchsorted(splits.last_step, np.arange(1, self.step + 1))
        cuts: Table = {
            "round": splits.round[split_of_cut].tolist(),
            "source": start.names_of(cut_links[:, 0]),
            "target": start.names_of(cut_links[:, 1]),
            "step": list(range(1, self.step + 1)),
            "leader": start.names_of(splits.leader[split_of_cut]),
            "rival": start.names_of(splits.rival[split_of_cut]),
        }
        heads, sizes = np.unique(leaders, return_counts=True)
        by_size = np.argsort(-sizes, kind="stable")
        fragments: Table = {"leader": start.names_of(heads[by_size]), "size": sizes[by_size].tolist()}
        for name, values in start.attributes.items():
            if two_values(values):
                theta = polarisation(leaders, values)[by_size].tolist()
                fragments[f"theta_{name}"] = [None if np.isnan(value) else value for value in theta]
        return self._network_tables(leader=start.names_of(leaders)) | {"cuts": cuts, "fragments": fragments}


@dataclass(frozen=True, eq=False)
class Split:
    """The outcome of a whole splitting. Nodes are given by number."""

    leaders: Integers  # (N,) the leader of each node's final fragment
    rounds: int  # in which something split
    cuts: Integers  # (cuts, 2) the links, in the order cut
    network: Network  # what is left

    @property
    def sizes(self) -> Integers:
        """Of the fragments, largest first."""
        return np.sort(np.unique(self.leaders, return_counts=True)[1])[::-1]


def split(
    network: NetworkLike, cut: CutRule = "oldest", *, shuffle: bool = False, seed: int | None = None
) -> Split:
    """Split a network between rival leaders until every fragment is final.

    The seed matters only with `shuffle`.

    >>> import networkx as nx
    >>> split(nx.path_graph(5)).leaders.tolist()
    [1, 1, 1, 3, 3]
    """
    model = Splitting(network=network, cut=cut, shuffle=shuffle, seed=seed)
    model.advance(model.last_step)
    return Split(model.leaders, model.round, model.start.links[model.splits.cuts], model.network)
