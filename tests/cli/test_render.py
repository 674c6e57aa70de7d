import subprocess
import sys

import pytest
from PIL import Image

import netsec_core as ns
from netsec_core.cli.main import run_command_line


def test_render_writes_what_the_api_writes(tmp_path):
    recipe = ns.Recipe.parse("seceder", {"nodes": 30}, seed=1)
    saved, out = ns.export(recipe, tmp_path / "run.json"), tmp_path / "a.png"
    options = ["--step", "40", "--width", "500", "--height", "300", "--colour", "paper", "--no-names"]
    with pytest.raises(SystemExit, match="0"):
        run_command_line(arguments=["render", str(saved), "--out", str(out), *options])
    same = ns.export(recipe, tmp_path / "b.png", step=40, width=500, height=300, colour="paper", names=False)
    assert out.read_bytes() == same.read_bytes()
    assert Image.open(out).size == (500, 300)


def test_a_run_that_nobody_draws_loads_nothing_for_drawing():
    script = "import sys, netsec_core.cli.run, netsec_core.cli.replay; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "netsec_core.exports.folder" in loaded.split()
    assert not {"matplotlib", "dash", "netsec_core.graph.layout"} & set(loaded.split())
