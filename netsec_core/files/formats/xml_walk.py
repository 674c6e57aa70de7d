"""One safe pass over XML: no entities, no deep nesting, and no tree kept in memory."""

from collections.abc import Callable
from xml.parsers import expat

from ...errors import InputError
from ...graph.network import MAX_NODES
from .limits import MAX_RECORDS, MAX_VALUES, check_count, check_depth, longest_stretch

__all__ = ["Element", "check_graph_elements", "walk_xml"]

_MAX_TAG = 10_000_000


class Element:
    """`values` is for the visitor, to hand things from an element's children up to it."""

    __slots__ = ("attributes", "line", "parent", "tag", "text", "values")

    def __init__(self, tag: str, attributes: dict[str, str], line: int, parent: Element | None) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.parent: Element = parent or self
        self.text = ""
        self.values: dict[str, object] = {}

    def within(self, *tags: str) -> Element | None:
        """The nearest element around this one that has one of these tags."""
        element = self
        while element.parent is not element:
            element = element.parent
            if element.tag in tags:
                return element
        return None


def check_graph_elements(content: bytes) -> None:
    check_count(content.count(b"<node "), MAX_NODES, "nodes")
    check_count(content.count(b"<edge "), MAX_RECORDS, "link records")


def walk_xml(content: bytes, visit: Callable[[Element], None], encoding: str | None = None) -> None:
    """Visit each element as it closes. Tags lose their prefix, so that any namespace will do."""
    check_count(content.count(b"<"), MAX_VALUES, "XML tags")
    check_count(longest_stretch(content, b"<"), _MAX_TAG, "bytes in one XML element")
    parser = expat.ParserCreate(encoding)
    parser.buffer_text, parser.buffer_size = True, 1 << 20
    open_elements = [Element("", {}, 0, None)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        check_depth(len(open_elements))
        open_elements.append(
            Element(tag.rpartition(":")[2], attributes, parser.CurrentLineNumber, open_elements[-1])
        )

    def text(piece: str) -> None:
        # Only the text of an innermost element is wanted, not the layout between children.
        if just_closed[0] is not open_elements[-1]:
            open_elements[-1].text += piece

    def end(tag: str) -> None:
        element = open_elements.pop()
        just_closed[0] = element.parent
        visit(element)

    def doctype(name: str, system: str | None, public: str | None, has_declarations: bool) -> None:
        if has_declarations:
            raise InputError(
                f"Line {parser.CurrentLineNumber}: the file declares XML entities or defaults of its own, "
                "which are refused as unsafe. Remove its DOCTYPE."
            )

    just_closed = [open_elements[0]]
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, doctype
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise InputError(
            f"Line {error.lineno}: the XML is broken ({expat.ErrorString(error.code)})."
        ) from None
    except InputError:
        raise
    except LookupError, ValueError:
        raise InputError("Line 1: the XML declares an unusable encoding. Set the encoding option.") from None
