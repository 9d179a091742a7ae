"""The best action now, where along the timeline it changed, and what is worth finding out first."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor

from bayesgui.figures.axes import Axes, Axis, padded, percent_ticks
from bayesgui.figures.bars import draw_bar, line_axis, lines_that_fit
from bayesgui.figures.blocks import paint_strips, strips
from bayesgui.figures.canvas import DASHED, DOTTED, Canvas
from bayesgui.figures.hypotheses.common import HypothesesFigure
from bayesgui.figures.pen import CENTRE, LEFT, RIGHT, text_width
from bayesgui.figures.theme import translucent
from bayesgui.model.hypotheses.decision import Decision, Payoffs, two_sided
from bayesgui.model.hypotheses.types import Test
from bayesgui.text import numbers
from bayesgui.text.blocks import Grid
from bayesgui.text.hypotheses.explanation import advice
from bayesgui.text.hypotheses.working import shown_belief
from bayesgui.translation import N_, _

_SIDE_SHARE = 0.33
_NOW_LABEL_DROP = 0.16
_HISTORY_HEIGHT = 44
_MOST_ACTION_LINES = 6
_MOST_OUTCOMES_TO_PLOT = 200


class DecisionFigure(HypothesesFigure):
    name, title = "decision", N_("Decision")
    guide = N_(
        "The best action has the highest expected payoff. A test is worth running where its result could change that "
        "action by more than the test costs. The strip below shows the best action at each step."
    )

    @classmethod
    def applies(cls, result: Any) -> bool:
        return super().applies(result) and len(result.scenario.actions) > 0

    @cached_property
    def _payoffs(self) -> Payoffs:
        return Payoffs(self.result.scenario)

    @cached_property
    def _decision(self) -> Decision:
        return self._payoffs.decide(self.result.posterior[:, self.step])

    @cached_property
    def _tests_by_gain(self) -> list[tuple[Test, float]]:
        tests = self.result.scenario.tests
        gains = [(tests[at], value - tests[at].cost) for at, value in self._decision.value_of_tests.items()]
        return sorted(gains, key=lambda pair: -pair[1])

    @cached_property
    def _ranked_actions(self) -> list[int]:
        return np.argsort(-self._decision.expected_payoffs, kind="stable").tolist()

    def _action(self, index: int) -> str:
        return self.result.scenario.actions[index].name

    def _colour(self, canvas: Canvas, action: int) -> QColor:
        """The colours that two hypotheses leave free."""
        return canvas.theme.series(2 + action % 5)

    def headline(self) -> str:
        return advice(self.result.scenario, self.step, self._decision)

    def axes(self, room: QSizeF) -> Axes:
        margins = room.width() * _SIDE_SHARE + 24, _HISTORY_HEIGHT
        if len(self.names) == 2:
            x = Axis((0, 1), _("Probability of “{name}”").format(name=self.names[0]), percent_ticks)
            low, high = padded(self._payoffs.table.min(), self._payoffs.table.max())
            return Axes(
                x,
                Axis((low - 0.08 * (high - low), high + 0.1 * (high - low)), _("Expected payoff"), grid=True),
                *margins,
            )
        room = QSizeF(room.width(), room.height() - _HISTORY_HEIGHT)
        self._shown = self._ranked_actions[: lines_that_fit(room)]
        payoffs = self._decision.expected_payoffs[self._shown]
        x = Axis(padded(min(payoffs.min(), 0), max(payoffs.max(), 0)), _("Expected payoff"), grid=True)
        return Axes(x, line_axis([self._action(at) for at in self._shown], room), *margins)

    def draw(self, canvas: Canvas) -> None:
        if len(self.names) == 2:
            self._draw_thresholds(canvas)
        else:
            for line, at in enumerate(self._shown):
                colour = canvas.theme.accent if at == self._decision.best else canvas.theme.faint
                draw_bar(canvas, line, 0, self._decision.expected_payoffs[at], colour)
        self._draw_values(canvas)
        self._draw_history(canvas)

    def _draw_thresholds(self, canvas: Canvas) -> None:
        theme, payoffs, plot = canvas.theme, self._payoffs, canvas.plot
        test = next((test for test, _gain in self._tests_by_gain if len(test.chances) <= _MOST_OUTCOMES_TO_PLOT), None)
        testing = payoffs.testing_ranges(test) if test else []
        acting = payoffs.action_thresholds().tolist()
        borders = [edge for edge in acting if not any(low < edge < high for low, high in testing)]
        borders = sorted({0.0, 1.0, *borders, *(edge for edges in testing for edge in edges)})
        for low, high in pairwise(borders):
            best = int(payoffs.best_actions(two_sided(np.array([(low + high) / 2])))[0])
            is_test = test is not None and (low, high) in testing
            colour = theme.accent if is_test else self._colour(canvas, best)
            area = canvas.frame.area(low, canvas.frame.y_span[0], high, canvas.frame.y_span[1])
            name = test.name if test and is_test else self._action(best)
            canvas.box(area, translucent(colour, 0.1))
            canvas.text(area.center().x(), plot.top() + 10, name, colour, CENTRE, bold=True, room=max(area.width(), 36))
            canvas.hotspot(area, f"{name}: {numbers.percent(low)} – {numbers.percent(high)}")
        ends = np.array([0.0, 1.0])
        for at in self._ranked_actions[:_MOST_ACTION_LINES]:
            canvas.curve(ends, payoffs.table[at] @ two_sided(ends), self._colour(canvas, at))
        if test and testing:
            bends = payoffs.bends(test)
            tested = payoffs.best_payoff(two_sided(bends)) + payoffs.value_of_test(test, two_sided(bends)) - test.cost
            canvas.curve(bends, tested, theme.accent, 1.8, DASHED)
        taken = plot.left() - 30
        for edge in sorted({*borders[1:-1], *acting}):
            canvas.line(canvas.x(edge), plot.top() + 20, canvas.x(edge), plot.bottom(), theme.muted, 1, DOTTED)
            text = f"{edge:.2%}" if 0.001 < edge < 0.999 else numbers.inexact_chance(edge)
            crowded = canvas.x(edge) - text_width(text) / 2 < taken
            width = canvas.text(canvas.x(edge), plot.bottom() - (24 if crowded else 9), text, None, CENTRE, halo=True)
            taken = taken if crowded else canvas.x(edge) + width / 2 + 6
        now, payoff = self.result.posterior[0, self.step], self._decision.expected_payoffs[self._decision.best]
        canvas.marker(now, payoff, theme.ink)
        canvas.point_labels(
            now,
            [
                (
                    payoff - _NOW_LABEL_DROP * np.ptp(canvas.frame.y_span),
                    _("now {value}").format(value=shown_belief(self.result.log_posterior(self.step), 0)),
                    theme.ink,
                )
            ],
        )

    def _draw_values(self, canvas: Canvas) -> None:
        body, decision = canvas.frame.body, self._decision
        area = body.adjusted(body.width() * (1 - _SIDE_SHARE), 0, 0, -_HISTORY_HEIGHT)
        # The lines left by two headers and perfect information go to the tests first.
        lines = int((area.height() - 8) / 22) - 3
        most_tests = max(2, lines - min(len(self._ranked_actions), 2))
        most_actions = max(2, lines - min(len(self._tests_by_gain), most_tests))

        def shortened(lines: list[list[str]], most: int) -> list[list[str]]:
            more = [_("{count:,} more").format(count=len(lines) - most + 1), ""]
            return lines if len(lines) <= most else [*lines[: most - 1], more]

        actions = [[self._action(at), numbers.number(decision.expected_payoffs[at])] for at in self._ranked_actions]
        tests = [[test.name, numbers.number(gain)] for test, gain in self._tests_by_gain]
        perfect = [_("Perfect information"), numbers.number(decision.value_of_perfect_information)]
        tables = [
            Grid([_("Action"), _("Expected")], shortened(actions, most_actions), strong_row=0),
            Grid([_("Knowing more"), _("Net worth")], [perfect, *shortened(tests, most_tests)]),
        ]
        paint_strips(canvas, strips(tables, area.width()), area)

    def _draw_history(self, canvas: Canvas) -> None:
        theme, body, end = canvas.theme, canvas.frame.body, self.step if self.stage.presenting else self.result.last
        strip = QRectF(body.left(), body.bottom() - 20, body.width(), 18)
        best = self._payoffs.best_actions(self.result.posterior[:, : end + 1])
        changes = np.flatnonzero(np.diff(best[: self.step + 1])) + 1
        wording = (
            _("Best action along the timeline: it last changed at step {step:,}")
            if len(changes)
            else _("Best action along the timeline: unchanged so far")
        )
        canvas.text(
            strip.left(), strip.top() - 12, wording.format(step=changes[-1] if len(changes) else 0), theme.muted, LEFT
        )
        canvas.text(strip.right(), strip.top() - 12, _("Step {step:,}").format(step=end), theme.muted, RIGHT)
        steps = np.unique(np.linspace(0, end, int(strip.width() / 2)).round().astype(int))
        starts = steps[np.diff(best[steps], prepend=-1) != 0].tolist()
        pitch = strip.width() / (end + 1)
        for start, stop in pairwise([*starts, end + 1]):
            area = QRectF(strip.left() + start * pitch, strip.top(), (stop - start) * pitch, strip.height())
            name = self._action(best[start])
            canvas.box(area, translucent(self._colour(canvas, best[start]), 0.3))
            if area.width() > 30:
                canvas.text(area.center().x(), area.center().y(), name, None, CENTRE, room=area.width() - 4)
            canvas.hotspot(
                area, _("{action}, from step {step:,}").format(action=name, step=start), start - 1 if start else None
            )
        canvas.box(QRectF(strip.left() + self.step * pitch, strip.bottom(), max(pitch, 3), 3), theme.ink)
