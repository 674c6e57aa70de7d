"""GEXF of any version. NetworkX refuses the early ones."""

from typing import Any

from ..reading_options import ReadingOptions
from .declared import Declared, typed
from .records import Records
from .xml_walk import Element, check_graph_elements, walk_xml

__all__ = ["read_gexf"]

_LABEL = "\0label"  # which no attribute of the file can be called
_LINK_VALUES = {"weight": "weight", "start": "time", "timestamp": "time"}


def read_gexf(content: bytes, options: ReadingOptions) -> Records:
    check_graph_elements(content)
    declared = Declared(options)
    attributes: dict[tuple[str, str], tuple[str, str]] = {}  # by class and id: the title and type
    defaults: dict[str, Any] = {}
    directed = False

    def visit(element: Element) -> None:
        nonlocal directed
        given = element.attributes.get
        match element.tag:
            case "attvalue" if owner := element.within("node", "edge"):
                id = given("for", given("id", ""))
                title, kind = attributes.get((owner.tag, id), (id, ""))
                owner.values[title] = typed(given("value", ""), kind)
            case "edge":
                directed |= (
                    given("type", element.parent.parent.attributes.get("defaultedgetype")) == "directed"
                )
                own = {name: given(key) for key, name in _LINK_VALUES.items() if given(key)}
                declared.add_link(given("source"), given("target"), element.values | own, element.line)
            case "node":
                declared.add_node(
                    given("id"), {_LABEL: given("label")} | element.values, f"Line {element.line}"
                )
            case "spell" if edge := element.within("edge"):
                edge.values.setdefault("time", given("start", given("timestamp", "")))
            case "default":
                element.parent.values["default"] = element.text
            case "attribute":
                owner_class, id = element.parent.attributes.get("class", "node"), given("id", "")
                title, kind = attributes[owner_class, id] = given("title", id), given("type", "")
                if owner_class == "node" and "default" in element.values:
                    defaults[title] = typed(str(element.values["default"]), kind)

    walk_xml(content, visit, options.encoding and "utf-8")
    records = declared.records("GEXF", directed, defaults)
    records.labels = records.attributes.pop(_LABEL, None)
    return records
