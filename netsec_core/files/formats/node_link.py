"""Node-link JSON (NetworkX, D3, vis.js, Graphology) and Cytoscape JSON."""

import json
import math
from typing import Any

from ...errors import InputError
from ..reading_options import ReadingOptions
from .declared import Declared, take_labels
from .limits import MAX_DEPTH, MAX_RECORDS, MAX_VALUES, check_count, check_depth
from .records import Records

__all__ = ["read_json"]

Item = dict[str, Any]


def read_json(content: bytes, options: ReadingOptions) -> Records:
    document = _parse(content)
    format, nodes, links = _parts(document)
    id_key = next((key for key in ("id", "key", "name", "label") if nodes and key in nodes[0]), None)
    ids = [_name(node.pop(id_key, None)) if id_key else str(index) for index, node in enumerate(nodes)]
    ends = [_end(link, keys) for link in links for keys in (("source", "from"), ("target", "to"))]
    names = [_name(end) for end in ends]
    are_positions = all(type(end) is int and 0 <= end < len(ids) for end in ends)
    if are_positions and (id_key not in ("id", "key") or not set(names) <= set(ids)):
        if id_key not in ("id", "key"):  # then two nodes may share a name
            nodes = [{"label": id} | node for id, node in zip(ids, nodes, strict=True)]
            ids = [str(index) for index in range(len(ids))]
        names = [ids[end] for end in ends]

    declared = Declared(options, unit="Link")
    for position, (id, node) in enumerate(zip(ids, nodes, strict=True), 1):
        declared.add_node(id, _plain_values(node), f"Node {position}")
    for position, link in enumerate(links):
        declared.add_link(names[2 * position], names[2 * position + 1], _plain_values(link), position + 1)
    records = declared.records(format, isinstance(document, dict) and document.get("directed") is True)
    take_labels(records)
    return records


def _parse(content: bytes) -> Any:
    check_count(
        content.count(b"{") + content.count(b"["), MAX_RECORDS + MAX_RECORDS // 10, "objects and lists"
    )
    check_count(content.count(b","), MAX_VALUES, "values")
    try:
        return json.loads(content, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Line {error.lineno}, column {error.colno}: the JSON is broken ({error.msg})."
        ) from None
    except RecursionError:
        check_depth(MAX_DEPTH + 1)
    except ValueError:
        raise InputError("The JSON holds a number or a character that cannot be read.") from None


def _parts(document: Any) -> tuple[str, list[Item], list[Item]]:
    format = "node-link JSON"
    if isinstance(document, dict):
        if "model" in document and "format" in document:
            raise InputError("This is a saved run, not a network. Open it with `netsec replay`.")
        if "elements" in document:
            format, document = "Cytoscape JSON", document["elements"]
        elif isinstance(inner := document.get("graph"), dict) and "nodes" in inner:
            document = inner
    if isinstance(document, list):
        items = _items(document)
        is_link = [
            ("source" in item and "target" in item) or ("from" in item and "to" in item) for item in items
        ]
        nodes = [item for item, link in zip(items, is_link, strict=True) if not link]
        if any(is_link):
            return format, nodes, [item for item, link in zip(items, is_link, strict=True) if link]
    elif isinstance(document, dict) and (
        key := next((key for key in ("links", "edges") if key in document), None)
    ):
        return format, _items(document.get("nodes", [])), _items(document[key])
    raise InputError('The JSON holds no network: it needs "nodes" with "links" or "edges", or "elements".')


def _items(items: Any) -> list[Item]:
    """Each node or link as one flat dictionary."""
    if isinstance(items, dict) and all(isinstance(item, dict) for item in items.values()):
        items = [{"id": id} | item for id, item in items.items()]
    if not isinstance(items, list):
        raise InputError("The nodes and the links must be lists.")
    return [_flat(item) for item in items]


def _flat(item: Any) -> Item:
    if isinstance(item, list):
        return dict(zip(("source", "target", "weight"), item, strict=False))
    if not isinstance(item, dict):
        return {"id": item}
    if isinstance(data := item.get("data"), dict):
        return data if "id" not in item and "source" not in item else data | item
    return inner | item if isinstance(inner := item.get("attributes"), dict) else item


def _end(link: Item, keys: tuple[str, str]) -> Any:
    end = link.pop(keys[0] if keys[0] in link else keys[1], None)
    # D3 replaces each end by the node itself.
    return end.get("id", end.get("index")) if isinstance(end, dict) else end


def _name(value: Any) -> str | None:
    return None if value is None else _whole(str(value))


def _whole(text: str) -> str:
    """JSON can spell half a character, which could not be written to any file."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode("utf-8")


def _plain_values(item: Item) -> Item:
    return {
        _whole(key): _whole(value) if isinstance(value, str) else value
        for key, value in item.items()
        if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    }
