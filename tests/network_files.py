"""Small files made on the spot, for the tests of the readers."""

import hashlib
import io
import threading
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from xml.sax.saxutils import escape

from netsec_core.files.datasets import DATASETS
from netsec_core.files.reading import File, read_content
from netsec_core.files.reading_options import ReadingOptions


def read(content, name="file", *, nodes=None, **options):
    def file(name, content):
        return File(name, content.encode() if isinstance(content, str) else content)

    return read_content(
        file(name, content), ReadingOptions.checked(**options), nodes and file("nodes", nodes)
    )


def links(content, name="file", **options):
    """Each link's two names, in order, and its weight. The oldest comes first."""
    return links_of(read(content, name, **options).network)


def links_of(network):
    ends = (sorted(map(str, network.names_of(link))) for link in network.links)
    return [(*names, weight) for names, weight in zip(ends, network.weights.tolist(), strict=True)]


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", compression, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression, 1)
    return stream.getvalue()


def workbook(shared="", **sheets):
    """An xlsx file. A sheet is a list of rows, or the XML of its rows."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "<c/>" if value is None else f"<c><v>{value}</v></c>"

    def sheet(rows):
        xml = (
            rows
            if isinstance(rows, str)
            else "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        )
        return f"<worksheet><sheetData>{xml}</sheetData></worksheet>"

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    names = "".join(f'<sheet name="{name}" sheetId="1" r:id="{name}"/>' for name in sheets)
    places = "".join(
        f'<Relationship Id="{name}" Type="{kind}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    root = f'<Relationship Id="book" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{places}</Relationships>",
            "xl/sharedStrings.xml": shared or "<sst></sst>",
            **{f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()},
        }
    )


TINY_BLOGS = zipped(
    {
        "polblogs.gml": 'graph [ node [ id 1 label "left.org" ] node [ id 2 label "right.org" ] '
        "edge [ source 1 target 2 ] ]"
    }
)


@contextmanager
def mirror(monkeypatch):
    """A local server that stands in for the blogs' home. With `answer` None, it hangs up."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if server.answer:
                self.send_response(server.answer[0])
                self.end_headers()
                self.wfile.write(server.answer[1])

    blogs = DATASETS["polblogs"]
    download = replace(blogs.download, sha256=hashlib.sha256(TINY_BLOGS).hexdigest())
    monkeypatch.setitem(DATASETS, "polblogs", replace(blogs, download=download))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer = [], (200, TINY_BLOGS)
        monkeypatch.setenv("NETSEC_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
