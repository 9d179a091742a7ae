"""Fagan's nomogram, through several results in a row."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from bayesgui.figures.axes import round_values
from bayesgui.figures.canvas import Canvas
from bayesgui.figures.figure import Button, Option
from bayesgui.figures.hypotheses.common import HypothesesFigure
from bayesgui.figures.pen import CENTRE, LEFT, RIGHT, text_width
from bayesgui.model.base import Floats
from bayesgui.text import numbers
from bayesgui.text.hypotheses.working import shown_belief
from bayesgui.text.numbers import LN10
from bayesgui.translation import N_, _

_MOST_RESULTS = 3
_TICK_ROOM = 17
_LABEL_ROOM = 52
_WIDEST_PANEL = 440
_PERCENTS = (50, 10, 90, 1, 99, 0.1, 99.9, 30, 70, 5, 95, 20, 80)


class Nomogram(HypothesesFigure):
    name, title = "nomogram", N_("Nomogram")
    guide = N_(
        "A straight line from the probability before a result, through its likelihood ratio, lands on the probability "
        "after it. That is where the next result starts."
    )

    def options(self) -> list[Option | Button]:
        return [self.subject_option()]

    @cached_property
    def _enabled_steps(self) -> list[int]:
        return (np.flatnonzero(self.result.ledger.columns.enabled[: self.step]) + 1).tolist()

    @cached_property
    def _steps(self) -> list[int]:
        """The steps on the scales of probability: where the first result starts, then after each."""
        shown = self._enabled_steps[-_MOST_RESULTS:]
        return [shown[0] - 1, *shown] if shown else [0]

    def _belief(self, step: int) -> str:
        return shown_belief(self.result.log_posterior(step), self.subject)

    def headline(self) -> str:
        wording = (
            _("“{name}” goes from {before} to {after}")
            if len(self._steps) > 1
            else _("“{name}” starts at {before}, with no result yet")
        )
        return wording.format(
            name=self.names[self.subject], before=self._belief(self._steps[0]), after=self._belief(self._steps[-1])
        )

    def note(self) -> str:
        if len(self._enabled_steps) <= _MOST_RESULTS:
            return ""
        return _("It starts from the belief after step {step:,}; earlier rows are not drawn.").format(
            step=self._steps[0]
        )

    def worth_reporting(self) -> bool:
        return len(self._steps) > 1

    def draw(self, canvas: Canvas) -> None:
        steps, body = self._steps, canvas.frame.body
        odds: Floats = self.result.log_odds_between(self.subject, None, steps)
        reach = max([3.05 * LN10, *(np.abs(odds[np.isfinite(odds)]) * 1.08)])
        count = max(len(steps) - 1, 1)
        width = min(body.width() / count, _WIDEST_PANEL)
        for at in range(count):
            area = QRectF(body.center().x() + (at - count / 2) * width, body.top(), width, body.height())
            panel = _Panel(canvas, area, reach, canvas.theme.series(self.subject))
            if len(steps) == 1:
                panel.draw("", float(odds[0]), None, [self._belief(0)])
                continue
            step, before, after = steps[at + 1], float(odds[at]), float(odds[at + 1])
            readings = [self._belief(steps[at]), numbers.factor(after - before), self._belief(step)]
            panel.draw(f"{step} {self.narrator.short_name(step)}", before, after, readings)
            canvas.hotspot(area, self.narrator.claim(step), step - 1)


class _Panel:
    """One result, as Fagan drew it: the probability before runs down the page, and the probability after runs up."""

    def __init__(self, canvas: Canvas, area: QRectF, reach: float, colour: QColor) -> None:
        self._canvas, self._area, self._reach, self._colour = canvas, area, reach, colour
        self._scales = area.adjusted(_LABEL_ROOM, 40, -_LABEL_ROOM, -6)

    def _height(self, log_odds: float) -> float:
        return self._scales.center().y() - min(max(log_odds / self._reach, -1), 1) * self._scales.height() / 2

    def draw(self, title: str, before: float, after: float | None, readings: list[str]) -> None:
        canvas, scales = self._canvas, self._scales
        canvas.text(
            scales.center().x(), self._area.top() + 6, title, None, CENTRE, bold=True, room=self._area.width() - 8
        )
        xs, ys = (scales.left(), scales.center().x(), scales.right()), [self._height(-before)]
        if after is not None:
            ys += [(ys[0] + self._height(after)) / 2, self._height(after)]
            canvas.line(xs[0], ys[0], xs[2], ys[2], self._colour, 2.4)
        decades = round_values(-2 * self._reach / LN10, 2 * self._reach / LN10, scales.height() / _TICK_ROOM, 1)[0]
        chances = [(math.log(percent / (100 - percent)), f"{percent:g}%") for percent in _PERCENTS]
        chances += [(p * LN10, f"1e{p:.0f}" if p < 0 else f"1−1e-{p:.0f}") for p in decades if abs(p) > 3]
        for at, (caption, ticks) in enumerate(
            (
                (_("Before"), [(self._height(-value), text) for value, text in chances]),
                (
                    _("Ratio"),
                    [
                        (self._height(p * LN10 / 2), numbers.magnitude(p * LN10) if abs(p) < 4 else f"1e{p:.0f}")
                        for p in decades
                    ],
                ),
                (_("After"), [(self._height(value), text) for value, text in chances]),
            )
        ):
            self._draw_scale(xs[at], caption, ticks, LEFT if at == 2 else RIGHT, ys[at : at + 1])
        for at, (y, reading) in enumerate(zip(ys, readings, strict=True)):
            canvas.dot(xs[at], y, 5, self._colour, canvas.theme.paper)
            # The outer readings take the place of the tick labels there, and the middle one keeps clear of the line.
            side, lift = (LEFT if at == 2 else RIGHT), (10 if ys[0] <= ys[-1] else -10) * (at == 1)
            spill = max(0, text_width(reading, bold=True) + 8 - _LABEL_ROOM) * (at != 1)
            x = xs[at] + (7 - spill if side == LEFT else spill - 7)
            canvas.text(x, y + lift - 13 * bool(spill), reading, self._colour, side, bold=True, halo=bool(spill))

    def _draw_scale(
        self, x: float, caption: str, ticks: list[tuple[float, str]], side: float, marked: list[float]
    ) -> None:
        canvas, scales, muted = self._canvas, self._scales, self._canvas.theme.muted
        canvas.line(x, scales.top(), x, scales.bottom(), muted, 1.2)
        canvas.text(x, scales.top() - 14, caption, muted, CENTRE, room=scales.width() / 2)
        taken: list[float] = []
        for y, text in ticks:
            if scales.top() + 1 < y < scales.bottom() - 1 and all(abs(y - other) >= _TICK_ROOM - 3 for other in taken):
                taken.append(y)
                canvas.line(x - 3, y, x + 3, y, muted)
                if all(abs(y - other) > _TICK_ROOM + 4 for other in marked):
                    canvas.text(x + (-6 if side == RIGHT else 6), y, text, muted, side, size=11)
