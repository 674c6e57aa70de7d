"""The networked seceder model (Grönlund and Holme, arXiv cond-mat/0312010).

The rule itself is in `seceder_rule`.
"""

from dataclasses import asdict, dataclass, fields
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from ..errors import ParameterError
from ..graph.arrays import Integers
from ..graph.draws import derived_seed, new_draws
from ..graph.generators import check_edges, random_network
from ..graph.link_table import link_table
from ..graph.network import MAX_EDGES, MAX_NODES, Network
from ..graph.search import new_search
from ..measures.greedy import communities
from ..measures.null_model import NullLevel, null_level
from ..measures.steady import steady_groups
from ..measures.structure import assortativity, transitivity
from ..measures.tracking import Tracked, compare, track
from .base import NetworkModel, Sample, State, Table
from .parameters import About, Parameters, Size
from .seceder_batches import new_batch, take_steps
from .seceder_rule import Rule, Scratch

__all__ = ["Move", "Seceder", "SecederParameters"]

# The null model follows the degrees, which change slowly, and costs ten times the other measures.
_SAMPLES_BETWEEN_NULL_LEVELS = 50

# A kernel cannot be interrupted, so each call gets about this much work, in link visits.
_WORK_PER_CALL = 10**8


def _three_links_a_node(values: dict[str, Any]) -> int:
    nodes: int = values["nodes"]
    return min(3 * nodes, nodes * (nodes - 1) // 2)


class SecederParameters(Parameters):
    nodes: Annotated[
        int,
        Field(ge=2, le=MAX_NODES),
        About("Nodes", "How many people the network has.", "N", (10, 1000, 10), generator=True),
    ] = 600
    edges: Annotated[
        int,
        Field(ge=0, le=MAX_EDGES),
        About(
            "Links", "How many links join them; three a node unless set.", "M", (10, 3000, 10), generator=True
        ),
    ] = Field(default_factory=_three_links_a_node)
    p: Annotated[
        float,
        Field(ge=0, le=1),
        About(
            "Stray links",
            "The chance that each of the mover's links goes to a random node instead.",
            "p",
            (0, 1, 0.01),
            live=True,
        ),
    ] = 0.1
    candidates: Annotated[
        int,
        Field(ge=1, le=MAX_NODES),
        About(
            "Candidates",
            "The least central of so many random nodes is the role model; 1 means no preference.",
            slider=(1, 10, 1),
            live=True,
        ),
    ] = 3
    spare: Annotated[
        Literal["anywhere", "nearby"],
        About(
            "Spare links",
            "Where the mover's links go once the role model's neighbours run out: "
            "to any node, as in the paper, or to friends of friends.",
            live=True,
        ),
    ] = "anywhere"

    def generated_size(self) -> Size:
        return Size(self.nodes, self.edges)

    def check(self, network: Network | Size | None) -> None:
        if network is None:
            check_edges(self.nodes, self.edges)
        elif network.nodes < 2:
            raise ParameterError({"network": "A mover and a role model take at least 2 nodes."})
        nodes = self.nodes if network is None else network.nodes
        if self.candidates > nodes:
            raise ParameterError(
                {"candidates": f"{nodes:,} nodes cannot give {self.candidates:,} different candidates."}
            )


@dataclass(frozen=True)
class Move:
    """What happened in one step. Nodes are given by number."""

    candidates: list[int]
    component_sizes: list[int]
    eccentricities: list[int]
    role_model: int
    mover: int
    targets: list[int]  # the mover's new neighbours
    strayed: int  # how many of those links went astray


class Seceder(NetworkModel[SecederParameters]):
    """Nodes move next to whoever stands out, and communities form.

    >>> model = Seceder(nodes=200, edges=600, p=0.1, seed=1)
    >>> model.advance(2000)
    >>> model.network
    <Network of 200 nodes and 600 links>
    """

    name = "seceder"
    title = "Networked seceder"
    Parameters = SecederParameters

    last_move: Move | None
    communities: Tracked | None  # the paper's, at the latest sample
    steady: Tracked | None
    tracks_communities = True  # without their identities a sample takes a third less, and is the same

    def _begin(self) -> None:
        parameters = self.parameters
        self.start = self.given or random_network(parameters.nodes, parameters.edges, self.seed)
        nodes = self.start.nodes
        self._search, self._batch = new_search(nodes), new_batch(parameters.candidates)
        self._scratch = Scratch(new_draws(), np.zeros(nodes, np.bool_), *np.zeros((3, nodes), np.int64))
        self._samples = 0
        self.communities = self.steady = None
        # The starting links were born before step 1, and their birth number finds their weight.
        self._load(self.start.links, np.arange(-self.start.edges, 0))

    def _load(self, links: Integers, born: Integers) -> None:
        self._table = link_table(self.start.nodes, links, born)
        self._network: Network | None = None
        self.last_move = None

    @property
    def default_steps(self) -> int:
        return 10 * self.start.nodes

    @property
    def default_every(self) -> int:
        return max(1, round(self.start.nodes / 100))

    @property
    def network(self) -> Network:
        if self._network is None:
            links, born = self._links_by_age()
            weights, starting = np.ones(len(born)), born[: born.searchsorted(0)]
            weights[: len(starting)] = self.start.weights[starting]
            self._network = self.start.with_links(links, weights)
        return self._network

    def _links_by_age(self) -> tuple[Integers, Integers]:
        by_age = self._table.born[: self.start.edges].argsort()
        return self._table.ends.reshape(-1, 2).take(by_age, axis=0), self._table.born[by_age]

    def _advance(self, steps: int) -> None:
        width = self.parameters.candidates
        rule = Rule(self.seed, self.parameters.p, self.parameters.spare == "nearby")
        if len(self._batch.candidates) != width * len(self._batch.role_models):
            self._batch = new_batch(width)
        batch, goal = self._batch, self.step + steps
        steps_per_call = max(1, _WORK_PER_CALL // (width * (self.start.nodes + self.start.edges)))
        self._network = None
        while self.step < goal:
            first, self.step = self.step + 1, min(goal, self.step + steps_per_call)
            place, mover, degree, strayed = take_steps(
                self._table, self._search, batch, rule, self._scratch, first, self.step
            )
        last = slice(place * width, (place + 1) * width)
        self.last_move = Move(
            candidates=batch.candidates[last].tolist(),
            component_sizes=batch.reach[last].tolist(),
            eccentricities=batch.eccentricity[last].tolist(),
            role_model=int(batch.role_models[place]),
            mover=mover,
            targets=self._scratch.targets[:degree].tolist(),
            strayed=strayed,
        )

    def sample(self) -> Sample:
        network, first = self.network, self._samples == 0
        greedy = communities(network)
        steady = steady_groups(network, self.steady.labels if self.steady else None, greedy)
        follow = track if self.tracks_communities else compare
        self.communities = follow(self.communities, greedy.labels, self.step)
        self.steady = track(self.steady, steady.labels, self.step)
        null = NullLevel(None, None, None)
        if self._samples % _SAMPLES_BETWEEN_NULL_LEVELS == 0:
            null = null_level(network, derived_seed(self.seed, self.step))
        self._samples += 1
        return {
            "step": self.step,
            "modularity": greedy.modularity,
            "transitivity": transitivity(network),
            "assortativity": assortativity(network),
            "groups": greedy.groups,
            "overlap": None if first else self.communities.overlap,
            "overlap_share": None if first else self.communities.overlap / network.nodes,
            "groups_of_two_or_more": greedy.groups_of_two_or_more,
            "steady_modularity": steady.modularity,
            "steady_groups": steady.groups,
            "steady_overlap": None if first else self.steady.overlap,
            "steady_overlap_share": None if first else self.steady.overlap / network.nodes,
            **{f"null_{name}": value for name, value in vars(null).items()},
        }

    def state(self) -> State:
        links, born = self._links_by_age()
        state = {"links": links, "born": born, "samples": np.asarray(self._samples)}
        for kind, tracked in ("communities", self.communities), ("steady", self.steady):
            if tracked is not None:
                state |= {f"{kind}_{name}": np.asarray(value) for name, value in asdict(tracked).items()}
        return state

    def restore(self, step: int, state: State) -> None:
        def tracked(kind: str) -> Tracked | None:
            if not self._samples:
                return None
            values: list[Any] = [state[f"{kind}_{field.name}"] for field in fields(Tracked)]
            return Tracked(*(value if value.ndim else value.item() for value in values))

        self.step, self._samples = step, int(state["samples"])
        self._load(state["links"], state["born"])
        self.communities, self.steady = tracked("communities"), tracked("steady")

    def tables(self) -> dict[str, Table]:
        """Groups are given by identity, as of the latest sample."""
        if self.communities is None or self.steady is None:
            return self._network_tables(community=communities(self.network).labels.tolist())
        return self._network_tables(
            community=self.communities.identity[self.communities.labels].tolist(),
            steady_group=self.steady.identity[self.steady.labels].tolist(),
        )
