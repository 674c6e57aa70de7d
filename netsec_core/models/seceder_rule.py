"""One step of the networked seceder model (Grönlund and Holme, II.2), in the paper's four parts.

`seceder_batches` calls these, and supplies the eccentricities that part 2 compares.
"""

from typing import NamedTuple

import numpy as np

from ..graph.arrays import Flags, Integers, Words, sort_first, whole
from ..graph.draws import Purpose, below, sample_first, start_draws, uniform
from ..graph.jit import inner
from ..graph.link_table import LinkTable, add_link, neighbours, remove_links

__all__ = ["Rule", "Scratch", "choose_role_model", "draw_candidates", "move"]


class Rule(NamedTuple):
    seed: int
    p: float
    spare_nearby: bool


class Scratch(NamedTuple):
    draws: Words
    taken: Flags  # (N,) all false between steps
    targets: Integers  # (N,) the mover's new neighbours, in the order linked
    pool: Integers  # (N,)
    around: Integers  # (N,)


@inner
def draw_candidates(rule: Rule, scratch: Scratch, step: int, candidates: Integers) -> None:
    """1. Draw different nodes uniformly."""
    start_draws(scratch.draws, rule.seed, Purpose.CANDIDATES.value, step)
    for index in range(len(candidates)):
        candidates[index] = _take_any(scratch)
    for candidate in candidates:
        scratch.taken[candidate] = False


@inner
def choose_role_model(
    rule: Rule, scratch: Scratch, step: int, candidates: Integers, reach: Integers, eccentricity: Integers
) -> int:
    """2. The least central: in the smallest component, then the most eccentric, then by lot."""
    tied, count, lowest = scratch.pool, 0, 0
    for index in range(len(candidates)):
        centrality = reach[index] * len(tied) - eccentricity[index]
        if count == 0 or centrality < lowest:
            count, lowest = 0, centrality
        if centrality == lowest:
            tied[count] = candidates[index]
            count += 1
    start_draws(scratch.draws, rule.seed, Purpose.TIE.value, step)
    return int(tied[below(scratch.draws, count)])


@inner
def move(
    table: LinkTable, rule: Rule, scratch: Scratch, step: int, role_model: int, lanes: np.uint64
) -> tuple[int, int, int]:
    """3 and 4, in the given lanes. Returns the mover, its degree and how many links strayed."""
    draws, taken, targets, pool, _ = scratch
    nodes = len(taken)
    start_draws(draws, rule.seed, Purpose.MOVE.value, step)

    # 3. The mover gives up its links, and joins the role model and the role model's neighbours.
    mover = below(draws, nodes - 1)
    mover += mover >= role_model
    degree = remove_links(table, mover, lanes)
    if degree == 0:
        return mover, 0, 0
    taken[mover] = taken[role_model] = True
    targets[0] = role_model
    linked = _take_from_pool(scratch, neighbours(table, role_model, pool), whole(1), degree)
    if rule.spare_nearby and linked < degree:
        linked = _take_from_pool(scratch, _pool_second_neighbours(table, scratch, linked), linked, degree)
    for index in range(linked, degree):
        targets[index] = _take_any(scratch)

    # 4. With probability p, each of its links strays to a random node.
    strayed = 0
    for index in range(degree):
        if uniform(draws) < rule.p and degree < nodes - 1:
            abandoned, targets[index] = targets[index], _take_any(scratch)
            taken[abandoned] = False
            strayed += 1

    for index in range(degree):
        add_link(table, mover, targets[index], step * nodes + index, lanes)
        taken[targets[index]] = False
    taken[mover] = False
    return mover, degree, strayed


@inner
def _take_any(scratch: Scratch) -> int:
    """Draw uniformly from the nodes not yet taken."""
    while True:
        node = below(scratch.draws, len(scratch.taken))
        if not scratch.taken[node]:
            scratch.taken[node] = True
            return node


@inner
def _take_from_pool(scratch: Scratch, size: int, linked: int, degree: int) -> int:
    """Draw the mover's next targets from the pool, while both last. Returns how many it has now."""
    wanted = min(size, degree - linked)
    sample_first(scratch.draws, scratch.pool, size, wanted)
    for index in range(wanted):
        scratch.targets[linked + index] = scratch.pool[index]
        scratch.taken[scratch.pool[index]] = True
    return linked + wanted


@inner
def _pool_second_neighbours(table: LinkTable, scratch: Scratch, linked: int) -> int:
    """Fill the pool, in node order, with the nodes now at distance two from the mover."""
    _, taken, targets, pool, around = scratch
    size = 0
    for index in range(linked):
        for place in range(neighbours(table, targets[index], around)):
            if not taken[around[place]]:
                taken[around[place]] = True
                pool[size] = around[place]
                size += 1
    for index in range(size):
        taken[pool[index]] = False
    sort_first(pool, size)
    return size
