"""Each prior's estimate and interval over the steps, closing in on the MLE."""

from functools import partial

import numpy as np

from bayesgui.figures.axes import Axis, padded
from bayesgui.figures.canvas import DASHED, DOTTED, Canvas, Label
from bayesgui.figures.figure import Button, Option
from bayesgui.figures.over_steps import OverSteps, Series
from bayesgui.figures.quantity.common import QuantityFigure
from bayesgui.figures.theme import translucent
from bayesgui.model.quantity.inference import QuantityResult
from bayesgui.text.quantity.working import estimate
from bayesgui.translation import N_, _


class Convergence(OverSteps[QuantityResult], QuantityFigure):
    name, title = "convergence", N_("Convergence")
    guide = N_(
        "The estimate and 95% interval under each prior, step by step. As evidence grows the priors wash out, and "
        "all of them close in on the MLE, which uses no prior at all."
    )

    def options(self) -> list[Option | Button]:
        return [self._estimate_option()]

    def _estimate_option(self) -> Option:
        return self.choice("estimate", _("Estimate"), {"mean": _("Mean"), "map": _("MAP")})

    def make_series(self) -> list[Series]:
        which = self._estimate_option().value
        return [
            Series(name, at, getattr(self.result.tracks[at], which), partial(estimate, self.result, at, which=which))
            for at, name in enumerate(self.names)
        ]

    def y_axis(self) -> Axis:
        shown = self.visible
        # A vague prior's own interval would flatten everything after it.
        shown = slice(max(shown.start, 1), shown.stop) if shown.stop > 3 else shown
        ends = [end[shown] for track in self.result.tracks for end in (track.low, track.high)]
        values = np.concatenate([*ends, self.result.mle[shown], [np.nan if self.truth is None else self.truth]])
        return Axis(padded(np.nanmin(values), np.nanmax(values)), self.axis_label, grid=True)

    def other_labels(self) -> list[str]:
        return [_("MLE"), *([self.truth_label()] if self.truth is not None else [])]

    def note(self) -> str:
        return _("Shaded: the 95% interval. Dashed: the MLE, where there is a single one.")

    def draw_behind(self, canvas: Canvas) -> list[Label]:
        theme, end, labels = canvas.theme, self.end + 1, []
        for at, track in enumerate(self.result.tracks):
            colour = translucent(theme.series(at), 0.18 / len(self.names) ** 0.5)
            canvas.band(self.steps, track.low[:end], track.high[:end], colour)
        mle = self.result.mle[:end]
        canvas.curve(self.steps, mle, theme.ink, 1.4, DASHED)
        if not np.isnan(mle[self.visible][-1]):
            canvas.marker(self.visible.stop - 1, mle[self.visible][-1], theme.ink, 3)
            labels.append((mle[self.visible][-1], _("MLE"), theme.ink))
        if self.truth is not None:
            canvas.level(self.truth, theme.accent, 1.6, DOTTED)
            labels.append((self.truth, self.truth_label(), theme.accent))
        return labels
