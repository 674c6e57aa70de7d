"""Pajek. igraph refuses a file with several sections of arcs, and NetworkX invents nodes in it."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from ...errors import InputError
from ...graph.network import check_size
from ..reading_options import NO_COLUMN, ReadingOptions
from .limits import MAX_RECORDS, check_count
from .numbers import is_number
from .records import Records
from .text import check_lines, lines_of, shown

__all__ = ["read_pajek"]

_VERTEX = re.compile(r'\s*\S+\s*(?:"(.*?)"(?!\S)|(\S*))')
_LINK_SECTIONS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")


def read_pajek(content: bytes, options: ReadingOptions) -> Records:
    check_lines(content)
    records = Records("Pajek", [], np.empty((0, 2), np.int32))
    labels: list[str | None] = []
    ends, lines = array("i"), array("i")
    weights: list[str] = []
    section, first_mode, matrix_cells = "", 0, 0

    def vertex(word: str) -> int:
        if not (word.isdecimal() and len(word) < 10 and 1 <= int(word) <= len(labels)):
            raise InputError(f"Line {line}: {shown(word)} is not a vertex number from 1 to {len(labels)}.")
        return int(word) - 1

    def add(source: int, target: int, weight: str = "") -> None:
        ends.extend((source, target))
        lines.append(line)
        weights.append(weight)
        records.directed |= not section.startswith("*edges")

    for line, text, words in _statements(content):
        if words[0].startswith("*"):
            section, matrix_cells = words[0].lower(), 0
            if labels and section not in _LINK_SECTIONS:
                records.notes.append(f"Read up to line {line}, where {shown(words[0])} begins.")
                break
            if section == "*vertices":
                count, first_mode = _vertex_counts(words, line)
                labels = [None] * count
        elif section == "*vertices":
            found = _VERTEX.match(text)
            labels[vertex(words[0])] = found and (found[1] or (found[2] or "").strip('"'))
        elif section in ("*arcs", "*edges"):
            if len(words) < 2:
                raise InputError(f"Line {line}: a link needs two vertex numbers.")
            # A word after the two ends begins the link's drawing style.
            has_weight = len(words) > 2 and (is_number(words[2]) or len(words) == 3)
            add(vertex(words[0]), vertex(words[1]), words[2] if has_weight else "")
        elif section in ("*arcslist", "*edgeslist"):
            for word in words[1:]:
                add(vertex(words[0]), vertex(word.removeprefix("-")))
        elif section == "*matrix" and labels:
            width = len(labels) - first_mode
            if matrix_cells + len(words) > (first_mode or width) * width:
                raise InputError(f"Line {line}: the matrix has more cells than its vertices allow.")
            for cell, word in enumerate(words, matrix_cells):
                if word.strip("0."):
                    add(cell // width, first_mode + cell % width, word)
            matrix_cells += len(words)
        else:
            raise InputError(f"Line {line}: expected *Vertices, and then *Arcs or *Edges.")
        check_count(len(lines), MAX_RECORDS, "link records")

    records.ids = [str(number + 1) for number in range(len(labels))]
    records.labels, records.ends = labels, np.asarray(ends).reshape(-1, 2)
    if options.weight != NO_COLUMN:
        records.take_values({"weight": weights}, options, lambda record: f"Line {lines[record]}")
    return records


def _statements(content: bytes) -> Iterator[tuple[int, str, list[str]]]:
    for line, text in enumerate(lines_of(content), 1):
        if (words := text.split()) and not words[0].startswith(("%", "#")):
            yield line, text, words


def _vertex_counts(words: list[str], line: int) -> tuple[int, int]:
    """All the vertices, and those of the first kind in a two-mode network."""
    counts = [int(word) for word in words[1:3] if word.isdecimal() and len(word) < 100]
    if not counts:
        raise InputError(f"Line {line}: *Vertices must be followed by their number.")
    check_size(counts[0], 0)
    return counts[0], counts[-1] if counts[-1] < counts[0] else 0
