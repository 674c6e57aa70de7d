"""What a visitor is told of a failure. It never names a path on the server."""

from netsec_core.errors import InputError

__all__ = ["sentence_for"]


def sentence_for(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return f"The server cannot use its data folder: {error.strerror or 'unknown cause'}."
    if isinstance(error, MemoryError):
        return "The server has too little memory for this."
    return "The worker failed. Nothing is lost: try again, or export the run."
