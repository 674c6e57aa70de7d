import pytest
from tiny_effort import TINY

import netsec_core as ns
from netsec_core.experiments import running
from netsec_core.experiments.papers import lab as lab_module
from netsec_core.experiments.papers.lab import Lab
from netsec_core.experiments.papers.series import FULL, QUICK, by_p, link_orders
from netsec_core.experiments.pools import open_pool


def run(series, store=None, seed=1, progress=None):
    lab = Lab(TINY, seed)
    with open_pool(1) as pool:
        lab.run(series, pool, progress, store)
    return lab


def test_each_row_of_runs_can_be_run_again_by_itself():
    table = run([by_p]).table(by_p)
    assert set(table["spare"]) == {"anywhere", "nearby"}
    for row in 7, -1:
        model = ns.Seceder(**{name: table[name][row] for name in ("nodes", "edges", "p", "spare", "seed")})
        model.advance(table["steps"][row])
        assert ns.measure(model.network).modularity == table["modularity"][row]


def test_stored_runs_are_not_repeated_and_belong_to_their_seed(tmp_path, monkeypatch):
    wanted = by_p, link_orders
    first, other = run(wanted, tmp_path), run(wanted, tmp_path, seed=2)
    monkeypatch.setattr(running, "observe", pytest.fail)
    monkeypatch.setattr(lab_module, "_observe", pytest.fail)
    again = run(wanted, tmp_path)
    for series in wanted:
        assert again.table(series) == first.table(series) != other.table(series)


def test_progress_only_rises_and_ends_complete():
    told = []
    run([link_orders, by_p], progress=lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)


def test_the_full_mode_has_the_papers_sizes():
    assert (max(FULL.by_size), FULL.networks, FULL.null) == (10_000, 1000, 10)
    assert all(max(effort.by_size) // 2 in effort.by_size for effort in (QUICK, FULL))
