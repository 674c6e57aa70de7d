"""Well-known networks, by name: some always there, and some to be fetched once."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..graph.network import Network
from .data_folder import make_private
from .formats.records import Records
from .reading import File, Reading, assemble, read_content
from .reading_options import NO_COLUMN, ReadingOptions
from .safe_writing import write_whole

__all__ = [
    "DATASETS",
    "Dataset",
    "Download",
    "fetch_dataset",
    "is_available",
    "keep_copy",
    "load_dataset",
    "read_dataset",
]

_FOLDER = "datasets"
_SECONDS_TO_ANSWER = 10


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    unpacked_sha256: str

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def checksums(self) -> dict[str, str]:
        """By file name: the archive, and the file in it, which serves as well."""
        return {self.file_name: self.sha256, Path(self.file_name).stem: self.unpacked_sha256}


@dataclass(frozen=True)
class Dataset:
    title: str
    credit: str
    generator: str = ""  # the NetworkX function that makes it
    download: Download | None = None


DATASETS = {
    "karate": Dataset(
        "Zachary's karate club",
        "W. W. Zachary, Journal of Anthropological Research 33, 452 (1977)",
        "karate_club_graph",
    ),
    "miserables": Dataset(
        "Les Misérables", "D. E. Knuth, The Stanford GraphBase (1993)", "les_miserables_graph"
    ),
    "florentine": Dataset(
        "Florentine families",
        "R. L. Breiger and P. E. Pattison, Social Networks 8, 215 (1986)",
        "florentine_families_graph",
    ),
    "polblogs": Dataset(
        "Political blogs",
        "L. A. Adamic and N. Glance, The political blogosphere and the 2004 US election (2005)",
        download=Download(
            "https://raw.githubusercontent.com/gephi/gephi-documentation/"
            "dc5e10ff011eabb44e6e704aa185b84cea7b5165/gephi-desktop/static/datasets/polblogs.gml.zip",
            "23c73e57b6f3364bee8a01e390c3ae2758cd0ce54fe9fb2eb82f62d835194016",
            "bd83e3dd2397a57d2252cc212524c21fee6708663136898d4ace523224bdc632",
        ),
    ),
}


def is_available(name: str, folder: Path) -> bool:
    """Whether it opens with no download. `folder` is the data folder."""
    download = _dataset(name).download
    return download is None or _sound_copy(download, folder) is not None


def keep_copy(name: str, content: bytes, folder: Path) -> Path | None:
    """Let a user's file stand in for the download, if it has the right checksum. Gives where it is kept."""
    download, found = _dataset(name).download, hashlib.sha256(content).hexdigest()
    for file_name, checksum in download.checksums.items() if download else ():
        if found == checksum:
            path = make_private(folder) / _FOLDER / file_name
            write_whole(path, content)
            return path
    return None


def load_dataset(name: str, folder: Path) -> Network:
    return read_dataset(name, folder).network


def read_dataset(
    name: str, folder: Path, options: ReadingOptions | None = None, node_table: File | None = None
) -> Reading:
    """Like `load_dataset`, with the options and the report that a file has."""
    dataset, options = _dataset(name), options or ReadingOptions()
    if dataset.download is None:
        return assemble(dataset.title, _bundled(dataset, options), options, node_table)
    if not (path := _sound_copy(dataset.download, folder)):
        raise InputError(
            f"{dataset.title}: not downloaded yet. Run `netsec fetch {name}`, "
            "or press its button under “Open a network” on the page."
        )
    return read_content(File(dataset.title, path.read_bytes()), options, node_table)


def fetch_dataset(name: str, folder: Path) -> Path | None:
    """Download it unless a sound copy is there. Gives the copy's path, or None if it needs none.

    `NETSEC_MIRROR` may hold the address of a folder that serves the same files.
    """
    dataset = _dataset(name)
    download = dataset.download
    if download is None:
        return None
    if path := _sound_copy(download, folder):
        return path

    import pooch
    import requests

    mirror = os.environ.get("NETSEC_MIRROR")
    url = f"{mirror.rstrip('/')}/{download.file_name}" if mirror else download.url
    path = make_private(folder) / _FOLDER / download.file_name
    path.parent.mkdir(exist_ok=True)
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_SECONDS_TO_ANSWER)
    try:
        pooch.retrieve(url, f"sha256:{download.sha256}", path.name, path.parent, downloader=downloader)
    except requests.HTTPError as error:
        cause = f"the server answered with error {getattr(error.response, 'status_code', '')}"
    except requests.RequestException:
        cause = "there is no connection"
    except ValueError:
        cause = "what arrived has the wrong checksum"
    else:
        return path
    raise InputError(
        f"{dataset.title} could not be downloaded: {cause}. Get {download.url} on another computer, "
        f"then drop that file on the page, or run `netsec fetch {name} --file FILE`."
    )


def _dataset(name: str) -> Dataset:
    if name not in DATASETS:
        raise InputError(f"There is no network called {name!r}. Choose from {', '.join(DATASETS)}.")
    return DATASETS[name]


def _sound_copy(download: Download, folder: Path) -> Path | None:
    for file_name, checksum in download.checksums.items():
        path = folder / _FOLDER / file_name
        if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum:
            return path
    return None


def _bundled(dataset: Dataset, options: ReadingOptions) -> Records:
    import networkx as nx

    network = Network.from_networkx(getattr(nx, dataset.generator)())
    weights = None if options.weight == NO_COLUMN else network.weights
    attributes = {name: list(values) for name, values in network.attributes.items()}
    return Records(
        "bundled network", list(map(str, network.names)), network.links, weights, attributes=attributes
    )
