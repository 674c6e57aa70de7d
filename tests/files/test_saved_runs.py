import io
import json
import zipfile

import networkx as nx
import pytest

from netsec_core import InputError, Recipe
from netsec_core.files import saved_runs
from netsec_core.files.saved_runs import read_saved_run, saved_recipe
from netsec_core.runs.recipe_json import recipe_to_json

SAVED = recipe_to_json(Recipe.parse("seceder", seed=5, network=nx.Graph([("林", "007"), ("007", "NA")])))


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(SAVED.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        json.dumps(json.loads(SAVED), sort_keys=True, indent=4).replace("\n", "\r\n").encode(),
        zipped({"edges.csv": "a,b", "run.json": SAVED}),
        zipped({"again/run.json": SAVED, "__MACOSX/again/._run.json": "x"}),
    ],
    ids=["plain", "bom", "utf-16", "reformatted", "zip", "zipped again"],
)
def test_a_saved_run_opens_however_it_was_kept(content, tmp_path):
    (tmp_path / "saved").write_bytes(content)
    assert recipe_to_json(saved_recipe(content)) == SAVED
    assert recipe_to_json(read_saved_run(tmp_path / "saved")) == SAVED


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"PK,OK\n1,2\n",
        b"\xff\xfe{",
        b'{"graph": {"model": "ba", "format": 1}, "nodes": [], "links": []}',
        zipped({"edges.csv": "a,b"}),
    ],
)
def test_other_files_are_left_to_the_readers(content):
    assert saved_recipe(content) is None


def test_a_faulty_run_is_explained():
    with pytest.raises(InputError, match="seed"):
        saved_recipe(SAVED.replace('"seed":5', '"seed":-5').encode())
    with pytest.raises(InputError, match="2 runs"):
        saved_recipe(zipped({"a/run.json": SAVED, "b/run.json": SAVED}))
    damaged = bytearray(zipped({"run.json": SAVED}))
    damaged[60] ^= 0xFF
    with pytest.raises(InputError, match="damaged"):
        saved_recipe(bytes(damaged))


@pytest.mark.parametrize("content", [SAVED.encode(), zipped({"run.json": SAVED})], ids=["plain", "zip"])
def test_the_size_is_limited(content, monkeypatch):
    monkeypatch.setattr(saved_runs, "MAX_RECIPE_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        saved_recipe(content)
