import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netsec_core.files.csv_text import csv_bytes, unguard_text

TEXT = st.text(st.sampled_from("=+-@'\"\t\r\n ,;#1.a林"), max_size=6)


def rows_of(table):
    return list(csv.reader(io.StringIO(csv_bytes(table).decode("utf-8"), newline="")))


@given(st.lists(TEXT))
def test_any_text_reads_back_unchanged(names):
    assert [unguard_text(name) for (name,) in rows_of({"name": names})[1:]] == names


@given(st.floats(allow_nan=False))
def test_numbers_keep_full_precision(number):
    assert [float(cell) for cell in rows_of({"a": [number], "b": [np.float64(number)]})[1]] == [number] * 2


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1"])
def test_a_formula_stays_text(formula):
    assert rows_of({formula: [formula]}) == [[f"'{formula}"]] * 2


def test_undefined_values_are_empty_cells():
    assert csv_bytes({"step": [0, 1], "r": [None, float("nan")]}) == b"step,r\n0,\n1,\n"
