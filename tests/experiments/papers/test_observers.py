import networkx as nx
import numpy as np
import pytest

import netsec_core as ns
from netsec_core.experiments.papers.observers import follow_groups, split_in_three_orders


def test_a_history_has_the_numbers_of_the_same_run_sampled_at_every_step():
    recipe = ns.Recipe.parse("seceder", {"nodes": 60, "p": 0}, seed=3, steps=220, every=1)
    run, samples, seen = ns.Run(recipe), [], {}
    for sample in run.replay():
        samples.append(sample)
        groups = run.model.communities
        for identity, size in zip(groups.identity, groups.sizes, strict=True):
            seen.setdefault(identity, []).append((sample["step"], size))
    lives = [len(life) for life in seen.values() if life[0][0] <= 120 and max(size for _, size in life) > 1]
    q, c, y = (
        [sample[name] for sample in samples[:101]] for name in ("modularity", "transitivity", "overlap")
    )

    measured = follow_groups(recipe).measures
    assert measured["modularity_rise"] == pytest.approx(q[100] - q[0])
    assert measured["correlation"] == pytest.approx(np.corrcoef(q, c)[0, 1])
    assert measured["overlap"] == pytest.approx(np.mean(y[1:]))
    assert measured["median_life"] == np.median(lives)
    assert measured["lives_up_to_100"] == pytest.approx(np.mean(np.array(lives) <= 100))


@pytest.mark.parametrize(("order", "sign"), [("drawn", 0), ("ascending", 1), ("descending", -1)])
def test_only_the_order_of_each_newcomers_links_changes(order, sign):
    recipe = ns.Recipe.parse("splitting", {"nodes": 300, "attach": 3, "cut": "newest"}, seed=5)
    network = recipe.begin().start
    links = sorted(network.links.tolist(), key=lambda link: (link[0], sign * link[1]))
    left = ns.split(network.with_links(np.array(links)), "newest").network.to_networkx()
    hubs = nx.node_connected_component(left, int(network.degrees.argmax()))
    assert split_in_three_orders(recipe).measures[f"hub_fragment_{order}"] == len(hubs)
