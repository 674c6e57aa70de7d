"""Writing GraphML and GEXF.

Links are written oldest first. NetworkX's writers would sort them by node, and so change their ages.
"""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from .. import __version__
from ..graph.arrays import Floats
from ..graph.network import Network

__all__ = ["DrawnNetwork", "gexf_lines", "graphml_lines", "printable"]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

# Readers give these names a meaning of their own.
_RESERVED = "id", "label", "x", "y", "color", "viz", "pid", "start", "end", "node_for_adding"


@dataclass(frozen=True, eq=False)
class DrawnNetwork:
    network: Network
    columns: Mapping[str, Sequence[Any]]  # (N,) each; they take the place of the network's attributes
    positions: Floats  # (N, 2), y upwards
    colours: Sequence[str]  # (N,) as #rrggbb


class _Column(NamedTuple):
    name: str
    kind: str  # both formats call the types alike
    cells: list[str | None]


def printable(text: str) -> str:
    """Replace the control characters that XML, and so SVG, has no way to hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def graphml_lines(drawn: DrawnNetwork) -> Iterator[str]:
    ids, (x, y) = _ids(drawn.network), drawn.positions.T.tolist()
    looks = {"label": list(map(str, drawn.network.names)), "x": x, "y": y, "color": drawn.colours}
    columns = [*(_column(name, values) for name, values in looks.items()), *_columns(drawn)]
    yield f'{_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key, column in enumerate(columns):
        yield f'<key id="d{key}" for="node" attr.name="{column.name}" attr.type="{column.kind}"/>\n'
    if _is_weighted(drawn.network):
        yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield '<graph edgedefault="undirected">\n'
    for node, name in enumerate(ids):
        data = "".join(f'<data key="d{key}">{cell}</data>' for key, cell in _values_of(node, columns))
        yield f'<node id="{name}">{data}</node>\n'
    for ends, weight in _links(drawn.network, ids):
        yield f'<edge {ends}><data key="weight">{weight}</data></edge>\n' if weight else f"<edge {ends}/>\n"
    yield "</graph>\n</graphml>\n"


def gexf_lines(drawn: DrawnNetwork) -> Iterator[str]:
    """Version 1.2, which is the one that NetworkX and every Gephi read."""
    ids, columns = _ids(drawn.network), _columns(drawn)
    schema = "http://www.gexf.net/1.2draft"
    yield f'{_DECLARATION}<gexf xmlns="{schema}" xmlns:viz="{schema}/viz" version="1.2">\n'
    yield f"<meta><creator>netsec {__version__}</creator></meta>\n"
    yield '<graph defaultedgetype="undirected" mode="static">\n<attributes class="node" mode="static">\n'
    for key, column in enumerate(columns):
        yield f'<attribute id="d{key}" title="{column.name}" type="{column.kind}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for node, (x, y) in enumerate(drawn.positions.tolist()):
        values = "".join(
            f'<attvalue for="d{key}" value="{cell}"/>' for key, cell in _values_of(node, columns)
        )
        red, green, blue = bytes.fromhex(drawn.colours[node][1:])
        yield (
            f'<node id="{ids[node]}" label="{_text(drawn.network.names[node])}">'
            f"<attvalues>{values}</attvalues>"
            f'<viz:color r="{red}" g="{green}" b="{blue}"/><viz:position x="{x}" y="{y}" z="0"/></node>\n'
        )
    yield "</nodes>\n<edges>\n"
    for number, (ends, weight) in enumerate(_links(drawn.network, ids)):
        yield (
            f'<edge id="{number}" {ends} weight="{weight}"/>\n'
            if weight
            else f'<edge id="{number}" {ends}/>\n'
        )
    yield "</edges>\n</graph>\n</gexf>\n"


def _text(value: Any) -> str:
    return escape(printable(str(value)), _ENTITIES)


def _ids(network: Network) -> list[str]:
    """The names, unless two look the same as text, as 1 and "1" do."""
    ids = list(map(_text, network.names))
    return ids if len(set(ids)) == len(ids) else list(map(str, range(len(ids))))


def _is_weighted(network: Network) -> bool:
    return bool((network.weights != 1).any())


def _links(network: Network, ids: list[str]) -> Iterator[tuple[str, str]]:
    """Each link's ends as XML attributes, and its weight, which is empty if all weigh 1."""
    weighted = _is_weighted(network)
    for source, target, weight in zip(*network.links.T.tolist(), network.weights.tolist(), strict=True):
        yield f'source="{ids[source]}" target="{ids[target]}"', repr(weight) if weighted else ""


def _columns(drawn: DrawnNetwork) -> list[_Column]:
    columns, taken = [], {*_RESERVED, *drawn.columns}
    for name, values in drawn.columns.items():
        if name in _RESERVED:
            while name in taken:
                name = f"given_{name}"
            taken.add(name)
        columns.append(_column(name, values))
    return columns


def _column(name: str, values: Sequence[Any]) -> _Column:
    values = [None if isinstance(value, float) and math.isnan(value) else value for value in values]
    types = set(map(type, values)) - {type(None)}
    write: Callable[[Any], str]
    if types == {bool}:
        kind, write = "boolean", json.dumps
    elif bool in types or not all(issubclass(each, Real) for each in types):
        kind, write = "string", _text
    elif not all(issubclass(each, Integral) for each in types):
        kind, write = "double", str
    else:
        fits = all(value is None or abs(value) < 2**63 for value in values)
        kind, write = "long" if fits else "string", str
    return _Column(_text(name), kind, [None if value is None else write(value) for value in values])


def _values_of(node: int, columns: list[_Column]) -> Iterator[tuple[int, str]]:
    return ((key, cell) for key, column in enumerate(columns) if (cell := column.cells[node]) is not None)
