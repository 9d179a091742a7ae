"""Tables of labelled samples to learn from, and of new cases to classify."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib import resources

import numpy as np

from bayesgui.files.tables.matching import STEP
from bayesgui.files.tables.sheets import Sheet, read_text
from bayesgui.files.tables.table import IsHeader, Problems, Table, is_number, mostly_numbers
from bayesgui.files.tables.words import header_key
from bayesgui.model.checks import check_finite
from bayesgui.model.errors import InputError
from bayesgui.model.learning.columns import Column, Role, guess_role, why_left_out
from bayesgui.model.learning.samples import Samples, loose_key
from bayesgui.translation import _

_MISSING = {"", "NA", "?", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "？"}


def apples() -> Sheet:
    """Four samples, few enough to count by eye."""
    sheet = read_text((resources.files("bayesgui_resources") / "samples" / "apples.csv").read_text("utf-8"))
    return replace(sheet, rows=[[_("colour"), _("taste")], *sheet.rows[1:]])


def among(names: Iterable[str]) -> IsHeader:
    """For `find_table`, when some of the headers are known."""
    keys = set(map(loose_key, names))
    return lambda header: loose_key(header) in keys


def read_samples(table: Table) -> Samples:
    """Every column, whatever it holds. `check_numbers` refuses bad cells once the roles are known."""
    if not any(table.header):
        raise InputError(_("The table has no header. Put the columns' names on its first line."))
    # A column that turns out not to be one of numbers has nothing wrong with it.
    overlooked = Problems(table)
    columns = []
    for position, raw in enumerate(table.columns):
        cells = ["" if cell in _MISSING else cell for cell in map(str.strip, raw)]
        numbers = None
        if mostly_numbers(cells):
            numbers = np.array(overlooked.read(position, _number_parser(table, position)), dtype=float)
        header = table.header[position]
        columns.append(Column(table.column_name(position), cells, numbers, not header or header_key(header) == STEP))
    return Samples(columns, table.lines)


def check_numbers(table: Table, samples: Samples, roles: Mapping[str, Role], target: str | None = None) -> None:
    """Refuse the cells that are not numbers in the columns of numbers.

    With a `target`, as in learning, the columns that have no role have the one that is guessed.
    """
    chosen = {samples.column(name): role for name, role in roles.items()}
    labels = None if target is None else samples.column(target)
    problems = Problems(table)
    for position, column in enumerate(samples.columns):
        if column is labels or len(column.known_numbers) == sum(map(bool, column.cells)):
            continue
        if chosen[column] is Role.NUMBER if column in chosen else labels and _meant_as_numbers(column):
            problems.read(position, _number_parser(table, position))
    problems.refuse_if_any()


def _meant_as_numbers(column: Column) -> bool:
    if column.numbers is None:
        return False
    unread = {column.cells[index] for index in np.flatnonzero(np.isnan(column.numbers)).tolist()}
    # A number that was not read is one like 1,234 that nothing settles.
    return any(map(is_number, unread)) or (guess_role(column) is Role.NUMBER and not why_left_out(column))


def _number_parser(table: Table, position: int) -> Callable[[str], float | None]:
    return partial(_number, table.number_parser(position), table.column_name(position))


def _number(parse: Callable[[str], float], name: str, cell: str) -> float | None:
    if cell.strip() in _MISSING:
        return None
    check_finite(name, value := parse(cell))
    return value
