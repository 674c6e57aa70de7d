"""Which format a file is in. Its content decides, since names are often wrong or missing."""

import re
from collections.abc import Callable
from pathlib import PurePath

from ...errors import InputError
from ..reading_options import ReadingOptions
from ..unpacking import Unpacked
from .delimited import delimited_table
from .edge_list import read_edge_list
from .gexf import read_gexf
from .gml import read_gml
from .graphml import read_graphml
from .matrix import read_matrix
from .matrix_market import read_matrix_market
from .node_link import read_json
from .pajek import read_pajek
from .records import Records
from .table import Table
from .text import as_utf8
from .workbook import choose_sheet, workbook_tables

__all__ = ["read_records", "read_table"]

Reader = Callable[[bytes, ReadingOptions], Records]

_HEAD = 100_000
_COMMENTS = r"(?:\s|[#%][^\r\n]*+)*+"
_XML = re.compile(r"\s*<(?:\?xml|!|(?:\w+:)?(?:graphml|gexf|html|head|body|svg)\b)", re.IGNORECASE)
_XML_READERS: dict[str, Reader] = {"graphml": read_graphml, "gexf": read_gexf}
_TEXT_READERS: dict[str, Reader] = {
    r"\s*%+MatrixMarket": read_matrix_market,
    _COMMENTS + r"\*(?:vertices|network)\b": read_pajek,
    _COMMENTS + r'(?:\w++\s++(?:"[^"]*+"|[\d.]++)' + _COMMENTS + r"){0,9}graph\s*\[": read_gml,
    r'\s*(?:\{\s*["}]|\[\s*[\[{\]])': read_json,
}
_BY_SUFFIX: dict[str, Reader] = {".gml": read_gml, ".json": read_json, ".cyjs": read_json}
_FOREIGN = {
    _COMMENTS + r"(?:strict\s+)?(?:di)?graph\b[^\r\n,]*\{": "a Graphviz file",
    r"\s*dl\b[\s,]+n[rcm]?\s*=": "a UCINET file",
    r"\s*nodedef>": "a GDF file",
    r"\s*\*node data": "a VNA file",
}
_FORMATS = "an edge list, a matrix, xlsx, GML, GraphML, GEXF, Pajek, Matrix Market or JSON"


def read_records(file: Unpacked, options: ReadingOptions) -> Records:
    if file.workbook is None:
        content = as_utf8(file.content, options.encoding) if options.encoding else file.content
        head = content[:_HEAD].decode("ascii", "ignore").replace("\0", "")
        if _XML.match(head):  # which states its own encoding
            return _xml_reader(head)(content.lstrip(), options)
        if reader := _text_reader(head, file.name):
            return reader(as_utf8(content, None), options)
    table = read_table(file, options)
    return read_matrix(table, options) or read_edge_list(table, options)


def read_table(file: Unpacked, options: ReadingOptions) -> Table:
    if file.workbook is not None:
        return choose_sheet(workbook_tables(file.workbook), options.sheet)
    content = as_utf8(file.content, options.encoding)
    if b"\0\0" in content or content.count(b"\0") > len(content) / 20:
        raise InputError(
            f"The file is not UTF-8 text. It must be {_FORMATS}; if it is, set the encoding option."
        )
    return delimited_table(content.replace(b"\0", b""), options)


def _xml_reader(head: str) -> Reader:
    root = re.search(r"<(?:\w+:|!DOCTYPE\s+)?(graphml|gexf|html)\b", head, re.IGNORECASE)
    if root and root[1].lower() in _XML_READERS:
        return _XML_READERS[root[1].lower()]
    if root:
        raise InputError("This is a web page, not a network. The download may have failed: get the raw file.")
    raise InputError("This XML file is neither GraphML nor GEXF.")


def _text_reader(head: str, name: str) -> Reader | None:
    for pattern, reader in _TEXT_READERS.items():
        if re.match(pattern, head, re.IGNORECASE):
            return reader
    suffix = PurePath(name).suffix.lower()
    if head.startswith("version https://git-lfs"):
        raise InputError(
            "This is a Git LFS pointer, not the file that it stands for. Download the file itself."
        )
    kind = next((kind for pattern, kind in _FOREIGN.items() if re.match(pattern, head, re.IGNORECASE)), None)
    if kind or suffix == ".sif":
        raise InputError(f"This is {kind or 'a SIF file'}. Save the network as {_FORMATS}.")
    if suffix in (".graphml", ".gexf", ".xlsx") and "\n" not in head.strip():
        raise InputError(
            f"The file is named {suffix}, but holds something else. The download may have failed."
        )
    return _BY_SUFFIX.get(suffix)
