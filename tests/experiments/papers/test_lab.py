import pytest
from tiny_effort import TINY

import netsec_core as ns
from netsec_core.experiments import running
from netsec_core.experiments.papers import lab as lab_module
from netsec_core.experiments.papers.lab import Lab
from netsec_core.experiments.papers.series import FULL, QUICK, by_p, link_orders, splitting_cases
from netsec_core.experiments.pools import open_pool


def run(series, progress=None):
    lab = Lab(TINY, 1)
    with open_pool(1) as pool:
        lab.run(series, pool, progress)
    return lab


def test_each_row_of_runs_can_be_run_again_by_itself():
    table = run([by_p]).table(by_p)
    assert set(table["spare"]) == {"anywhere", "nearby"}
    for row in 7, -1:
        model = ns.Seceder(**{name: table[name][row] for name in ("nodes", "edges", "p", "spare", "seed")})
        model.advance(table["steps"][row])
        assert ns.measure(model.network).modularity == table["modularity"][row]


def test_an_ensemble_is_run_only_once(monkeypatch):
    lab = run([splitting_cases, link_orders])
    monkeypatch.setattr(running, "observe", pytest.fail)
    monkeypatch.setattr(lab_module, "_observe", pytest.fail)
    with open_pool(1) as pool:
        lab.run([link_orders, splitting_cases], pool)
    assert lab.has_run([splitting_cases])
    assert not lab.has_run([splitting_cases, by_p])


def test_progress_only_rises_and_ends_complete():
    told = []
    run([link_orders, by_p], progress=lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)


def test_the_full_mode_has_the_papers_sizes():
    assert (max(FULL.by_size), FULL.networks, FULL.null) == (10_000, 1000, 10)
    assert all(max(effort.by_size) // 2 in effort.by_size for effort in (QUICK, FULL))
