"""What all pages share: the data folder, the networks, the background work and the public address.

In a callback, `visitor = current_visitor()` says who is asking. Then:

    site.shelf.choices(visitor), .load(visitor, key), .keep(visitor, network)    # see `shelf`
    read_address(query, site.shelf, visitor).recipe                              # see `addresses`
    site.jobs.start(visitor, ...)                                                # see `jobs`
    site.folder_of(visitor) / "sweeps"                                           # theirs alone
    site.link(query), site.path("papers")                                        # under any path prefix

`problems.sentence_for(error)` words an InputError or OSError for the visitor. Routes added to
`app.server` begin with "/_" and have no prefix; links to them go through `site.path`.
"""

import threading
from pathlib import Path
from urllib.parse import urlsplit

from netsec_core.files.data_folder import make_private

from .frame_cache import FrameCache
from .jobs import Jobs
from .playback.streams import Streams
from .shelf import Shelf

__all__ = ["Site"]


class Site:
    def __init__(self, folder: Path, public_url: str | None = None, room_url: str | None = None) -> None:
        """`room_url` is where others reach a server that has no public address; None on loopback."""
        self.folder = make_private(folder)
        self.public_url = public_url and f"{public_url.rstrip('/')}/"
        self.share_url = self.public_url or room_url
        self.prefix = urlsplit(self.public_url or "/").path
        self.shelf = Shelf(folder)
        self.jobs = Jobs()
        self.cache = FrameCache(folder / "cache")
        self.streams = Streams(self.cache)
        self.compiled = threading.Event()

    def folder_of(self, visitor: str) -> Path:
        return self.folder / "visitors" / visitor

    def path(self, relative: str = "") -> str:
        return self.prefix + relative

    def link(self, query: str) -> str:
        """To a run on the Explore page."""
        return self.path(f"?{query}")
