"""What the papers ask of a run that a sweep does not measure."""

from collections.abc import Iterator

import numpy as np

from ...graph.generators import barabasi_albert
from ...graph.network import Network
from ...measures.greedy import communities
from ...measures.structure import transitivity
from ...measures.tracking import Tracked, overlap, track
from ...models.seceder import Seceder
from ...models.splitting import split
from ...runs.recipe import Recipe
from ..observing import Outcome
from ..workers import stop_if_cancelled

__all__ = ["FOLLOWED_STEPS", "SHOWN_STEPS", "follow", "follow_groups", "split_in_three_orders"]

SHOWN_STEPS = 100
"""The length of the paper's figure 9."""

FOLLOWED_STEPS = 600
"""Within the figure's own steps no group could be seen to outlive them."""


def follow(recipe: Recipe) -> Iterator[tuple[Network, float | None, Tracked]]:
    """The seceder's network, its Q and its communities at every step, from 0."""
    model, groups = recipe.begin(), None
    assert isinstance(model, Seceder)
    for step in range((recipe.steps or 0) + 1):
        stop_if_cancelled()
        model.advance(step - model.step)
        found = communities(model.network)
        groups = track(groups, found.labels, step)
        yield model.network, found.modularity, groups


def follow_groups(recipe: Recipe) -> Outcome:
    """The numbers of figure 9, for one run. Lives and ages are those of groups of two or more."""
    networks, modularity, samples = zip(*follow(recipe), strict=True)
    clustering = [transitivity(network) for network in networks[: SHOWN_STEPS + 1]]
    overlaps = np.array([sample.overlap for sample in samples[1 : SHOWN_STEPS + 1]])
    later = samples[SHOWN_STEPS:]

    born: dict[int, int] = {}
    last_seen: dict[int, int] = {}
    sizes, ages = [], []
    for step, sample in enumerate(samples):
        last_seen.update(dict.fromkeys(sample.identity.tolist(), step))
        real = sample.sizes > 1
        born.update(zip(sample.identity[real].tolist(), sample.born[real].tolist(), strict=True))
        if step >= SHOWN_STEPS:
            sizes += sample.sizes[real].tolist()
            ages += (step - sample.born[real]).tolist()
    # A group born later could not be followed for long enough.
    lives = np.array(
        [last_seen[group] + 1 - birth for group, birth in born.items() if birth < len(samples) - SHOWN_STEPS]
    )

    def overlap_apart(steps: int) -> float:
        starts = range(0, len(later) - steps, 10)
        return float(np.mean([overlap(later[at].labels, later[at + steps].labels) for at in starts]))

    from scipy.stats import spearmanr  # slow to import, and most workers never get here

    return Outcome(
        {
            "modularity_rise": modularity[SHOWN_STEPS] - modularity[0],
            "transitivity_rise": (clustering[-1] or 0) - (clustering[0] or 0),
            "correlation": float(
                np.corrcoef(modularity[: SHOWN_STEPS + 1], np.array(clustering, float))[0, 1]
            ),
            "overlap": float(overlaps.mean()),
            "overlap_within_25_to_75": float(np.mean((overlaps >= 25) & (overlaps <= 75))),
            **{f"later_overlap_{steps}_apart": overlap_apart(steps) for steps in (1, 10, 100)},
            "median_life": float(np.median(lives)),
            "lives_up_to_100": float(np.mean(lives <= SHOWN_STEPS)),
            "age_size_correlation": float(spearmanr(ages, sizes).statistic),
        }
    )


def split_in_three_orders(recipe: Recipe) -> Outcome:
    """The hub's fragment with each newcomer's links aged as drawn, and sorted by their targets."""
    network = barabasi_albert(recipe.parameters["nodes"], recipe.parameters["attach"], recipe.seed)
    newcomers, targets = network.links.T
    hub, sizes = network.degrees.argmax(), {}
    for order, rank in ("drawn", np.arange(network.edges)), ("ascending", targets), ("descending", -targets):
        reordered = network.with_links(network.links[np.lexsort((rank, newcomers))])
        leaders = split(reordered, recipe.parameters["cut"]).leaders
        sizes[f"hub_fragment_{order}"] = int(np.count_nonzero(leaders == leaders[hub]))
    return Outcome({**sizes})
