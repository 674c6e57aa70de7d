"""Where downloads, uploads and results live."""

import os
from pathlib import Path

import platformdirs

__all__ = ["data_folder"]


def data_folder(chosen: Path | None = None) -> Path:
    """The chosen folder, else `NETSEC_DATA_DIR`, else the user's own. It is not created here."""
    return Path(chosen or os.environ.get("NETSEC_DATA_DIR") or platformdirs.user_data_dir("netsec")).resolve()
