"""GML, through igraph. NetworkX refuses repeated edges, nodes with no label, and UTF-8."""

import html
import math
import re
import tempfile
import warnings
from collections import Counter
from itertools import accumulate, islice
from typing import Any

import numpy as np

from ...errors import InputError
from ...graph.network import MAX_NODES
from ..reading_options import ReadingOptions
from .columns import value_columns
from .declared import take_labels
from .limits import MAX_RECORDS, MAX_VALUES, check_count, check_depth
from .records import Records
from .text import line_at

__all__ = ["read_gml"]

_TOKEN = re.compile(rb'"[^"]*"?|#[^\r\n]*|([A-Za-z_]\w*|[\[\]])')
_SHORT_TOKENS = re.compile(
    rb'(?:"[^"]{0,20000}+"|#[^\r\n]{0,20000}+(?![^\r\n])|\s{1,20000}+(?!\s)|[^\s"#]{1,20000}+(?![^\s"#]))*+'
)
_ENTITY = re.compile(r"&#?\w{1,30};")
_ODD_ID = rb'("[^"]*"|\d{16,})'  # igraph takes only ids that a float can hold
_MAX_KEYS = 1000


def read_gml(content: bytes, options: ReadingOptions) -> Records:
    _check_limits(content)
    content, odd_ids = _number_odd_ids(content)
    graph = _parse(content)
    attributes = {name: _plain(graph.vs[name]) for name in graph.vs.attributes()}
    ids = [odd_ids.get(id, str(id)) for id in attributes.pop("id", range(graph.vcount()))]
    ends = np.array(graph.get_edgelist(), np.int32).reshape(-1, 2)
    records = Records("GML", ids, ends, directed=graph.is_directed(), attributes=attributes)
    take_labels(records)

    records.columns = graph.es.attributes()

    def cells(column: int) -> list[str]:
        return [str(value) for value in graph.es[records.columns[column]]]

    chosen = value_columns(records.columns, cells, options)
    records.used = {role: records.columns[column] for role, column in chosen.items()}
    records.take_values(
        {role: cells(column) for role, column in chosen.items()}, options, lambda index: f"Edge {index + 1}"
    )
    return records


def _check_limits(content: bytes) -> None:
    """igraph builds a tree of the whole file, then gives every node and edge a value for every key."""
    # Its time also grows with the square of a token's length.
    if (sound := _SHORT_TOKENS.match(content)) and sound.end() < len(content):
        line = line_at(content, sound.end())
        raise InputError(f"Line {line}: a quotation mark is not closed, or a value has over 20,000 bytes.")
    keys: Counter[bytes | None] = Counter()
    tokens = (token[1] for token in _TOKEN.finditer(content))
    while batch := list(islice(tokens, 100_000)):
        steps = (1 if token == b"[" else -1 for token in batch if token in (b"[", b"]"))
        check_depth(max(accumulate(steps, initial=keys[b"["] - keys[b"]"])))
        keys.update(batch)
        check_count(keys[b"node"], MAX_NODES, "nodes")
        check_count(keys[b"edge"], MAX_RECORDS, "link records")
        check_count(len(keys), _MAX_KEYS, "different keys")
        check_count(keys.total(), 2 * MAX_VALUES, "keys and values")
        check_count(len(keys) * (keys[b"node"] + keys[b"edge"]), 5 * MAX_VALUES, "values of attributes")


def _number_odd_ids(content: bytes) -> tuple[bytes, dict[int, str]]:
    """Put negative numbers in the place of ids that are text or very long, as Gephi writes them."""
    odd = dict.fromkeys(id.strip(b'"') for id in re.findall(rb"\bid\s+" + _ODD_ID, content))
    if not odd:
        return content, {}
    number = {id: -(10**9) - index for index, id in enumerate(odd)}

    def renumber(found: re.Match[bytes]) -> bytes:
        id = (found[2] or b"").strip(b'"') if found[1] else None
        return b"%b%d" % (found[1], number[id]) if id in number else found[0]

    content = re.sub(rb'(\b(?:id|source|target)\s+)("[^"]*"|\d+\b)|"[^"]*"', renumber, content)
    return content, {stand_in: _unescape(id.decode()) for id, stand_in in number.items()}


def _parse(content: bytes) -> Any:
    import igraph

    with tempfile.TemporaryFile() as copy, warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        # igraph knows only five entities, so it is made to leave all of them to us.
        copy.write(content.replace(b"&", b"&amp;").replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
        copy.seek(0)
        try:
            return igraph.Graph.Read_GML(copy)
        except (igraph.InternalError, NotImplementedError, OverflowError) as error:
            cause = re.sub(r"^Error at \S+ | -- .*$", "", str(error))
            raise InputError(f"The GML is broken: {cause}") from None


def _unescape(text: str) -> str:
    # Only with its semicolon: HTML would also turn the "&copy" in an address into a sign.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _plain(values: list[Any]) -> list[Any]:
    """igraph gives a column as all text or all floats, with "" or NaN for a gap."""
    if values and isinstance(values[0], str):
        return [_unescape(value) or None for value in values]
    kind = int if all(value.is_integer() for value in values if math.isfinite(value)) else float
    return [kind(value) if math.isfinite(value) else None for value in values]
