"""Where downloads, uploads and results live."""

import os
from pathlib import Path

import platformdirs

__all__ = ["data_folder", "make_private"]


def data_folder(chosen: Path | None = None) -> Path:
    """The chosen folder, else `NETSEC_DATA_DIR`, else the user's own. It is not created here."""
    return Path(chosen or os.environ.get("NETSEC_DATA_DIR") or platformdirs.user_data_dir("netsec")).resolve()


def make_private(folder: Path) -> Path:
    """Create the data folder, if need be, so that only its owner can look inside."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
