"""The papers' starting networks."""

import numpy as np

from ..errors import ParameterError
from .arrays import Integers, Words
from .draws import Purpose, below, checked_seed, new_draws, start_draws
from .jit import kernel
from .network import MAX_EDGES, Network

__all__ = ["barabasi_albert", "barabasi_albert_edges", "check_edges", "random_network"]


def check_edges(nodes: int, edges: int) -> None:
    if nodes < 0:
        raise ParameterError({"nodes": "Must be at least 0."})
    pairs = nodes * (nodes - 1) // 2
    if not 0 <= edges <= pairs:
        raise ParameterError(
            {"edges": f"{nodes:,} nodes have only {pairs:,} pairs, so {edges:,} links do not fit."}
        )


def random_network(nodes: int, edges: int, seed: int) -> Network:
    """A uniformly random network with exactly so many nodes and links."""
    check_edges(nodes, edges)
    links = np.empty((edges, 2), np.int32)
    _draw_pairs(new_draws(), checked_seed(seed), nodes, links, np.zeros(2 * edges + 1, np.int64))
    return Network(range(nodes), links, np.ones(edges), ages="birth")


@kernel
def _draw_pairs(draws: Words, seed: int, nodes: int, links: Integers, drawn: Integers) -> None:
    """`drawn` is an open-addressing hash set of the pairs so far, in which 0 marks a free slot."""
    start_draws(draws, seed, Purpose.START.value, 0)
    made = 0
    while made < len(links):
        first, second = below(draws, nodes), below(draws, nodes)
        if first == second:
            continue
        pair = min(first, second) * nodes + max(first, second)
        slot = pair * 1_000_003 % len(drawn)
        while drawn[slot] != 0 and drawn[slot] != pair:
            slot = (slot + 1) % len(drawn)
        if drawn[slot] == 0:
            drawn[slot] = pair
            links[made, 0], links[made, 1] = first, second
            made += 1


def barabasi_albert_edges(nodes: int, attach: int) -> int:
    """The number of links in such a network, if there can be one."""
    if not 0 < attach < nodes:
        raise ParameterError(
            {"attach": f"Attaching {attach:,} links takes at least {attach + 1:,} nodes, not {nodes:,}."}
        )
    edges = attach * (attach + 1) // 2 + (nodes - attach - 1) * attach
    if edges > MAX_EDGES:
        raise ParameterError({"attach": f"That makes {edges:,} links; the limit is {MAX_EDGES:,}."})
    return edges


def barabasi_albert(nodes: int, attach: int, seed: int) -> Network:
    """A complete network on `attach` + 1 nodes, grown by preferential attachment.

    Each later node links to `attach` different older ones, drawn in proportion to degree. Its
    links are aged in the order drawn, on which the results of splitting depend.
    """
    edges = barabasi_albert_edges(nodes, attach)
    ends = np.empty(2 * edges, np.int32)
    _attach_nodes(new_draws(), checked_seed(seed), attach, ends, np.zeros(nodes, np.int64))
    return Network(range(nodes), ends, np.ones(edges), ages="birth")


@kernel
def _attach_nodes(draws: Words, seed: int, attach: int, ends: Integers, chosen_by: Integers) -> None:
    start_draws(draws, seed, Purpose.START.value, 0)
    filled = 0
    for node in range(1, len(chosen_by)):
        older_ends = filled
        for index in range(min(node, attach)):
            target = index
            if node > attach:
                # A node is among the link ends as often as its degree.
                target = ends[below(draws, older_ends)]
                while chosen_by[target] == node:
                    target = ends[below(draws, older_ends)]
                chosen_by[target] = node
            ends[filled], ends[filled + 1] = node, target
            filled += 2
