"""Fagan's nomogram, through several results in a row."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from bayesgui.figures.axes import round_values
from bayesgui.figures.canvas import Canvas
from bayesgui.figures.figure import Button, Option
from bayesgui.figures.hypotheses.common import HypothesesFigure
from bayesgui.figures.pen import BODY, CENTRE, LEFT, RIGHT
from bayesgui.model.base import Floats
from bayesgui.text import numbers
from bayesgui.text.hypotheses.working import shown_belief
from bayesgui.translation import N_, _

_MOST_RESULTS = 3
_LN10 = math.log(10)
_TICK_ROOM = 17
_PERCENTS = (50, 10, 90, 1, 99, 0.1, 99.9, 30, 70, 5, 95, 20, 80)


class Nomogram(HypothesesFigure):
    name, title = "nomogram", N_("Nomogram")
    guide = N_(
        "A straight line from the probability before a result, through its likelihood ratio, lands on the probability "
        "after it. That is where the next result starts, so every other scale runs upside down."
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
        earlier = len(self._enabled_steps) - _MOST_RESULTS
        return (
            _("Earlier rows, included in the first probability: {count:,}.").format(count=earlier)
            if earlier > 0
            else ""
        )

    def worth_reporting(self) -> bool:
        return len(self._steps) > 1

    def draw(self, canvas: Canvas) -> None:
        theme, steps, colour = canvas.theme, self._steps, canvas.theme.series(self.subject)
        odds: Floats = self.result.log_odds_between(self.subject, None, steps)
        reach = max([3.05 * _LN10, *(np.abs(odds[np.isfinite(odds)]) * 1.08)])
        panels = max(len(steps) - 1, 1)
        spare = max(58, (canvas.frame.body.width() - 380 * panels) / 2)
        area = canvas.frame.body.adjusted(spare, 24, -spare, -8)
        width = area.width() / panels

        def place(scale: int, log_odds: float) -> tuple[float, float]:
            height = min(max(log_odds / reach, -1), 1) * area.height() / 2
            return area.left() + scale * width, area.center().y() + height * (-1) ** scale

        def draw_scale(x: float, title: str, ticks: list[tuple[float, str]], side: float) -> None:
            canvas.line(x, area.top(), x, area.bottom(), theme.muted, 1.2)
            canvas.text(
                x,
                area.top() - 16,
                title,
                None,
                CENTRE,
                bold=True,
                room=min(width / 2 + 12, 2 * spare + 24) if x in (area.left(), area.right()) else width - 84,
            )
            taken: list[float] = []
            for y, text in ticks:
                if area.top() + 1 < y < area.bottom() - 1 and all(abs(y - other) >= _TICK_ROOM - 3 for other in taken):
                    taken.append(y)
                    canvas.line(x - 3, y, x + 3, y, theme.muted)
                    canvas.text(x + (-7 if side == RIGHT else 7), y, text, theme.muted, side, size=11)

        decades = round_values(-2 * reach / _LN10, 2 * reach / _LN10, area.height() / _TICK_ROOM, 1)[0]
        percents = [(math.log(percent / (100 - percent)), f"{percent:g}%") for percent in _PERCENTS]
        far = [
            (power * _LN10, f"1e{power:.0f}" if power < 0 else f"1−1e-{power:.0f}")
            for power in decades
            if abs(power) > 3
        ]
        for scale in range(panels + 1):
            title = _("Before") if scale == 0 else _("After")
            ticks = [(place(scale, value)[1], text) for value, text in percents + far]
            draw_scale(place(scale, 0)[0], title, ticks, RIGHT if scale == 0 else LEFT)
        for panel in range(panels):
            x = area.left() + (panel + 0.5) * width
            ticks = [(place(panel + 1, power * _LN10 / 2)[1], numbers.magnitude(power * _LN10)) for power in decades]
            step = steps[panel + 1] if len(steps) > 1 else None
            draw_scale(x, f"{step} {self.narrator.short_name(step)}" if step else _("Likelihood ratio"), ticks, LEFT)
            if step:
                (x1, y1), (x2, y2) = place(panel, odds[panel]), place(panel + 1, odds[panel + 1])
                canvas.line(x1, y1, x2, y2, colour, 2.4)
                canvas.dot(x, (y1 + y2) / 2, 4, theme.paper, colour, 2)
                ratio = numbers.magnitude(float(odds[panel + 1]) - float(odds[panel]))
                label_y = (y1 + y2) / 2 + (13 if y1 < y2 else -13)
                canvas.text(x - 7, label_y, _("LR {ratio}").format(ratio=ratio), None, RIGHT, bold=True, halo=True)
                canvas.hotspot(QRectF(x1, area.top(), width, area.height()), self.narrator.claim(step), step - 1)
        for scale, step in enumerate(steps):
            x, y = place(scale, odds[scale])
            canvas.dot(x, y, 5.5, colour, theme.paper)
            side = LEFT if scale == 0 else RIGHT
            neighbour = place(scale - 1 if scale else 1, odds[scale - 1 if scale else min(1, len(odds) - 1)])[1]
            y = min(max(y + (-13 if neighbour >= y else 13), area.top() + 2), area.bottom())
            canvas.text(
                x + (8 if side == LEFT else -8), y, self._belief(step), colour, side, size=BODY, bold=True, halo=True
            )
