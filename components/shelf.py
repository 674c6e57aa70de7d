"""The networks that a visitor can start from: the well-known ones, and their own uploads.

An upload is a file of two JSON lines, a heading and the network, in its owner's folder. Its key
opens nothing for anybody else. Sharing mints a token, and whoever opens that gets their own copy.
"""

import hashlib
import json
import re
import secrets
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from netsec_core.errors import InputError
from netsec_core.files.datasets import DATASETS, is_available, load_dataset
from netsec_core.files.safe_writing import write_whole
from netsec_core.graph.network import Network
from netsec_core.runs.embedding import EmbeddedNetwork

__all__ = ["MAX_BYTES_A_VISITOR", "Shelf", "Upload"]

MAX_BYTES_A_VISITOR = 500 * 10**6

_FORMAT = 1
_UPLOAD, _SHARED = re.compile(r"upload-[0-9a-f]{20}"), re.compile(r"shared-[0-9a-f]{32}")
_NOT_HERE = (
    "This address names an uploaded network that is not yours, or that has been deleted. "
    "Its owner can send a link made with Share."
)


class Upload(NamedTuple):
    key: str
    title: str  # users' text
    nodes: int
    edges: int


class Shelf:
    """Every key may come from a browser. What cannot be opened raises an InputError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _uploads(self, visitor: str) -> Path:
        return self._folder / "visitors" / visitor / "networks"

    def _path(self, visitor: str, key: object) -> Path:
        if isinstance(key, str) and _UPLOAD.fullmatch(key):
            path = self._uploads(visitor) / f"{key}.jsonl"
            if path.is_file():
                return path
            raise InputError(_NOT_HERE)
        raise InputError(f"There is no such network. Choose from {', '.join(DATASETS)}, or open a file.")

    def keep(self, visitor: str, network: Network) -> str:
        """Store a network, and give its key. The same one twice is stored once."""
        heading = {"format": _FORMAT, "title": network.title, "nodes": network.nodes, "edges": network.edges}
        lines = json.dumps(heading), EmbeddedNetwork.of(network).model_dump_json(), ""
        return self._keep(visitor, "\n".join(lines).encode())

    def _keep(self, visitor: str, content: bytes) -> str:
        key = f"upload-{hashlib.sha256(visitor.encode() + content).hexdigest()[:20]}"
        path = self._uploads(visitor) / f"{key}.jsonl"
        if not path.exists():
            taken = sum(other.stat().st_size for other in path.parent.glob("upload-*"))
            if taken + len(content) > MAX_BYTES_A_VISITOR:
                raise InputError(
                    f"Your networks would take over {MAX_BYTES_A_VISITOR // 10**6} MB. Delete some first."
                )
            write_whole(path, content)
        return key

    def load(self, visitor: str, key: str) -> Network:
        if isinstance(key, str) and key in DATASETS:
            return _dataset(key, self._folder)
        return _stored(self._path(visitor, key))

    def uploads(self, visitor: str) -> list[Upload]:
        """Newest first."""
        found = []
        for path in sorted(self._uploads(visitor).glob("upload-*"), key=lambda path: -path.stat().st_mtime):
            with path.open("rb") as stream:
                heading = json.loads(stream.readline())
            found.append(Upload(path.stem, heading["title"], heading["nodes"], heading["edges"]))
        return found

    def choices(self, visitor: str) -> dict[str, str]:
        """The title of each network that opens at once, by key."""
        known = {key: data.title for key, data in DATASETS.items() if is_available(key, self._folder)}
        return {upload.key: upload.title or "Untitled" for upload in self.uploads(visitor)} | known

    def delete(self, visitor: str, key: str) -> None:
        """Links that share it stop working; copies already made stay with their new owners."""
        path = self._path(visitor, key)
        for pointer in self._pointers(key):
            pointer.unlink()
        path.unlink()

    def _pointers(self, key: str) -> list[Path]:
        """A share is an empty file, named after its token, the upload and its owner."""
        return list((self._folder / "shares").glob(f"shared-*.{key}.*"))

    def share(self, visitor: str, key: str) -> str:
        """A key for other people."""
        if key in DATASETS:
            return key
        self._path(visitor, key)
        if not self._pointers(key):
            write_whole(self._folder / "shares" / f"shared-{secrets.token_hex(16)}.{key}.{visitor}", b"")
        return self._pointers(key)[0].name.partition(".")[0]

    def own(self, visitor: str, key: str) -> str:
        """The visitor's own key for a network, copying it first if it was shared with them."""
        if not _SHARED.fullmatch(key):
            return key
        for pointer in (self._folder / "shares").glob(f"{key}.*"):
            _, upload, owner = pointer.name.split(".")
            return self._keep(visitor, self._path(owner, upload).read_bytes())
        raise InputError("The network in this link has been deleted, or is on another server.")


_dataset = lru_cache(len(DATASETS))(load_dataset)


@lru_cache(4)
def _stored(path: Path) -> Network:
    return EmbeddedNetwork.model_validate_json(path.read_bytes().split(b"\n")[1]).network()
