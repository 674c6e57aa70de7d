"""GraphML, read as a stream so that the limits hold and a message can name its line."""

from typing import Any

from ...errors import InputError
from ..reading_options import ReadingOptions
from .declared import Declared, take_labels, typed
from .limits import check_count
from .records import Records
from .xml_walk import Element, check_graph_elements, walk_xml

__all__ = ["read_graphml"]

_MAX_LINK_DEFAULTS = 50  # each is copied to every link


def read_graphml(content: bytes, options: ReadingOptions) -> Records:
    check_graph_elements(content)
    declared = Declared(options)
    keys: dict[str, tuple[str, str]] = {}  # the name and type of each
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    graphs = 0
    directed = False

    def visit(element: Element) -> None:
        nonlocal graphs, directed
        given = element.attributes.get
        match element.tag:
            case "data" if element.text:
                name, kind = keys.get(given("key", ""), (given("key", ""), ""))
                if name:
                    element.parent.values[name] = typed(element.text, kind)
            case "edge":
                by_default = element.parent.attributes.get("edgedefault") == "directed"
                directed |= given("directed", "true" if by_default else "") == "true"
                declared.add_link(
                    given("source"), given("target"), defaults["edge"] | element.values, element.line
                )
            case "node":
                declared.add_node(given("id"), element.values, f"Line {element.line}")
            case "NodeLabel" if element.text.strip() and (node := element.within("node")):  # yEd's
                node.values.setdefault("label", element.text.strip())
            case "default":
                element.parent.values["default"] = element.text
            case "key":
                name = "" if given("yfiles.type") else given("attr.name", given("id", ""))
                keys[given("id", "")] = name, given("attr.type", "")
                for owner, values in defaults.items():
                    if name and "default" in element.values and given("for", "all") in (owner, "all"):
                        values[name] = typed(str(element.values["default"]), given("attr.type", ""))
                check_count(len(defaults["edge"]), _MAX_LINK_DEFAULTS, "default values for links")
            case "hyperedge":
                raise InputError(f"Line {element.line}: a hyperedge is not a link between two nodes.")
            case "graph" if element.parent.tag == "graphml":
                graphs += 1
                if graphs > 1:
                    raise InputError(f"Line {element.line}: a second graph begins. Keep one graph in a file.")

    walk_xml(content, visit, options.encoding and "utf-8")
    records = declared.records("GraphML", directed, defaults["node"])
    take_labels(records)
    return records
