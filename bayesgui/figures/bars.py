"""Figures with one horizontal bar to a line."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor

from bayesgui.figures.axes import Axis, fixed_ticks
from bayesgui.figures.canvas import Canvas

_LEAST_LINE_HEIGHT, _MOST_LINE_HEIGHT = 20, 46
_AXIS_HEIGHT = 44


def lines_that_fit(room: QSizeF) -> int:
    return max(4, int((room.height() - _AXIS_HEIGHT) / _LEAST_LINE_HEIGHT))


def line_axis(labels: Sequence[str], room: QSizeF) -> Axis:
    """Lines count down from the top, and a few of them do not stretch to fill the page."""
    spare = max(0, (room.height() - _AXIS_HEIGHT) / _MOST_LINE_HEIGHT - len(labels))
    return Axis((len(labels) - 0.5 + spare / 2, -0.5 - spare / 2), ticks=fixed_ticks(labels))


def draw_bar(canvas: Canvas, line: int, start: float, end: float, colour: QColor) -> None:
    low, high = canvas.frame.x_span
    left, right = sorted(canvas.x(min(max(value, low), high)) for value in (start, end))
    height = min(20, (canvas.y(1) - canvas.y(0)) * 0.64)
    canvas.box(QRectF(left, canvas.y(line) - height / 2, max(right - left, 1.5), height), colour, radius=2)


def line_area(canvas: Canvas, line: int) -> QRectF:
    body = canvas.frame.body
    return QRectF(body.left() - 4, canvas.y(line - 0.5), body.width() + 8, canvas.y(1) - canvas.y(0))


def draw_remark(canvas: Canvas, line: int, text: str, colour: QColor | None = None, bold: bool = False) -> None:
    left = canvas.plot.right() + 10
    canvas.text(left, canvas.y(line), text, colour, bold=bold, room=canvas.frame.body.right() - left + 8)
