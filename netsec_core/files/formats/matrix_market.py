"""Matrix Market, through SciPy."""

import io
import re

import numpy as np

from ...errors import InputError
from ...graph.network import check_size
from ..reading_options import ReadingOptions
from .limits import MAX_RECORDS, MAX_VALUES, check_count
from .matrix import matrix_records
from .records import Records
from .text import check_lines

__all__ = ["read_matrix_market"]


def read_matrix_market(content: bytes, options: ReadingOptions) -> Records:
    from scipy.io import mminfo, mmread

    check_lines(content)
    # Some collections begin with a single %. SciPy also needs Unix line ends, the last one included.
    content = b"%%MatrixMarket" + re.sub(rb"\r\n?", b"\n", content.lstrip(b"% \t\r\n")[12:]) + b"\n"
    if b"\0" in content:
        raise InputError("The Matrix Market file is broken: it holds bytes that are not text.")
    try:
        rows, columns, entries, layout, field, symmetry = mminfo(io.BytesIO(content))
        if rows != columns or field == "complex":
            raise InputError(
                f"The matrix is {rows:,} by {columns:,} and {field}. A network needs a square, real one."
            )
        check_size(rows, 0)
        if layout == "array":
            check_count(rows * rows, MAX_VALUES, "cells")
        else:
            check_count(entries, MAX_RECORDS, "link records")
        matrix = mmread(io.BytesIO(content), spmatrix=False)
    except InputError:
        raise
    except (ValueError, OverflowError) as error:
        raise InputError(f"The Matrix Market file is broken: {error}") from None

    if layout == "array":
        ends = np.argwhere(matrix)
        values = matrix[ends[:, 0], ends[:, 1]]
    else:
        # SciPy adds the mirror images of a symmetric matrix after the file's own entries.
        ends, values = np.column_stack(matrix.coords)[:entries], matrix.data[:entries]
    names = [str(number + 1) for number in range(rows)]
    records = matrix_records("Matrix Market", names, ends, values.astype(np.float64), options)
    records.directed &= symmetry == "general"
    return records
