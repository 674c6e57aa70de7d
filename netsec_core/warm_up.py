"""Compile every kernel, or load it from the cache: `python -m netsec_core.warm_up`."""

from importlib import import_module

from .figures.views import view_of
from .graph.draws import permutation
from .graph.generators import random_network
from .graph.jit import cache_folder
from .graph.layout import Layout
from .measures.distances import community_distances
from .models.catalogue import MODELS
from .runs.recipe import Recipe
from .runs.run import Run

__all__ = ["is_compiled", "load_solvers", "warm_up"]

_DONE = "complete"


def is_compiled() -> bool:
    return (cache_folder() / _DONE).exists()


def warm_up() -> None:
    for model in MODELS:
        view = view_of(Run(Recipe.parse(model, {"nodes": 30}, seed=1)))
        view.advance_to(2)
        view.story()
        view.snapshots()
    network = random_network(10, 20, seed=1)
    Layout(network.nodes).relax(network)
    community_distances(network)
    permutation(2, seed=1)
    if not is_compiled():
        cache_folder().mkdir(parents=True, exist_ok=True)
        (cache_folder() / _DONE).touch()


def load_solvers() -> None:
    """SciPy's, which take half a second. A run's first sample does without them."""
    import_module("scipy.optimize")
    import_module("scipy.sparse.csgraph")


if __name__ == "__main__":
    warm_up()
