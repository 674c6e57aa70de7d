import json
from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from netsec_core import Recipe, Run
from netsec_core.cli.main import run_command_line
from netsec_core.exports import tables
from netsec_core.runs.recipe_json import recipe_to_json

SMALL = "run seceder --nodes 40 --edges 90 --seed 1 --steps 103 --every 10"


@pytest.fixture(autouse=True)
def netsec(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        with pytest.raises(SystemExit) as ended:
            run_command_line(arguments=line.split())
        printed = "".join(capsys.readouterr())
        assert ended.value.code == status, printed
        return printed

    return call


def contents(folder):
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    return files | {"run.json": json.loads(files["run.json"])}


def test_the_tables_agree_with_networkx(netsec):
    netsec(f"{SMALL} --out a")
    metrics, nodes, edges = (pd.read_csv(f"a/{name}.csv") for name in ("metrics", "nodes", "edges"))
    graph = nx.from_pandas_edgelist(edges)
    graph.add_nodes_from(nodes.node)
    assert metrics.step.tolist() == [*range(0, 101, 10), 103]
    assert (len(graph), graph.size()) == (40, 90)
    assert dict(graph.degree) == dict(zip(nodes.node, nodes.degree, strict=True))
    groups, last = nodes.groupby("community").node.apply(set), metrics.iloc[-1]
    assert last.groups == len(groups)
    assert last.modularity == pytest.approx(nx.community.modularity(graph, groups), abs=1e-12)
    assert last.transitivity == pytest.approx(nx.transitivity(graph), abs=1e-12)
    assert last.assortativity == pytest.approx(nx.degree_assortativity_coefficient(graph), abs=1e-12)


def test_membership_gives_the_overlaps_and_the_births_and_deaths(netsec):
    netsec(f"{SMALL} --out a")
    wide = pd.read_csv("a/membership.csv").pivot(index="step", columns="node", values="community")
    assert wide.iloc[-1].tolist() == pd.read_csv("a/nodes.csv").community.tolist()
    assert (wide.diff() == 0).sum(axis=1).tolist()[1:] == pd.read_csv("a/metrics.csv").overlap.tolist()[1:]
    expected, before, born = set(), Counter(), {}
    for step, row in wide.iterrows():
        now = Counter(row)
        born = dict.fromkeys(now, step) | born
        expected |= {(step, "birth", group, now[group], 0) for group in now.keys() - before.keys()}
        expected |= {
            (step, "death", each, before[each], step - born[each]) for each in before.keys() - now.keys()
        }
        before = now
    events = pd.read_csv("a/births_and_deaths.csv").query("kind == 'community'").drop(columns="kind")
    assert set(events.event) == {"birth", "death"}
    assert sorted(events.itertuples(index=False, name=None)) == sorted(expected)


@pytest.mark.parametrize(
    "options",
    ["seceder --network karate --steps 30", "splitting --nodes 60 --shuffle", "traits --nodes 9 --steps 50"],
)
def test_a_run_with_a_drawn_seed_replays_byte_for_byte(netsec, tmp_path, options):
    printed = netsec(f"run {options} --out a")
    assert f"seed {json.loads((tmp_path / 'a/run.json').read_bytes())['seed']}\n" in printed
    netsec("replay a/run.json --out b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@pytest.mark.parametrize("steps", [0, 25, 150])
def test_a_replay_stops_at_any_step(netsec, tmp_path, steps):
    netsec(f"{SMALL} --out a")
    netsec(f"replay a --steps {steps} --out b")
    netsec(f"{SMALL} --steps {steps} --out c")
    assert contents(tmp_path / "b") == contents(tmp_path / "c")


def test_a_replay_makes_the_changes(netsec, tmp_path):
    recipe = Recipe.parse("seceder", {"nodes": 30}, seed=2, steps=250, every=250).changed(7, {"p": 1})
    (tmp_path / "run.json").write_text(recipe_to_json(recipe))
    netsec("replay run.json --out a")
    model = Run(recipe).model
    model.advance(7)
    model.change(p=1)
    model.advance(243)
    assert pd.read_csv("a/edges.csv").to_numpy().tolist() == model.network.links.tolist()


def test_the_blogs_split_as_in_the_paper(netsec, networks):
    netsec(f"run splitting --network {networks / 'polblogs.gml'} --cut weakest --out a")
    cuts, fragments = pd.read_csv("a/cuts.csv"), pd.read_csv("a/fragments.csv")
    assert (cuts["round"].max(), len(cuts), len(fragments)) == (43, 8181, 336)
    assert pd.read_csv("a/nodes.csv").query("leader == 'dailykos.com'").value.value_counts().tolist() == [
        515,
        131,
    ]


def test_an_earlier_result_is_replaced_only_when_told_and_then_wholly(netsec, tmp_path):
    netsec("run splitting --nodes 30 --out a")
    (tmp_path / "a/notes.txt").write_text("mine")
    earlier = contents(tmp_path / "a")
    assert "--overwrite" in netsec(f"{SMALL} --out a", status=1)
    assert contents(tmp_path / "a") == earlier
    netsec(f"{SMALL} --out a --overwrite")
    netsec(f"{SMALL} --out b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b") | {"notes.txt": b"mine"}


def test_an_interrupted_run_leaves_nothing(netsec, tmp_path, monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(tables.TableWriter, "finish", interrupt)
    assert "Stopped by Ctrl-C.\n" in netsec(f"{SMALL} --out a", status=130)
    assert not list(tmp_path.iterdir())


def test_a_huge_membership_table_is_written_only_on_request(netsec, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_MEMBERSHIP_ROWS", 100)
    assert "--membership" in netsec(f"{SMALL} --out a")
    netsec(f"{SMALL} --out b --membership")
    assert contents(tmp_path / "b").keys() - contents(tmp_path / "a").keys() == {"membership.csv"}


@pytest.mark.parametrize("option", ["--p 2", "--edges 9999", "--every 0", "--steps -1", "--seed x"])
def test_an_impossible_option_is_named(netsec, option):
    assert netsec(f"{SMALL} {option} --out a", status=2).startswith(f"Error: {option.split()[0]}: ")
