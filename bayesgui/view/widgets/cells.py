"""What a table's columns and cells are, and how a cell is painted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from bayesgui.figures.pen import BODY, LEFT, RIGHT, Pen, text_width
from bayesgui.view.widgets.slider import draw_track

_PADDING = 6
_INDENT = 14
_SLIDER_TEXT_WIDTH = 58


@dataclass(slots=True)
class Cell:
    text: str = ""
    colour: QColor | None = None
    bold: bool = False
    dot: QColor | None = None
    indent: int = 0
    checked: bool | None = None
    slider: float | None = None
    mark: float | None = None
    tip: str = ""
    typed: str | None = None
    """What an editor starts with, if that is not the text."""


@dataclass(frozen=True)
class Column:
    title: str
    cell: Callable[[int], Cell]
    width: int
    """The least. Columns share any more room in proportion to `stretch`."""
    stretch: int = 0
    numbers: bool = False
    boxed: bool = False
    """It looks like a field, and one click edits it."""
    edit: Callable[[int, str], object] | None = None
    press: Callable[[int], object] | None = None
    slide: Callable[[int, float, bool], object] | None = None
    editable: Callable[[int], bool] = lambda row: True
    completions: Callable[[], Sequence[str]] | None = None


def slider_track(area: QRectF) -> QRectF:
    return QRectF(area.left() + _PADDING, area.center().y() - 3, area.width() - 2 * _PADDING - _SLIDER_TEXT_WIDTH, 6)


def paint_cell(pen: Pen, area: QRectF, column: Column, cell: Cell) -> None:
    theme, left, right, middle = pen.theme, area.left() + _PADDING, area.right() - _PADDING, area.center().y()
    if cell.checked is not None:
        box = QRectF(left, middle - 7, 14, 14)
        pen.box(box, theme.accent if cell.checked else None, None if cell.checked else theme.muted, radius=3)
        if cell.checked:
            pen.line(left + 3, middle, left + 6.3, middle + 3.3, theme.paper, 2)
            pen.line(left + 5.3, middle + 3.3, left + 11, middle - 3.5, theme.paper, 2)
        return
    if column.boxed:
        pen.box(
            QRectF(area.left() + 1.5, round(middle) - 11.5, area.width() - 3, 23), theme.paper, theme.faint, radius=5
        )
    if cell.indent:
        left += min(cell.indent * _INDENT, area.width() / 2)
        pen.line(left - 9.5, middle - 8, left - 9.5, middle + 1, theme.muted)
        pen.line(left - 10, middle + 0.5, left - 3, middle + 0.5, theme.muted)
    if cell.dot:
        pen.dot(left + 5, middle, 5, cell.dot)
        left += 16
    if cell.slider is not None:
        draw_track(pen, slider_track(area), cell.slider, theme.accent if cell.bold else theme.muted, cell.mark)
    if cell.text:
        # A number is made smaller before it is cut short.
        squeezed = (column.numbers or column.boxed) and text_width(cell.text, BODY, cell.bold) > right - left + 4
        at_right = column.numbers or cell.slider is not None
        pen.text(
            right if at_right else left,
            middle,
            cell.text,
            cell.colour,
            RIGHT if at_right else LEFT,
            size=BODY - 2 * squeezed,
            bold=cell.bold and not squeezed,
            room=right - left + 4,
        )
