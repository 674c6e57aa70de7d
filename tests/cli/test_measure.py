import json
import os

import pytest
from network_files import mirror

from netsec_core.cli.main import run_command_line


@pytest.fixture
def netsec(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and gives its standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        with pytest.raises(SystemExit) as ended:
            run_command_line(arguments=line.split())
        assert ended.value.code == status
        return capsys.readouterr()

    return call


def test_the_karate_club_has_its_published_figures(netsec):
    figures = json.loads(netsec("measure karate --json").out)
    expected = {"nodes": 34, "edges": 78, "modularity": 0.380671, "transitivity": 0.255682}
    assert {key: figures[key] for key in expected} == pytest.approx(expected, abs=1e-6)
    assert "-0.475613" in netsec("measure karate").out


def test_options_reach_the_reader_and_the_report_stays_out_of_the_json(netsec, tmp_path):
    (tmp_path / "ring.csv").write_text("n,p,q\n1,a,b\n2,b,c\n3,c,a\n4,a,a\n5,x,y\n", "utf-8")
    printed = netsec("measure ring.csv --json --source p --target 3 --largest-component --directed no")
    figures = json.loads(printed.out)
    assert (figures["nodes"], figures["self_loops_dropped"], figures["assortativity"]) == (3, 1, None)
    assert "source = 'p', target = 'q'" in printed.err


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("measure absent.csv", 1, "absent.csv is neither a file nor one of: karate"),
        ("measure polblogs", 1, "Run `netsec fetch polblogs`"),
        ("measure karate --separator dash", 2, "--separator: Input should be 'comma'"),
        ("measure karate --node-table absent.csv", 1, "absent.csv: No such file"),
        ("run seceder --weight w --out x", 2, "--weight: This option goes with --network."),
        ("fetch blogs", 1, "Choose from karate"),
        (f"fetch polblogs --file {os.devnull}", 1, "does not have the checksum"),
    ],
)
def test_a_mistake_gets_one_line(netsec, line, status, message):
    (only_line,) = netsec(line, status).err.strip().splitlines()
    assert message in only_line


def test_a_fetched_network_is_known_by_its_name(netsec, monkeypatch, private_data_folder):
    with mirror(monkeypatch):
        assert netsec("fetch polblogs").out.startswith(str(private_data_folder))
    assert json.loads(netsec("measure polblogs --json").out)["edges"] == 1
