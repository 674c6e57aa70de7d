"""One run of a sweep: take it to its end, and measure it as its model calls for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..files.csv_text import as_columns, csv_bytes
from ..graph.arrays import Integers
from ..graph.draws import derived_seed
from ..graph.network import Network
from ..measures.distances import community_distances
from ..measures.greedy import communities
from ..measures.partitions import Partition, polarisation, two_values
from ..measures.structure import assortativity, transitivity
from ..measures.tracking import overlap
from ..measures.weibull import LARGE_SIZES, SMALL_SIZES, fit_weibull
from ..models.seceder import Seceder
from ..models.splitting import Splitting
from ..models.traits import Traits
from ..runs.recipe import Recipe
from ..runs.run import Run
from .recording import Measures, Outcome, Protocol, advance, counts_table, finish, null_levels, sampled

__all__ = ["Outcome", "network_measures", "observe", "observer_of"]


def observe(recipe: Recipe, protocol: Protocol) -> Outcome:
    run = Run(recipe)
    outcome = observer_of(recipe.model).observe(run, protocol)
    if "networks" in protocol.keep:
        outcome.files.update({name: csv_bytes(table).decode() for name, table in run.model.tables().items()})
    return outcome


def network_measures(network: Network, found: Partition, distances: bool = False) -> Measures:
    """Of a network and its communities."""
    largest = int(np.bincount(network.components).max())
    measures: Measures = {
        "modularity": found.modularity,
        "transitivity": transitivity(network),
        "assortativity": assortativity(network),
        "groups": found.groups,
        "groups_of_two_or_more": found.groups_of_two_or_more,
        "largest_component_share": largest / network.nodes,
        "isolated_nodes": network.nodes - int(np.count_nonzero(network.degrees)),
        "degree_variance": (network.nodes * int(network.degrees @ network.degrees) - 4 * network.edges**2)
        / network.nodes**2,
    }
    if distances:
        lengths = community_distances(network, found.labels)
        inside, between = lengths.l_intra, lengths.l_inter
        gap = None if inside is None or between is None else between - inside
        measures |= {"l_intra": inside, "l_inter": between, "l_difference": gap}
    return measures


def _seceder(run: Run, protocol: Protocol) -> Outcome:
    model = run.model
    assert isinstance(model, Seceder)
    tracking, with_overlap = "tracking" in protocol.measures, "overlap" in protocol.measures
    previous_step, samples, kept = max(0, (run.steps - 1) // run.every * run.every), [], None
    if tracking or "series" in protocol.keep:
        samples = sampled(run)
        kept = samples[-1]["overlap"]
    elif with_overlap and run.steps:
        advance(run, previous_step)
        previous = communities(model.network).labels
    advance(run, run.steps)
    network, found = model.network, communities(model.network)
    distances = "distances" in protocol.measures
    measures = network_measures(network, found, distances)
    if with_overlap:
        if run.steps and not samples:
            kept = overlap(previous, found.labels)
        share = None if kept is None else kept / network.nodes
        measures |= {"overlap": kept, "overlap_share": share, "overlap_steps": run.steps - previous_step}
    if tracking and model.communities:
        measures |= {name: value for name, value in samples[-1].items() if name.startswith("steady_")}
        measures["births"] = model.communities.births
        measures["group_age"] = float(run.steps - model.communities.born.mean())
    measures |= null_levels(
        network,
        derived_seed(model.seed, run.steps),
        protocol.null,
        lambda rewired: network_measures(rewired, communities(rewired), distances),
    )
    tables = {"series": as_columns(samples)} if "series" in protocol.keep else {}
    if "distributions" in protocol.keep:
        tables |= {
            "degrees": counts_table("degree", network.degrees),
            "sizes": counts_table("size", found.sizes),
        }
    return Outcome(measures, tables)


def _fragment_sizes(model: Splitting) -> tuple[int, Integers]:
    """That of the hub, the node of highest degree at the start, and the others."""
    fragments = model.fragments
    sizes, hubs = np.bincount(fragments), fragments[model.start.degrees.argmax()]
    return int(sizes[hubs]), np.delete(sizes, hubs)


def _split_measures(model: Splitting, protocol: Protocol) -> Measures:
    hubs, others = _fragment_sizes(model)
    sample = model.sample()
    measures: Measures = {
        "hub_fragment": hubs,
        "largest_fragment": int(others.max(initial=hubs)),
        "rounds": model.round,
        "cuts": model.step,
        **{name: sample[name] for name in ("fragments", "modularity", "transitivity", "assortativity")},
        **{name: sample[name] for name in ("overlap", "overlap_share")},
    }
    if "weibull" in protocol.measures:
        for sizes, between in ("small", SMALL_SIZES), ("large", LARGE_SIZES):
            law = fit_weibull([others], between)
            measures |= {
                f"weibull_a_{sizes}": law.a if law else None,
                f"weibull_b_{sizes}": law.b if law else None,
            }
    for name, values in model.start.attributes.items():
        if two_values(values):
            theta = polarisation(model.fragments, values)[model.fragments[model.start.degrees.argmax()]]
            measures[f"hub_theta_{name}"] = None if np.isnan(theta) else float(theta)
    return measures


def _splitting(run: Run, protocol: Protocol) -> Outcome:
    model = run.model
    assert isinstance(model, Splitting)
    tables, start = finish(run, protocol), model.start
    to_the_end = run.steps == model.last_step

    def split_alike(rewired: Network) -> Measures:
        weighted = rewired.with_links(rewired.links, start.weights)
        twin = Splitting(network=weighted, seed=model.seed, **model.parameters.values(weighted))
        twin.advance(twin.last_step if to_the_end else run.steps)
        return _split_measures(twin, protocol)

    measures = _split_measures(model, protocol)
    measures |= null_levels(start, derived_seed(model.seed, 0), protocol.null, split_alike)
    if "distributions" in protocol.keep:
        tables["degrees"] = counts_table("degree", model.network.degrees)
        tables["sizes"] = counts_table("size", _fragment_sizes(model)[1])
    return Outcome(measures, tables)


def _traits(run: Run, protocol: Protocol) -> Outcome:
    model = run.model
    assert isinstance(model, Traits)
    tables = finish(run, protocol)
    if "distributions" in protocol.keep:
        tables["sizes"] = counts_table("size", np.bincount(model.groups))
    sample = model.sample()
    return Outcome(
        {"groups": sample["groups"], "spread": sample["spread"], "mean_trait": sample["mean"]}, tables
    )


def _last_sample(run: Run, protocol: Protocol) -> Outcome:
    tables = finish(run, protocol)
    return Outcome({name: value for name, value in run.model.sample().items() if name != "step"}, tables)


@dataclass(frozen=True)
class Observer:
    observe: Callable[[Run, Protocol], Outcome]
    steps: Any  # unless the sweep says
    optional: tuple[str, ...] = ()  # kinds of measure
    usual: tuple[str, ...] = ()  # those of them that are taken unless the sweep says
    has_null: bool = True


_OBSERVERS = {
    "seceder": Observer(_seceder, "10N", ("distances", "overlap", "tracking"), ("distances", "overlap")),
    "splitting": Observer(_splitting, None, ("weibull",)),
    "traits": Observer(_traits, "400N", has_null=False),
}


def observer_of(model: str) -> Observer:
    """A model with none of its own is measured by its last sample."""
    return _OBSERVERS.get(model, Observer(_last_sample, None, has_null=False))
