import pytest
from tiny_effort import TINY

import netsec_core as ns
from netsec_core.experiments import reproduction
from netsec_core.experiments.papers import gallery
from netsec_core.experiments.papers.gallery import compute_and_keep, kept_figures


@pytest.fixture(autouse=True)
def tiny(monkeypatch):
    for module in gallery, reproduction:
        monkeypatch.setattr(module, "QUICK", TINY)


def test_figures_that_share_runs_are_kept_together_as_the_command_makes_them(tmp_path):
    told = []
    compute_and_keep(tmp_path, ["kkh2", "kkh6"], lambda name, done, total: told.append(name))
    assert set(told) == {"kkh2"}
    assert list(kept_figures(tmp_path).values()) == ns.reproduce("kkh2", "kkh3-5", "kkh6").figures


@pytest.mark.parametrize("damage", [b"", b'{"name": "link', b"[]", b"\xff"])
def test_a_damaged_figure_is_computed_again(tmp_path, damage):
    compute_and_keep(tmp_path, ["link-order"], lambda *_: None)
    [path] = tmp_path.rglob("*.json")
    sound = path.read_bytes()
    path.write_bytes(damage)
    assert kept_figures(tmp_path) == {}
    compute_and_keep(tmp_path, ["link-order"], lambda *_: None)
    assert path.read_bytes() == sound
