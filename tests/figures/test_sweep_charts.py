import plotly.graph_objects as go
import pytest

from netsec_core.figures.sweep_charts import SweepFigures

AXES = {"nodes": [50, 20], "p": [1.0, 0.0, 0.5], "steps": ["10N"]}
SUMMARY = {
    "point": [0, 1, 5],
    "replicates": [4, 4, 1],
    "groups_mean": [10.123, 11.0, 15.0],
    "groups_se": [0.456, 0.1, None],
    "null_groups_mean": [1.0, 2.0, 3.0],
    "null_groups_se": [0.1, 0.1, None],
}


def test_each_cell_of_a_heat_map_is_its_own_point():
    cells = go.Figure(SweepFigures("seceder", AXES, SUMMARY).heat_map("groups")).to_dict()["data"][0]
    assert (cells["x"], cells["y"]) == (["0", "0.5", "1"], ["50", "20"])
    assert cells["z"] == [[11.0, None, 10.123], [None, 15.0, None]]
    assert [[mark[0] for mark in row] for row in cells["customdata"]] == [[1, 2, 0], [4, 5, 3]]
    assert cells["text"][0][2] == "10.12<br>± 0.46"


def test_lines_carry_their_errors_and_the_null_model():
    lines = go.Figure(SweepFigures("seceder", AXES, SUMMARY).lines("groups")).data
    assert [line.name for line in lines[:2]] == ["nodes 50", "Null model, nodes 50"]
    assert (lines[0].y, lines[0].error_y.array) == ((11.0, None, 10.123), (0.1, 0, 0.456))
    assert lines[1].y == (2.0, None, 1.0)


@pytest.mark.parametrize(
    ("model", "axes"), [("traits", {"steps": ["400N"]}), ("splitting", {"cut": ["oldest"]})]
)
def test_a_lone_point_is_drawn(model, axes):
    assert SweepFigures(model, axes, SUMMARY).lines("groups")["data"][0]["y"] == [10.123]
