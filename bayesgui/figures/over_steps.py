"""Figures of curves that run along the timeline."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from bayesgui.figures.axes import Axes, Axis, Ticks, whole_ticks
from bayesgui.figures.canvas import LABEL_HEIGHT, Canvas, Frame, Label, margin_for
from bayesgui.figures.figure import Figure, Host
from bayesgui.figures.theme import translucent
from bayesgui.model.base import Floats
from bayesgui.text.narrator import R
from bayesgui.translation import _

_MOST_MARKED_STEPS = 40
_VEIL = 0.68


@dataclass(frozen=True)
class Series:
    name: str
    colour: int
    values: Floats
    reading: Callable[[int], str]
    """Its value at a step, in words."""


class OverSteps(Figure[R]):
    """The current step is marked and later ones are faded, or left out while presenting."""

    @property
    def steady(self) -> bool:
        return not self.stage.presenting

    @property
    def end(self) -> int:
        return self.step if self.stage.presenting else self.result.last

    @cached_property
    def steps(self) -> Floats:
        return np.arange(self.end + 1.0)

    @cached_property
    def series(self) -> list[Series]:
        return self.make_series()

    @abstractmethod
    def make_series(self) -> list[Series]: ...

    @abstractmethod
    def y_axis(self) -> Axis: ...

    def draw_behind(self, canvas: Canvas) -> list[Label]:
        """Draw whatever goes under the series, and return end labels for it."""
        return []

    def other_labels(self) -> list[str]:
        """The labels that `draw_behind` will return, so that there is room for them."""
        return []

    @property
    def visible(self) -> slice:
        low, high = self.zoom[0] if self.zoom else (0, self.end)
        return slice(min(max(int(low), 0), self.end), min(max(int(high) + 2, 1), self.end + 1))

    def axes(self, room: QSizeF) -> Axes:
        last = max(len(self.result.scenario.evidence), 1)
        span = (-0.04 * last, 1.03 * last)
        labels = [series.name for series in self.series] + self.other_labels()
        x = Axis(span, _("Step"), self._step_ticks, zoom_limits=span)
        return Axes(x, self.y_axis(), margin_for(labels, room.width()))

    def _step_ticks(self, low: float, high: float, most: float) -> Ticks:
        last = len(self.result.scenario.evidence)
        named = high - low <= most
        return [
            (
                step,
                _("Prior")
                if step == 0
                else f"{text} {self.narrator.short_name(int(step))}"
                if named and step <= self.end
                else text,
            )
            for step, text in whole_ticks(low, high, most * (1 if last > 999 else 2))
            if 0 <= step <= last
        ]

    def marked_tick(self) -> float:
        return self.step

    def draw(self, canvas: Canvas) -> None:
        labels, shown = self.draw_behind(canvas), range(self.end + 1)[self.visible]
        for series in self.series:
            colour = canvas.theme.series(series.colour)
            canvas.curve(self.steps, series.values[: self.end + 1], colour)
            for step in shown if len(shown) <= _MOST_MARKED_STEPS else ():
                if not math.isnan(series.values[step]):
                    canvas.marker(step, series.values[step], colour, 3)
            labels.append((self._last_known(series.values, shown[-1]), series.name, colour))
        canvas.end_labels(labels)

    @staticmethod
    def _last_known(values: Floats, step: int) -> float:
        return values[step] if not np.isnan(values[step]) else np.append(0, values[~np.isnan(values)])[-1]

    def draw_step(self, canvas: Canvas) -> None:
        theme, plot, x = canvas.theme, canvas.plot.adjusted(0, -5, 0, 5), canvas.x(self.step)
        if self.step < self.end and x < plot.right():
            later = QRectF(QPointF(max(x, plot.left()), plot.top()), plot.bottomRight())
            canvas.painter.fillRect(later, translucent(theme.paper, _VEIL))
            with canvas.inside(later):
                canvas.grid(_VEIL)
        if canvas.frame.shows(self.step):
            half = min(15, max(2, (canvas.x(1) - canvas.x(0)) / 3))
            canvas.box(QRectF(x - half, plot.top(), 2 * half, plot.height()), translucent(theme.accent, 0.09), radius=3)
        now = [series for series in self.series if not np.isnan(series.values[self.step])]
        for series in now:
            canvas.marker(self.step, series.values[self.step], theme.series(series.colour))
        now = sorted(now, key=lambda series: -series.values[self.step])[: max(2, int(plot.height() / LABEL_HEIGHT / 3))]
        canvas.point_labels(
            self.step, [(s.values[self.step], s.reading(self.step), theme.series(s.colour)) for s in now]
        )

    def _step_at(self, frame: Frame, point: QPointF, last: int) -> int:
        return min(max(round(frame.value_at(point)[0]), 0), last)

    def tip(self, frame: Frame, point: QPointF) -> str:
        step = self._step_at(frame, point, self.end)
        about = dict.fromkeys(filter(None, [self.narrator.short_name(step), self.narrator.claim(step)] if step else []))
        heading = _("Step {step:,}: {claim}").format(step=step, claim=" · ".join(about)) if step else _("Prior")
        return "\n".join([heading, *(f"{series.name}  {series.reading(step)}" for series in self.series)])

    def click(self, frame: Frame, point: QPointF, host: Host) -> None:
        host.go_to(self._step_at(frame, point, self.result.last))
