"""The one table reader: delimited text, workbooks and pasted cells all become sheets of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from bayesgui.files.disk import read_bytes
from bayesgui.model.checks import MAX_FILE_BYTES, MAX_ROWS, MAX_ROWS_TIMES_HYPOTHESES, check_limit
from bayesgui.model.errors import InputError
from bayesgui.model.progress import report_progress
from bayesgui.text.parsing import unmistakable
from bayesgui.translation import _

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")
HEADER_WITHIN = 30
"""How many filled lines may come before the data."""
ROWS_PER_REPORT = 10_000

# Room for the widest export: a likelihood and a posterior for each hypothesis, and the other keys.
_MAX_CELLS = 3 * MAX_ROWS_TIMES_HYPOTHESES
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;,"
_NUMBER_WITH_COMMA = re.compile(r"\s*[+-]?[\d. ]*,[\d,.]+\s*%?\s*")

Numbered = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Sheet:
    """The rows that are not blank, each with the line of the file, or row of the workbook, where it starts."""

    name: str
    """Empty, except in a workbook."""
    lines: list[int]
    rows: list[list[str]]
    points_are_decimal: bool
    """Whether the format itself says so, as commas between cells do."""


def read_file(path: Path) -> list[Sheet]:
    """Every visible sheet that has something on it: at least one. The caller names the file, with `located`."""
    content = read_bytes(path)
    if not content.startswith(_WORKBOOK_STARTS):
        return [read_text(_decoded(content))]
    sheets = [sheet for sheet in _read_workbook(content) if sheet.rows]
    if not sheets:
        raise InputError(_("The table is empty."))
    return sheets


def read_text(text: str) -> Sheet:
    """Cells separated by tabs, semicolons or commas, or one value a line."""
    if '"' not in text:
        # Then each line is a row, and too many can be refused unread.
        _check_rows(text.count("\n") - text.count("\n\n") - text.count("\n\r\n"))
    if text.startswith("```"):
        # Copied from a chat or a README.
        text = re.sub(r"\A```\w*|```\s*\Z", "", text)
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _delimiter(text)
    try:
        sheet = _sheet("", _records(text, delimiter), delimiter == ",")
    except _BadQuotes:
        if delimiter != "\t":
            raise
        # Spreadsheets copy a cell such as: "Run," he said. They add no quotes around it.
        sheet = _sheet("", _records(text, delimiter, csv.QUOTE_NONE), False)
    if not sheet.rows:
        raise InputError(_("The table is empty."))
    return sheet


class _BadQuotes(InputError):
    pass


def _decoded(content: bytes) -> str:
    import chardet

    guess = chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, max_bytes=max(len(content), 1)
    )
    if encoding := guess["encoding"]:
        with suppress(UnicodeError):
            return content.decode(encoding)
    raise InputError(_("This is not a table, or its text is damaged. Save it as CSV (UTF-8) or as an xlsx workbook."))


def _delimiter(text: str) -> str:
    """The one that splits most of the first lines, and most evenly. A single column is read as tab-separated."""
    start = text[:100_000]

    def merit(delimiter: str) -> tuple[float, float]:
        reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = list(islice(filter(None, reader), 100))
        split = [row for row in rows if len(row) > 1]
        if all(_NUMBER_WITH_COMMA.fullmatch(delimiter.join(row)) for row in split):
            return 0, 0
        # Shares, since the wrong delimiter breaks a cell of several lines into several rows.
        return len(split) / len(rows), max(Counter(map(len, split)).values()) / len(rows)

    return max(_DELIMITERS, key=merit)


def _records(text: str, delimiter: str, quoting: Any = csv.QUOTE_MINIMAL) -> Numbered:
    stream = io.StringIO(text, newline="")
    # Strict, or an unclosed quote would swallow the rows after it.
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True, quoting=quoting)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
            if line % ROWS_PER_REPORT == 0:
                report_progress(stream.tell() / len(text))
    except csv.Error:
        raise _BadQuotes(
            _('A quotation mark on line {line} does not close at the end of its cell. Inside a cell, write "".').format(
                line=line
            )
        ) from None


def _check_rows(filled_lines: int) -> None:
    if filled_lines > MAX_ROWS + HEADER_WITHIN:
        raise InputError(_("The table has more rows than the limit of {limit:,}.").format(limit=MAX_ROWS))


def _sheet(name: str, records: Iterable[tuple[int, list[str]]], points_are_decimal: bool) -> Sheet:
    lines, rows = [], []
    filled = ((line, row) for line, row in records if "".join(row).strip())
    for line, row in islice(filled, MAX_ROWS + HEADER_WITHIN + 1):
        lines.append(line)
        rows.append(row)
    _check_rows(len(rows))
    check_limit(len(rows) * max(map(len, rows), default=0), _MAX_CELLS, _("cells"))
    return Sheet(name, lines, rows, points_are_decimal)


def _read_workbook(content: bytes) -> list[Sheet]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        pages = [
            book.get_sheet_by_name(about.name, load_merged_cells=True)
            for about in book.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet and about.visible == calamine.SheetVisibleEnum.Visible
        ]
    except (calamine.CalamineError, OSError) as error:
        raise InputError(
            _("The workbook cannot be read ({reason}). Save it again as xlsx, without a password.").format(reason=error)
        ) from None
    return [_sheet(page.name, _workbook_rows(page), True) for page in pages if page.end]


def _workbook_rows(page: Any) -> Numbered:
    check_limit((page.end[0] + 1) * (page.end[1] + 1), _MAX_CELLS, _("cells"))
    # Without `preserve_errors`, #DIV/0! would pass for an empty cell.
    rows = page.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell merged down several rows speaks for each of them.
    for (top, left), (bottom, _right) in page.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1] if left <= page.end[1] else ():
            row[left] = rows[top][left]
    for line, row in enumerate(rows, 1):
        if line % ROWS_PER_REPORT == 0:
            report_progress(line / len(rows))
        yield line, [cell if type(cell) is str else _spelled(cell) for cell in row]


def _spelled(cell: Any) -> str:
    if isinstance(cell, float):
        return unmistakable(cell)
    if isinstance(cell, datetime):
        return cell.isoformat(timespec="auto" if cell.second or cell.microsecond else "minutes")
    return cell.isoformat() if isinstance(cell, date) else str(getattr(cell, "value", cell))
