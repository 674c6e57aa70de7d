"""Opening what the product itself saved: a `run.json`, or the zip that holds one."""

import io
import json
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..runs.recipe import Recipe
from ..runs.recipe_json import recipe_from_json

__all__ = ["MAX_RECIPE_BYTES", "RECIPE_FILE", "read_saved_run", "saved_recipe"]

RECIPE_FILE = "run.json"
MAX_RECIPE_BYTES = 100_000_000


class _MarksOfARecipe(BaseModel):
    format: int
    model: str


def saved_recipe(content: bytes) -> Recipe | None:
    """The recipe in a `run.json` or an exported zip, or None if these bytes are neither.

    A saved run that is faulty or too large raises an InputError.
    """
    if content.startswith(b"PK"):
        return _zipped_recipe(io.BytesIO(content))
    encoding = json.detect_encoding(content)
    if not content[:1000].decode(encoding, "replace").lstrip().startswith("{"):
        return None
    text = content.decode(encoding, "replace")
    if '"model"' not in text:  # spares a large network in JSON from being parsed twice
        return None
    _check_size(len(content))
    try:
        _MarksOfARecipe.model_validate_json(text)
    except ValidationError:
        return None
    return _recipe(content)


def read_saved_run(path: Path) -> Recipe:
    """The recipe in a `run.json`, an exported zip or a run's folder."""
    path = path / RECIPE_FILE if path.is_dir() else path
    if zipfile.is_zipfile(path):
        if recipe := _zipped_recipe(path):
            return recipe
        raise InputError(f"{path} holds no {RECIPE_FILE}.")
    with path.open("rb") as stream:
        return _recipe(stream.read(MAX_RECIPE_BYTES + 1))


def _zipped_recipe(source: Path | io.BytesIO) -> Recipe | None:
    """The recipe may lie in a folder, as it does once the zip is unpacked and packed again."""
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        return None
    with archive:
        found = [
            member for member in archive.infolist() if PurePosixPath(member.filename).name == RECIPE_FILE
        ]
        if not found:
            return None
        if len(found) > 1:
            raise InputError(f"The zip holds {len(found)} runs. Unpack it, and open one {RECIPE_FILE}.")
        _check_size(found[0].file_size)
        # Only these two are unpacked a bounded piece at a time, whatever size the zip declares.
        if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"The zip is packed in an unusual way. Unpack it, and open its {RECIPE_FILE}.")
        try:
            with archive.open(found[0]) as stream:
                content = stream.read(MAX_RECIPE_BYTES + 1)
        except zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError:
            raise InputError(f"The zip's {RECIPE_FILE} is damaged, or locked with a password.") from None
    return _recipe(content)


def _recipe(content: bytes) -> Recipe:
    _check_size(len(content))
    try:
        return recipe_from_json(content.decode(json.detect_encoding(content)))
    except UnicodeError:
        raise InputError(f"This is not a valid {RECIPE_FILE}. It is not UTF-8 text.") from None


def _check_size(size: int) -> None:
    if size > MAX_RECIPE_BYTES:
        raise InputError(f"The {RECIPE_FILE} is larger than the limit of {MAX_RECIPE_BYTES // 10**6} MB.")
