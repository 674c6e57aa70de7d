"""A sheet of an xlsx workbook as a `Table`, through calamine."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from ...errors import InputError
from .columns import find_named, named_ends
from .limits import MAX_VALUES, check_bytes, check_count
from .table import Row, Table, filled
from .text import listed, shown
from .xml_walk import Element, walk_xml

__all__ = ["choose_sheet", "workbook_tables"]

_REFERENCE = re.compile(r"([A-Za-z]{0,3})(\d{1,7})")
_CLAIMED_COUNT = re.compile(rb"""uniqueCount\s*=\s*["']\d*["']""")


def workbook_tables(members: Mapping[str, bytes]) -> dict[str, Table]:
    """The sheets, by name. `members` are the files inside the workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    _check_sheets_differ(members)
    _check_limits(members)
    # Packed afresh, so that calamine sees just what was checked, and no counts to reserve memory by.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, _CLAIMED_COUNT.sub(b"", content))
    packed.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(packed)
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except CalamineError as error:
        raise InputError(f"The workbook is broken: {error}") from None
    return {sheet.name: _table(sheet, names) for sheet in sheets}


def choose_sheet(tables: Mapping[str, Table], wanted: str | None) -> Table:
    """The sheet asked for, else the first with a source and a target column, else the first with a table."""
    names = list(tables)
    if wanted:
        return tables[names[find_named(wanted, names, "sheet")]]
    usable = [name for name in names if sum(filled(cells) > 1 for _, cells in tables[name].sample) > 1]
    with_links = [name for name in usable if any(named_ends(cells) for _, cells in tables[name].sample[:20])]
    if not names:
        raise InputError("The workbook has no sheet.")
    chosen = (with_links or usable or names)[0]
    if others := [name for name in usable if name != chosen]:
        tables[chosen].notes.append(f"Sheets not read: {listed(others)}.")
    return tables[chosen]


def _table(sheet: Any, names: list[str]) -> Table:
    def rows() -> Iterator[Row]:
        # calamine begins at the first row, but at the first column that has anything in it.
        for number, cells in enumerate(sheet.iter_rows(preserve_errors=True) if sheet.start else (), 1):
            yield number, [cell if type(cell) is str else _text(cell) for cell in cells]

    return Table(f"xlsx, sheet {shown(sheet.name)}", rows, sheets=names)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else repr(cell)
    return cell.isoformat() if isinstance(cell, date) else str(getattr(cell, "value", cell))


def _check_sheets_differ(members: Mapping[str, bytes]) -> None:
    """A thousand sheets that are all one part of the archive would each be loaded."""
    parts: list[str] = []

    def visit(element: Element) -> None:
        if element.tag == "sheet":
            parts.extend(value for name, value in element.attributes.items() if name.endswith(":id"))
        elif element.tag == "Relationship":
            parts.append(
                "/" + element.attributes.get("Target", "").removeprefix("/").removeprefix("xl/").lower()
            )

    for name in "xl/workbook.xml", "xl/_rels/workbook.xml.rels":
        walk_xml(members.get(name, b""), visit)
    if len(set(parts)) < len(parts):
        raise InputError("The workbook is broken: it lists one sheet twice.")


def _check_limits(members: Mapping[str, bytes]) -> None:
    """calamine fills the whole rectangle around a sheet's cells, and copies a shared text into each user."""
    shared_sizes: list[int] = []
    shared_uses: list[int] = []
    area = text_size = row = column = width = height = 0

    def visit(element: Element) -> None:
        nonlocal text_size, row, column, width, height
        match element.tag:
            case "t":
                text_size += len(element.text)
            case "si":
                shared_sizes.append(text_size)
                text_size = 0
            case "v" | "is":
                element.parent.values["filled"] = True
                if element.parent.attributes.get("t") == "s" and element.text.strip().isdecimal():
                    shared_uses.append(int(element.text.strip()[:9]))
            case "c":
                row = _position(element.parent, row, 0)[0]
                cell_row, column = _position(element, row, column + 1)
                if element.values:
                    width, height = max(width, column), max(height, cell_row)
                    check_count(
                        area + width * height, MAX_VALUES, "cells, counting the empty ones in between"
                    )
            case "row":
                row, column = _position(element, row, 0)[0] + 1, 0

    for content in members.values():
        if b"sheetData" in content or b"sst" in content:
            text_size, row, column, width, height = 0, 1, 0, 0, 0
            walk_xml(content, visit)
            area += width * height
    check_bytes(sum(shared_sizes[index] for index in shared_uses if index < len(shared_sizes)))


def _position(element: Element, row: int, column: int) -> tuple[int, int]:
    """The row and column that it states, or else those given."""
    if "r" not in element.attributes:
        return row, column
    if not (found := _REFERENCE.fullmatch(element.attributes["r"])):
        raise InputError(f"The workbook is broken: {shown(element.attributes['r'])} is not a cell.")
    column = 0
    for letter in found[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]), column
