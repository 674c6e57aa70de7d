"""Many seceder steps for the price of one search.

Nearly all of a step's cost is its candidates' eccentricities, and one search serves 64 sources.
Candidates are known ahead, and a step rarely changes who wins a later one. So a pass

1. guesses the role models of the coming steps and makes their moves, each only in the lanes of
   the steps after it, so that every step's lanes hold the network as that step would find it;
2. surveys all their candidates at once;
3. keeps the steps up to the first wrong guess, and makes that one with its true role model.

A step is kept only if all before it were right, so its survey saw the true network: the run is
the same as one made a step at a time. The winners found for the other steps are the next guesses.
"""

from typing import NamedTuple

import numpy as np

from ..graph.arrays import Integers
from ..graph.jit import kernel
from ..graph.link_table import ALL_LANES, LinkTable, has_room, settle
from ..graph.search import LANES, Search, survey
from .seceder_rule import Rule, Scratch, choose_role_model, draw_candidates, move

__all__ = ["Batch", "new_batch", "take_steps"]


class Batch(NamedTuple):
    """The steps of one pass. The first three arrays hold their candidates end to end."""

    candidates: Integers
    reach: Integers
    eccentricity: Integers
    role_models: Integers  # one a step


def new_batch(candidates: int) -> Batch:
    steps = max(1, LANES // candidates)
    drawn, reach, eccentricity = np.zeros((3, steps * candidates), np.int64)
    return Batch(drawn, reach, eccentricity, np.zeros(steps, np.int64))


@kernel
def take_steps(
    table: LinkTable, search: Search, batch: Batch, rule: Rule, scratch: Scratch, step: int, last_step: int
) -> tuple[int, int, int, int]:
    """Take the steps from `step` to `last_step`.

    Returns the last one's place in the batch, its mover, that one's degree and its strayed links.
    """
    candidates, reach, eccentricity, role_models = batch
    width = len(candidates) // len(role_models)
    informed = kept = mover = degree = strayed = 0
    while step <= last_step:
        steps = min(len(role_models), last_step - step + 1)
        for ahead in range(steps):
            draw_candidates(rule, scratch, step + ahead, candidates[ahead * width : (ahead + 1) * width])
            role_models[ahead] = (
                role_models[ahead + kept + 1] if ahead < informed else candidates[ahead * width]
            )
            if ahead == steps - 1 or not has_room(table):
                steps = ahead + 1
                break
            later_lanes = ALL_LANES << np.uint64((ahead + 1) * width)
            move(table, rule, scratch, step + ahead, role_models[ahead], later_lanes)

        for first in range(0, steps * width, LANES):
            end = min(first + LANES, steps * width)
            survey(table, search, candidates[first:end], reach[first:end], eccentricity[first:end])

        kept = steps - 1
        for ahead in range(steps):
            first, end = ahead * width, (ahead + 1) * width
            winner = choose_role_model(
                rule, scratch, step + ahead, candidates[first:end], reach[first:end], eccentricity[first:end]
            )
            if winner != role_models[ahead]:
                kept, role_models[ahead] = min(kept, ahead), winner
        settle(table, kept * width)
        mover, degree, strayed = move(table, rule, scratch, step + kept, role_models[kept], ALL_LANES)
        settle(table, kept * width)
        step, informed = step + kept + 1, steps - kept - 1
    return kept, mover, degree, strayed
