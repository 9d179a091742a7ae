"""Drawing in a figure's own units."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bayesgui.figures.axes import Axes, Range, Ticks
from bayesgui.figures.pen import BODY, LEFT, RIGHT, Pen, text_width
from bayesgui.figures.theme import Theme, translucent
from bayesgui.model.base import Floats

DASHED, DOTTED = (6.0, 4.0), (2.0, 3.0)
LABEL_HEIGHT = 16
_MOST_POINTS_FOR_A_WIDE_LINE = 300
_MOST_TURNS_FOR_A_WIDE_LINE = 60
_FAR = 1e4
_RINGED = 4
_BACKDROP_PIXELS = 4

Label = tuple[float, str, QColor]


@dataclass(frozen=True)
class Hotspot:
    area: QRectF
    tip: str
    row: int | None


@dataclass
class Frame:
    """Where things are on the page, and the mapping between units and pixels."""

    page: QRectF
    body: QRectF
    """Between the headline and the note."""
    plot: QRectF
    axes: Axes | None = None
    x_span: Range = (0, 1)
    y_span: Range = (0, 1)
    x_ticks: Ticks = field(default_factory=list)
    y_ticks: Ticks = field(default_factory=list)
    hotspots: list[Hotspot] = field(default_factory=list)

    def x(self, value: Any) -> Any:
        low, high = self.x_span
        return self.plot.left() + (value - low) * (self.plot.width() / (high - low))

    def y(self, value: Any) -> Any:
        low, high = self.y_span
        return self.plot.bottom() - (value - low) * (self.plot.height() / (high - low))

    def value_at(self, point: QPointF) -> tuple[float, float]:
        (left, right), (bottom, top), plot = self.x_span, self.y_span, self.plot
        return (
            left + (point.x() - plot.left()) / plot.width() * (right - left),
            bottom + (plot.bottom() - point.y()) / plot.height() * (top - bottom),
        )

    def area(self, x0: float, y0: float, x1: float, y1: float) -> QRectF:
        return QRectF(QPointF(self.x(x0), self.y(y0)), QPointF(self.x(x1), self.y(y1))).normalized()

    def shows(self, x: float) -> bool:
        return self.x_span[0] <= x <= self.x_span[1]


class Canvas(Pen):
    def __init__(self, painter: QPainter, theme: Theme, frame: Frame) -> None:
        super().__init__(painter, theme)
        self.frame, self.plot, self.x, self.y = frame, frame.plot, frame.x, frame.y

    def curve(self, xs: Floats, ys: Floats, colour: QColor, width: float = 2.2, dash: Sequence[float] = ()) -> None:
        """`xs` ascend. Infinite values run along the edge, and NaNs are left out."""
        xs, ys = self._visible(xs, ys)
        if len(xs) > _MOST_POINTS_FOR_A_WIDE_LINE and _is_jagged(ys):
            width, dash = 1, ()
        if len(xs) > 1:
            with self.inside(self.plot.adjusted(0, -2, 0, 2)):
                self.polyline(xs, ys, colour, width, dash)

    def backdrop(self, xs: Floats, many: Floats, rows: Sequence[int], colour: QColor) -> None:
        """A faint curve for each of these rows of `many`. They are only context, so a few pixels a point will do."""
        start, end = np.searchsorted(xs, self.frame.x_span)
        places = np.linspace(max(start - 1, 0), min(end, len(xs) - 1), int(self.plot.width() / _BACKDROP_PIXELS))
        kept = np.unique(places.round().astype(int))
        across, low, high = self.x(xs[kept]).clip(-_FAR, _FAR), *self.frame.y_span
        with self.inside(self.plot):
            for ys in (
                self.y(many[np.ix_(np.array(rows), kept)].clip(2 * low - high, 2 * high - low)) if len(kept) > 1 else ()
            ):
                self.polyline(across, ys, colour, 1)

    def band(self, xs: Floats, lows: Floats, highs: Floats, colour: QColor) -> None:
        every = max(
            1, int(np.count_nonzero((xs >= self.frame.x_span[0]) & (xs <= self.frame.x_span[1])) / self.plot.width())
        )
        kept = np.append(np.arange(0, len(xs), every), len(xs) - 1) if len(xs) else slice(0)
        (low_xs, lows), (high_xs, highs) = self._visible(xs[kept], lows[kept]), self._visible(xs[kept], highs[kept])
        with self.inside(self.plot):
            self.polygon(np.append(low_xs, high_xs[::-1]), np.append(lows, highs[::-1]), colour)

    def _visible(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        """Pixels, and at most the lowest and highest point in each column of them."""
        start, end = np.searchsorted(xs, self.frame.x_span)
        xs, ys = xs[max(start - 1, 0) : end + 1], ys[max(start - 1, 0) : end + 1]
        columns = int(self.plot.width())
        if len(xs) > 2 * columns:
            starts = np.unique(np.searchsorted(xs, np.linspace(xs[0], xs[-1], columns, endpoint=False)))
            ends = np.append(starts[1:], len(xs)) - 1
            lows, highs, rising = np.fmin.reduceat(ys, starts), np.fmax.reduceat(ys, starts), ys[ends] >= ys[starts]
            xs = np.column_stack([xs[starts], xs[ends]]).ravel()
            ys = np.column_stack([np.where(rising, lows, highs), np.where(rising, highs, lows)]).ravel()
        known = ~np.isnan(ys)
        low, high = sorted(self.frame.y_span)
        ys = ys[known]
        reach = np.where(np.isinf(ys), 0, 20 * (high - low))
        ys = ys.clip(low - reach, high + reach)
        return self.x(xs[known]).clip(-_FAR, _FAR), self.y(ys)

    def y_within(self, value: float) -> float:
        return float(self.y(min(max(value, min(self.frame.y_span)), max(self.frame.y_span))))

    def upright(self, value: float, colour: QColor, width: float = 1, dash: Sequence[float] = ()) -> None:
        if self.frame.shows(value):
            self.line(self.x(value), self.plot.top(), self.x(value), self.plot.bottom(), colour, width, dash)

    def level(self, value: float, colour: QColor, width: float = 1, dash: Sequence[float] = ()) -> None:
        self.line(self.plot.left(), self.y_within(value), self.plot.right(), self.y_within(value), colour, width, dash)

    def grid(self, opacity: float = 1) -> None:
        axes, colour = self.frame.axes, translucent(self.theme.rule, opacity)
        for value, _label in self.frame.y_ticks if axes and axes.y.grid else ():
            y = round(self.y(value)) + 0.5
            self.line(self.plot.left(), y, self.plot.right(), y, colour)
        for value, _label in self.frame.x_ticks if axes and axes.x.grid else ():
            self.upright(value, colour)

    def marker(self, x: float, y: float, colour: QColor, radius: float = 5.5) -> None:
        if self.frame.shows(x):
            self.dot(self.x(x), self.y_within(y), radius, colour, self.theme.paper if radius >= _RINGED else None)

    def end_labels(self, labels: Sequence[Label]) -> None:
        """Name curves in the right margin, level with these values."""
        left = self.plot.right() + 8
        for y, text, colour in self._spread(labels, 0):
            self.text(left, y, text, colour, size=BODY, bold=True, room=self.frame.body.right() - left)

    def point_labels(self, x: float, labels: Sequence[Label]) -> None:
        """Write beside the markers at `x`, on the side that has room."""
        if not self.frame.shows(x):
            return
        widest = max((text_width(text, BODY, True) for _y, text, _colour in labels), default=0)
        flipped = self.x(x) + 12 + widest > self.plot.right()
        for y, text, colour in self._spread(labels, -13):
            self.text(
                self.x(x) + (-10 if flipped else 10),
                y,
                text,
                colour,
                RIGHT if flipped else LEFT,
                size=BODY,
                bold=True,
                halo=True,
            )

    def _spread(self, labels: Sequence[Label], lift: float) -> list[Label]:
        """Pixel heights as near the labels' values as they can be without touching."""
        ordered = sorted(
            ((self.y_within(y) + lift, text, colour) for y, text, colour in labels), key=lambda label: label[0]
        )
        heights: list[float] = []
        for wanted, _text, _colour in ordered:
            heights.append(max(wanted, heights[-1] + LABEL_HEIGHT if heights else self.plot.top()))
        lowest = self.plot.bottom() - (4 if lift else 0)
        return [
            (min(height, lowest - LABEL_HEIGHT * (len(heights) - 1 - at)), *ordered[at][1:])
            for at, height in enumerate(heights)
        ]

    def hotspot(self, area: QRectF, tip: str, row: int | None = None) -> None:
        """Hovering over the area shows the tip, and clicking it selects the row."""
        self.frame.hotspots.append(Hotspot(area, tip, row))


def _is_jagged(ys: Floats) -> bool:
    rises = np.diff(ys)
    return int(np.count_nonzero(rises[1:] * rises[:-1] < 0)) > _MOST_TURNS_FOR_A_WIDE_LINE


def margin_for(labels: Sequence[str], page_width: float) -> float:
    """The right margin that these end labels need."""
    return min(max((text_width(label, BODY, True) for label in labels), default=0) + 12, page_width * 0.26)
