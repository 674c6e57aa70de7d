import pytest
from netsec_dashboard.components.experiments.form import read_form, sweep_of
from netsec_dashboard.components.shelf import Shelf

from netsec_core import InputError


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"nodes": "30000"}, "30,000 nodes"),
        ({"nodes": "1000", "mean_degree": "500"}, "250,000 links"),
        ({"nodes": "10", "replicates": "20001"}, "20,001 runs"),
        ({"nodes": "10", "steps": "1000000000000"}, "of one core’s time"),
        ({"nodes": "10", "steps": "90000", "replicates": "1", "measures": ["tracking"]}, "samples in a run"),
        ({"nodes": "100", "replicates": "900", "keep": ["series"]}, "MB of kept data"),
        ({"p": "0," * 2000}, "too long"),
        ({"network": "../karate"}, "no such network"),
        ({"out": "elsewhere"}, "no such setting"),
        ({"scheduler": "anywhere"}, "no such setting"),
    ],
)
def test_the_page_refuses_what_is_beyond_it(tmp_path, typed, words):
    controls = [{"id": {"name": name}, "value": value} for name, value in typed.items()]
    with pytest.raises(InputError, match=words):
        sweep_of(read_form("seceder", controls), Shelf(tmp_path), "visitor")


def test_a_given_network_silences_the_generators_fields():
    typed = {
        "network": "karate",
        "nodes": "200",
        "mean_degree": "6",
        "p": " 0.2 ",
        "seed": "",
        "measures": [],
    }
    form = read_form("seceder", [{"id": {"name": name}, "value": value} for name, value in typed.items()])
    assert form == {"model": "seceder", "network": "karate", "p": "0.2", "measures": "none"}
