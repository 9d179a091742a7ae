"""Prior, likelihood and posterior at this step, with a threshold to drag and a prior to draw."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QSizeF

from bayesgui.figures.axes import Axes, Axis, Range
from bayesgui.figures.canvas import DASHED, DOTTED, Canvas, Frame
from bayesgui.figures.figure import Button, Drag, Host, Option
from bayesgui.figures.pen import BODY, CENTRE, LEFT, RIGHT, text_width
from bayesgui.figures.quantity.common import QuantityFigure
from bayesgui.figures.quantity.sketch import Sketch
from bayesgui.figures.theme import translucent
from bayesgui.model.base import Floats
from bayesgui.model.checks import check_finite
from bayesgui.model.quantity.inference import QuantityResult
from bayesgui.model.quantity.posterior import Posterior, likelihood_curve, view_range
from bayesgui.model.quantity.types import DrawnPrior
from bayesgui.text import numbers
from bayesgui.text.parsing import parse_amount
from bayesgui.text.quantity.amounts import amount
from bayesgui.text.quantity.narrator import QuantityNarrator
from bayesgui.text.quantity.working import estimate, interval, mle
from bayesgui.translation import N_, _

_EARLIER_STEPS = 4
_HEADROOM = 1.3
_GRIP = 8
# The prior is kept in view until the posterior is this much narrower.
_NARROWING = 6


def _parse_threshold(text: str) -> float:
    check_finite("threshold", value := parse_amount(text))
    return value


class Density(QuantityFigure):
    name, title = "density", N_("Density")
    guide = N_(
        "Where the quantity probably lies: the higher the curve, the more probable. Drag the upright line to read the "
        "chance of being above it. With “Draw the prior”, drag its points, click to add one, or drag one well below "
        "the axis to remove it."
    )
    _held: Axes | None = None
    """The axes stay still while a point of the prior is dragged."""

    def show(self, result: QuantityResult, step: int) -> bool:
        """A prior that has just been added is the one to look at, and to draw."""
        priors = result.scenario.priors
        if hasattr(self, "result") and priors[:-1] == self.result.scenario.priors:
            self.settings |= {"prior": priors[-1].name, "draw": isinstance(priors[-1], DrawnPrior)}
        return super().show(result, step)

    def options(self) -> list[Option | Button]:
        threshold = Option("threshold", _("Threshold"), numbers.number(self._threshold, 9), parse=_parse_threshold)
        return [
            *([self.prior_option()] if len(self.names) > 1 else []),
            threshold,
            self.switch("draw", _("Draw the prior")),
        ]

    @cached_property
    def _posteriors(self) -> list[Posterior]:
        return [Posterior(self.result, at, self.step) for at in range(len(self.names))]

    @cached_property
    def _start(self) -> Posterior:
        return Posterior(self.result, self.prior, 0)

    @cached_property
    def _sketch(self) -> Sketch | None:
        return Sketch(self.result.scenario, self.prior) if self.settings.get("draw") else None

    @cached_property
    def _span(self) -> Range:
        (low, high), (start_low, start_high) = view_range(self._posteriors), view_range([self._start])
        both = min(low, start_low), max(high, start_high)
        return both if both[1] - both[0] < _NARROWING * (high - low) else (low, high)

    @cached_property
    def _curves(self) -> list[tuple[Floats, Floats]]:
        span = self.zoom[0] if self.zoom else self._sketch.span if self._sketch else self._span
        return [(x := posterior.points(*span), posterior.density(x)) for posterior in self._posteriors]

    @cached_property
    def _threshold(self) -> float:
        track = self.result.tracks[self.prior]
        # One that stays put from step to step, and is in view at the end.
        at = 0 if self.stage.presenting else self.result.last
        decimals = -math.floor(math.log10(max(track.sd[at], 1e-100)))
        usual = round(track.mean[at] + track.sd[at], decimals)
        return float(
            self.settings.get("threshold", usual if usual < track.high[at] else round(track.mean[at], decimals + 1))
        )

    def rezoomed(self) -> None:
        self.forget()

    def axes(self, room: QSizeF) -> Axes:
        if self._held:
            return self._held
        if self._sketch:
            return Axes(
                Axis(self._sketch.span, self.axis_label),
                Axis((0, self._sketch.height * _HEADROOM), _("Height"), grid=True),
            )
        top = max(density.max(initial=0) for _x, density in self._curves) or 1
        (low, high), (least, most) = self._span, self._start.range
        limits = max(low - 100 * (high - low), least), min(high + 100 * (high - low), most)
        return Axes(
            Axis(self._span, self.axis_label, zoom_limits=limits), Axis((0, top * _HEADROOM), _("Density"), grid=True)
        )

    def note(self) -> str:
        if self._sketch:
            return _(
                "Drag a point, click to add one, or drag one well below the axis to remove it. Dashed: the posterior."
            )
        values = {"interval": interval(self.result, self.prior, self.step), "prior": self.names[self.prior]}
        notes = [
            (
                _("Shaded: 95%, {interval}.") if len(self.names) == 1 else _("For “{prior}”, shaded: 95%, {interval}.")
            ).format_map(values)
        ]
        if self._likelihood_is_out_of_view:
            wording = _("The evidence on its own points out of view, to {value}.")
            notes += [_("Dotted: the prior."), wording.format(value=mle(self.result, self.step))]
        elif self.step:
            notes.append(_("Dotted: the prior. Dashed: the likelihood, scaled. Faint: earlier steps."))
        return " ".join(notes)

    @property
    def _likelihood_is_out_of_view(self) -> bool:
        """Then what is in view is only its tail, which scaled up would look like a peak."""
        low, high = self.zoom[0] if self.zoom else self._span
        return bool(self.result.mle[self.step] < low or self.result.mle[self.step] > high)

    def draw(self, canvas: Canvas) -> None:
        theme, colour, span = canvas.theme, canvas.theme.series(self.prior), canvas.frame.x_span
        x, density = self._curves[self.prior]
        if self._sketch:
            canvas.curve(x, density / (density.max(initial=0) or 1) * self._sketch.height, theme.muted, 1.4, DASHED)
            return self._sketch.draw(canvas, colour)
        track = self.result.tracks[self.prior]
        inside = (x >= track.low[self.step]) & (x <= track.high[self.step])
        canvas.band(x[inside], np.zeros(inside.sum()), density[inside], translucent(colour, 0.16))
        if self.step:
            earlier = np.unique(np.linspace(0, self.step, _EARLIER_STEPS + 2).round().astype(int))[1:-1].tolist()
            for order, step in enumerate([0, *earlier]):
                posterior = Posterior(self.result, self.prior, step) if step else self._start
                faded = translucent(colour, 0.14 + 0.06 * order) if step else colour
                canvas.curve(
                    points := posterior.points(*span), posterior.density(points), faded, 1.4, () if step else DOTTED
                )
        if self.step and not self._likelihood_is_out_of_view:
            points, likelihood = likelihood_curve(self.result, self.step, *span)
            canvas.curve(points, likelihood * density.max(initial=0), theme.muted, 1.4, DASHED)
        for at, (points, heights) in enumerate(self._curves):
            canvas.curve(points, heights, theme.series(at), 2.4 if at == self.prior else 1.8)
        self._draw_threshold(canvas)
        self._draw_marks(canvas)

    def _draw_marks(self, canvas: Canvas) -> None:
        theme, plot, step = canvas.theme, canvas.plot, self.step
        peak, likeliest = self.result.tracks[self.prior].map[step], self.result.mle[step]

        def mark(value: float, text: str, y: float, at: int | None) -> None:
            if canvas.frame.shows(value):
                colour, half = theme.ink if at is None else theme.series(at), text_width(text, bold=True) / 2
                canvas.dot(canvas.x(value), y, 4.5, colour, theme.paper)
                x = min(max(canvas.x(value), plot.left() + half), plot.right() - half)
                canvas.text(x, y - 14, text, colour, CENTRE, bold=True, halo=True)

        if self.truth is not None and canvas.frame.shows(self.truth):
            canvas.upright(self.truth, theme.accent, 1.6, DOTTED)
            canvas.text(
                canvas.x(self.truth), plot.bottom() - 34, self.truth_label(), theme.accent, CENTRE, bold=True, halo=True
            )
        for at, track in enumerate(self.result.tracks):
            if not math.isnan(track.map[step]):
                canvas.marker(track.map[step], np.interp(track.map[step], *self._curves[at]), theme.series(at), 4)
        if not math.isnan(peak):
            height = canvas.y_within(np.interp(peak, *self._curves[self.prior]))
            mark(
                peak, _("MAP {value}").format(value=estimate(self.result, self.prior, step, "map")), height, self.prior
            )
        text = _("MLE {value}").format(value=mle(self.result, step))
        mark(likeliest, text, plot.bottom(), None)
        if self._likelihood_is_out_of_view:
            x, side, text = (
                (plot.right(), RIGHT, f"{text} →")
                if likeliest > canvas.frame.x_span[1]
                else (plot.left(), LEFT, f"← {text}")
            )
            canvas.text(x, plot.bottom() - 14, text, theme.warning, side, bold=True, halo=True)
        # The names go in the corner that the threshold's reading leaves free.
        side = LEFT if self._threshold_x(canvas.frame) > plot.center().x() else RIGHT
        for at, name in enumerate(self.names if len(self.names) > 1 else ()):
            text = _("{name}: MAP {value}").format(name=name, value=estimate(self.result, at, step, "map"))
            x = plot.left() + 6 if side == LEFT else plot.right() - 6
            canvas.text(
                x,
                plot.top() + 8 + 16 * at,
                text,
                theme.series(at),
                side,
                bold=True,
                room=plot.width() * 0.36,
                halo=True,
            )

    def _threshold_x(self, frame: Frame) -> float:
        """Out of view, it waits at the edge, where it can still be dragged."""
        return frame.x(min(max(self._threshold, frame.x_span[0]), frame.x_span[1]))

    def _draw_threshold(self, canvas: Canvas) -> None:
        theme, plot, x = canvas.theme, canvas.plot, self._threshold_x(canvas.frame)
        canvas.line(
            x, plot.top() + 6, x, plot.bottom(), theme.ink, 1.2, () if canvas.frame.shows(self._threshold) else DOTTED
        )
        canvas.dot(x, plot.top() + 6, 5, theme.paper, theme.ink)
        reading = QuantityNarrator(self.result).chance_above(self._posteriors[self.prior], self._threshold)
        flipped = x + 10 + text_width(reading, BODY, True) > plot.right()
        canvas.text(
            x + (-10 if flipped else 10),
            plot.top() + 6,
            reading,
            None,
            RIGHT if flipped else LEFT,
            size=BODY,
            bold=True,
            halo=True,
        )

    def tip(self, frame: Frame, point: QPointF) -> str:
        return QuantityNarrator(self.result).chance_above(self._posteriors[self.prior], frame.value_at(point)[0])

    def _move_threshold(self, frame: Frame, point: QPointF, host: Host) -> None:
        (low, high), x = frame.x_span, frame.value_at(point)[0]
        host.choose("threshold", parse_amount(amount(min(max(x, low), high), (high - low) / 20), "."))

    def click(self, frame: Frame, point: QPointF, host: Host) -> None:
        if self._sketch:
            self._sketch.add_point(frame, point, host)
        else:
            self._move_threshold(frame, point, host)

    def grab(self, frame: Frame, point: QPointF, host: Host) -> Drag | None:
        if not self._sketch:
            near = abs(point.x() - self._threshold_x(frame)) <= _GRIP
            return (lambda to, released: self._move_threshold(frame, to, host)) if near else None
        sketch, index = self._sketch, self._sketch.point_near(frame, point)
        if index is None:
            return None

        def drag(to: QPointF, released: bool) -> None:
            self._held = None if released else frame.axes
            sketch.move_point(index, frame, to, host, released)

        return drag
