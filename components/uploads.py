"""Files that come from a browser. Large ones are read in another process, so that no live view waits."""

import base64
import time
from collections.abc import Callable
from typing import Any

from netsec_core.errors import InputError
from netsec_core.files.reading import File, Reading, read_content
from netsec_core.files.reading_options import ReadingOptions
from netsec_core.files.saved_runs import saved_recipe
from netsec_core.files.unpacking import surely_within
from netsec_core.runs.recipe import Recipe

from .jobs import Jobs

__all__ = ["read_upload", "uploaded_file"]

_BYTES_TO_READ_IN_PLACE = 2_000_000  # after unpacking
_MAX_NAME = 200


def uploaded_file(data: Any) -> File | None:
    """What `assets/opening.js` or the box for pasted text has put in a store."""
    match data:
        case None:
            return None
        case {"text": str(text)}:
            return File("Pasted text", text.encode("utf-8", "replace"))
        case {"name": str(name), "base64": str(encoded)}:
            try:
                return File(name[:_MAX_NAME].encode("utf-8", "replace").decode(), base64.b64decode(encoded))
            except ValueError:
                pass
        case {"problem": str(problem)}:
            raise InputError(problem[: 2 * _MAX_NAME])
    raise InputError("The file did not arrive whole. Choose it again.")


def read_upload(
    jobs: Jobs, visitor: str, file: File, options: ReadingOptions, node_table: File | None
) -> Reading | Recipe:
    """A network, or the recipe of a saved run."""
    if all(surely_within(each.content, _BYTES_TO_READ_IN_PLACE) for each in (file, node_table) if each):
        return _read(file, options, node_table)
    for superseded in jobs.of_kind("reading"):
        if superseded.visitor == visitor:
            superseded.cancel()
    job = jobs.start(visitor, "reading", _read, file, options, node_table)
    while job.active:
        time.sleep(0.05)
    result: Reading | Recipe | None = job.result
    job.result = None  # finished jobs are remembered for a long time
    if result is None:
        raise InputError(job.problem or "Reading was stopped for a newer file.")
    return result


def _read(
    file: File, options: ReadingOptions, node_table: File | None, progress: Callable[..., None] | None = None
) -> Reading | Recipe:
    return saved_recipe(file.content) or read_content(file, options, node_table)
