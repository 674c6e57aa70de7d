"""Text with commas, semicolons, tabs, bars or spaces between its cells, as a `Table`."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice, takewhile

from ...errors import InputError
from ..reading_options import ReadingOptions
from .columns import is_heading_word, named_ends
from .limits import check_count
from .numbers import is_number
from .table import SAMPLE_ROWS, Row, Table
from .text import MAX_LINE, check_lines, lines_of

__all__ = ["delimited_table"]

# Where several fit equally well the first wins: a comma may also be a decimal mark or part of a name.
_SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_FORMATS = {"tab": "TSV", "space": "space-separated text"}
_MARKS = ("#", "%")
_REMARK = " # "  # ends a line of cells with spaces between them
_ASIDE = re.compile(r"\s*+(?:[#%]++(?:\s|$)|(?:```\w*+|sep=.)?\s*+$)")  # never data, unlike "#hashtag"
_QUOTED = re.compile(rb'"[^"]*(?:""[^"]*)*+"')
_NETWORKX_DATA = re.compile(rb"(?m)[ \t,]\{(?:'[^\r\n]*)?\}(?=\r?$)")
_NETWORKX_WEIGHT = re.compile(rb"'weight': (?:np\.\w+\()?([^,)}]+)")
_SAMPLE_BYTES = 2 * MAX_LINE


def delimited_table(content: bytes, options: ReadingOptions) -> Table:
    check_lines(content)
    content = _without_dictionaries(content)
    head = list(islice(lines_of(content[:_SAMPLE_BYTES].decode(errors="ignore").encode()), 5 * SAMPLE_ROWS))
    marked_names = _has_marked_names(head)

    def is_aside(line: str) -> bool:
        return bool(_ASIDE.match(line)) or (not marked_names and line.lstrip().startswith(_MARKS))

    above = list(takewhile(is_aside, head))
    name = options.separator or _separator([line for line in head if not is_aside(line)][:SAMPLE_ROWS])
    separator = _SEPARATORS[name]
    start = len("".join(above).encode())
    has_asides = any(content.find(mark, start) >= 0 for mark in (b"#", b"%", b"```"))

    skipped: set[int] = set()

    def skips(number: int, line: str) -> bool:
        # Below a header, "% of votes" is more likely a name than a comment.
        if not is_aside(line) or (marked_names and line.startswith("%")):
            return False
        if len(skipped) < 10 and line.lstrip().startswith(_MARKS):
            skipped.add(number)
        return True

    def rows() -> Iterator[Row]:
        lines = islice(lines_of(content), len(above), None)
        if content.find(b'"', start) >= 0 or has_asides:
            return _careful_rows(lines, len(above), separator, skips)
        return enumerate(_plain_cells(lines, separator), len(above) + 1)

    @cache
    def padded_in_quotes() -> set[str]:
        cells = (found[0][1:-1].decode() for found in _QUOTED.finditer(content))
        return {cell.replace('""', '"') for cell in cells if cell != cell.strip()}

    comments = [
        (number, [cell.strip() for cell in line.strip().lstrip("#%").split(separator.strip(" ") or None)])
        for number, line in enumerate(above, 1)
        if line.strip()
    ]
    return Table(
        _FORMATS.get(name, "CSV"),
        rows,
        name,
        comments,
        lambda cell: cell in padded_in_quotes(),
        skipped=skipped,
    )


def _plain_cells(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        return map(str.split, lines)
    return (line.rstrip("\r\n").split(separator) for line in lines)


def _careful_rows(
    lines: Iterable[str], line: int, separator: str, skips: Callable[[int, str], bool]
) -> Iterator[Row]:
    """For text with quotes or comments in it. `line` is the number of lines already passed."""
    first_line, row_size = 0, 0

    def data_lines() -> Iterator[str]:
        nonlocal line, first_line, row_size
        for text in lines:
            line += 1
            if not row_size:  # otherwise this line goes on with a cell in quotes
                if skips(line, text):
                    continue
                first_line = line
            row_size += len(text)
            check_count(row_size, MAX_LINE, "bytes in one row")
            if separator == " ":
                text = (text if '"' in text else text.partition(_REMARK)[0]).replace("\t", " ").strip()
            yield text

    try:
        for cells in csv.reader(data_lines(), delimiter=separator, skipinitialspace=True, strict=True):
            row_size = 0
            yield first_line, cells
    except csv.Error:
        raise InputError(
            f"Line {first_line}: a quotation mark is not closed where its cell ends, or the cell is huge."
        ) from None


def _has_marked_names(lines: list[str]) -> bool:
    """Whether "#tag" at the start of a line is a name, and not a comment."""
    data = [line for line in lines if not _ASIDE.match(line)]
    unmarked = [line for line in data if not line.lstrip().startswith(_MARKS)]
    if not unmarked or any(re.search(r"[\s,;|][#%]\w", line.lstrip()) for line in data):
        return True
    return data[0] is unmarked[0] and any(map(is_heading_word, re.split(r"[\t,;|]", data[0])))


def _separator(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    bare = [re.sub(r'"[^"]*"', "x", line).rstrip("\r\n") for line in lines]
    cut = {name: list(_plain_cells(bare, separator)) for name, separator in _SEPARATORS.items()}
    cut["space"] = [line.partition(_REMARK)[0].split() for line in bare]
    agreeing = {
        name: max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
        for name, rows in cut.items()
    }
    for rows in zip(*cut.values(), strict=True):  # a header settles it
        for name, cells in zip(cut, rows, strict=True):
            if len(cells) < SAMPLE_ROWS and named_ends(cells) and 2 * agreeing[name] >= agreeing["space"]:
                return name
    best = max(list(cut)[:-1], key=agreeing.__getitem__)
    if 2 * sum(len(cells) > 1 for cells in cut[best]) <= agreeing["space"]:
        return "space"
    words = cut["space"]
    if best == "tab" and agreeing["space"] == len(bare):  # tabs to align, or mixed with spaces
        only_numbers = all(is_number(word) for row in words for word in row)
        has_gaps = any("" in cells[:-1] for cells in cut["tab"])
        return "space" if agreeing["tab"] < len(bare) or (only_numbers and not has_gaps) else "tab"
    has_decimal_commas = all(
        len(row) > 2 and is_number(row[-1]) and "," not in "".join(row[:-1]) for row in words
    )
    return "space" if best == "comma" and has_decimal_commas else best


def _without_dictionaries(content: bytes) -> bytes:
    """NetworkX ends each line with `{'weight': 2}` or `{}`, of which the weight alone is kept."""
    if not _NETWORKX_DATA.search(content[:1000].partition(b"\n")[0]):
        return content

    def shorten(line: bytes) -> bytes:
        ends, brace, data = line.partition(b"{'")
        weight = _NETWORKX_WEIGHT.search(b"'" + data)
        return (ends + (weight[1] if weight else b"") if brace else line.rstrip().removesuffix(b"{}")) + b"\n"

    return b"".join(map(shorten, content.splitlines()))
