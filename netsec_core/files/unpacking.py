"""Gzip and zip, unpacked no further than the limit."""

import gzip
import io
import re
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ..errors import InputError
from .formats.limits import MAX_BYTES, check_bytes, check_count
from .formats.text import listed

__all__ = ["Unpacked", "surely_within", "unpack"]

_MAX_MEMBERS = 1000
_MAX_LAYERS = 3
_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_DAMAGE = OSError, EOFError, ValueError, NotImplementedError, zlib.error, zipfile.BadZipFile
_CLUTTER = re.compile(
    r"(^|/)(\.|__MACOSX/|readme|licen[cs]e|meta\.)|\.(html?|md|pdf|png|bib)$", re.IGNORECASE
)
_NODE_TABLE = re.compile(r"(?<![a-z])(nodes?|nodelist|vertices)\.(csv|tsv|txt)$", re.IGNORECASE)
# Of several files in an archive, the network is the only one to match the first pattern that any matches.
_NETWORK_NAMES = (
    r"(?<![a-z])(edges?|edgelist|links)\.(csv|tsv|txt)$",
    r"\.(gml|graphml|gexf|net|paj|mtx|edges|edgelist|cyjs)$|(^|/)out\.",
    r"\.(csv|tsv|xlsx|json)$",
    r"",
)
_OTHER_PACKINGS = {
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar": (
        "an archive that is neither zip nor gzip. Unpack it first"
    ),
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as xlsx or CSV",
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a": "a document or a picture, not a network",
}


@dataclass(frozen=True)
class Unpacked:
    name: str
    content: bytes = b""
    workbook: dict[str, bytes] | None = None  # the files inside an xlsx file
    node_table: Unpacked | None = None  # one that lay beside it in an archive


def unpack(content: bytes, name: str, layers: int = 0) -> Unpacked:
    check_bytes(len(content))
    check_count(layers, _MAX_LAYERS, "archives within one another")
    try:
        if content.startswith(_GZIP):
            with gzip.open(io.BytesIO(content)) as stream:
                return unpack(stream.read(MAX_BYTES + 1), re.sub(r"(?i)\.gz$", "", name), layers + 1)
        if content.startswith(_ZIP):
            return _unzip(content, name, layers + 1)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"The archive is damaged or cut short ({error}).") from None
    for pattern, kind in _OTHER_PACKINGS.items():
        if re.match(pattern, content, re.DOTALL):
            raise InputError(f"This is {kind}.")
    if not content or content.isspace():
        raise InputError("The file is empty.")
    return Unpacked(name, content)


def surely_within(content: bytes, size: int) -> bool:
    """Whether it unpacks to at most this size. Finding out takes no more memory than that."""
    if len(content) > size or not content.startswith((_GZIP, *_ZIP)):
        return len(content) <= size
    try:
        if content.startswith(_GZIP):
            with gzip.open(io.BytesIO(content)) as stream:
                parts = [stream.read(size + 1)]
        else:
            archive = zipfile.ZipFile(io.BytesIO(content))
            if sum(member.file_size for member in archive.infolist()) > size:
                return False
            parts = [_member(archive, member) for member in archive.infolist()]
    except _DAMAGE:
        return False
    return all(len(part) <= size and not part.startswith((_GZIP, *_ZIP)) for part in parts)


def _unzip(content: bytes, name: str, layers: int) -> Unpacked:
    check_count(content.count(b"PK\x01\x02"), _MAX_MEMBERS, "files in it")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {
            member.filename: member for member in archive.infolist() if member.filename[-1:] not in "/"
        }

        def read(names: list[str]) -> dict[str, bytes]:
            check_bytes(sum(members[name].file_size for name in names))
            return {name: _member(archive, members[name]) for name in names}

        if "xl/workbook.xml" in members:
            return Unpacked(
                name, workbook=read([name for name in members if name.endswith((".xml", ".rels"))])
            )
        if "content.xml" in members or "xl/workbook.bin" in members:
            raise InputError("This kind of spreadsheet cannot be read. Save it as xlsx or CSV.")
        network, *beside = (
            unpack(content, PurePosixPath(name).name, layers)
            for name, content in read(_wanted(list(members))).items()
        )
    return replace(network, node_table=beside[0]) if beside else network


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Python unpacks the other methods in one piece, however large that turns out to be.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The archive has a password or an unusual compression. Unpack it first.")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _wanted(names: list[str]) -> list[str]:
    """The network, and then its node table if there is one."""
    names = [name for name in names if not _CLUTTER.search(name)]
    node_tables = [name for name in names if _NODE_TABLE.search(name)]
    for rank, pattern in enumerate(_NETWORK_NAMES):
        found = [name for name in names if re.search(pattern, name, re.IGNORECASE)]
        if len(found) > 1:
            # An exported run also holds the network that it started from.
            found = [name for name in found if name == "edges.csv"] or found
        if len(found) > 1:
            raise InputError(f"The archive holds several networks: {listed(found)}. Unpack it, and open one.")
        if found:
            beside = [
                name for name in node_tables if PurePosixPath(name).parent == PurePosixPath(found[0]).parent
            ]
            return found + (beside if rank == 0 and len(beside) == 1 else [])
    raise InputError("The archive holds no network file.")
