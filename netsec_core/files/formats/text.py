"""Bytes as lines of text, and pieces of a file as parts of a message."""

import io
from collections.abc import Iterable, Iterator

from ...errors import InputError
from .limits import MAX_RECORDS, check_count, longest_stretch

__all__ = ["MAX_LINE", "as_utf8", "check_lines", "counted", "line_at", "lines_of", "listed", "shown"]

MAX_LINE = 1_000_000
_MAX_LINES = MAX_RECORDS + MAX_RECORDS // 10


def as_utf8(content: bytes, encoding: str | None) -> bytes:
    """Without a byte-order mark. Readers work on bytes, which take a quarter of the room of text."""
    try:
        return content.decode(encoding or "utf-8").removeprefix("\ufeff").encode("utf-8")
    except UnicodeDecodeError as error:
        line = line_at(content, error.start)
        raise InputError(
            f"Line {line} is not {encoding or 'UTF-8'} text. Save the file as UTF-8, or set the encoding "
            "option: cp1252 for Excel's plain CSV in western Europe and America, utf-16 for its Unicode text."
        ) from None


def check_lines(content: bytes) -> None:
    check_count(line_at(content, len(content)), _MAX_LINES, "lines")
    check_count(longest_stretch(content, b"\r\n"), MAX_LINE, "bytes in one line")


def line_at(content: bytes, offset: int) -> int:
    lf, cr, both = (content.count(end, 0, offset) for end in (b"\n", b"\r", b"\r\n"))
    return 1 + lf + cr - both


def lines_of(content: bytes) -> Iterator[str]:
    """One at a time, each with its own line end."""
    return io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")


def shown(value: object) -> str:
    """In quotes, short, on one line, and free of control characters."""
    text = str(value)
    return repr(text if len(text) <= 50 else f"{text[:50]}…")


def listed(values: Iterable[object], most: int = 8) -> str:
    texts = [shown(value) if isinstance(value, str) else str(value) for value in values]
    return ", ".join(texts[:most]) + (", …" if len(texts) > most else "")


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
