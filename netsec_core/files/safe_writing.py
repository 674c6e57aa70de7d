"""Writing that never leaves half a file, and never overwrites a result unasked."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError

__all__ = ["refuse_to_overwrite", "whole_file", "whole_folder", "write_whole"]


def refuse_to_overwrite(path: Path) -> None:
    """Raise if this is a file, or a folder with anything in it."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists. Choose another name, or allow overwriting (--overwrite).")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Gives a folder to write to, whose files appear in `path` only if the block succeeds."""
    existing = path.exists()
    if existing and not path.is_dir():
        raise InputError(f"{path} is a file, and a folder is needed.")
    # An existing folder may be a mount point, or all that the user may write to.
    draft = (path if existing else path.parent) / f".{secrets.token_hex(4)}.draft"
    try:
        draft.mkdir(parents=True)
        yield draft
        if existing:
            for file in list(draft.iterdir()):
                file.replace(path / file.name)
        else:
            draft.rename(path)
    except OSError as error:
        if error.filename is None or str(error.filename).startswith(str(draft)):
            error.filename = str(path)
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as draft:
        draft.write_bytes(content)
