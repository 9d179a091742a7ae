"""Prior times likelihood over a run of steps, not yet normalised."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.model.base import Flags, Floats
from bayesgui.model.quantity.jumps import Jumps
from bayesgui.model.quantity.likelihood import Likelihood
from bayesgui.model.quantity.shapes import Outline, Shape
from bayesgui.model.quantity.smooth import Smooth

FAR = 1e250
"""Stands in for infinity as the end of an open range."""

# Logs of 0 and overflows to infinity are ordinary here, and inference checks what comes out.
quietly = np.errstate(divide="ignore", over="ignore", invalid="ignore")


@dataclass(frozen=True)
class Curves:
    """At each step, exp(smooth + jumps) × outline between `low` and `high`, which are columns."""

    smooth: Smooth
    jumps: Jumps
    outline: Outline
    low: Floats
    high: Floats

    @classmethod
    def of(cls, shape: Shape, likelihood: Likelihood, start: int, stop: int) -> "Curves":
        return cls(
            likelihood.smooth(start, stop).times(shape.smooth),
            likelihood.reports.jumps(start, stop),
            shape.outline,
            likelihood.low[start:stop, None].clip(min=max(shape.low, -FAR)),
            likelihood.high[start:stop, None].clip(max=min(shape.high, FAR)),
        )

    @cached_property
    def anchor(self) -> Floats:
        """The peak of the smooth part, from which its heights are measured."""
        return self.smooth.peak(self.low, self.high)

    def log_smooth(self, x: Floats) -> Floats:
        return self.smooth.log_ratio(x, self.anchor)

    def log_at(self, x: Floats) -> Floats:
        """The whole of a single step's curve."""
        low, high = self.low.item(), self.high.item()
        allowed = x.clip(low, high)
        within = allowed.clip(max=np.nextafter(high, low))
        heights = self.log_smooth(allowed)[0] + self.jumps.at(within) + self.outline.log_at(allowed, within)
        # NaN is a pole of the prior that the data has cancelled.
        return np.where((x == allowed) & ~np.isnan(heights), heights, -np.inf)

    def infinite_at(self, pole: float) -> Flags:
        """For each step, whether this pole of the outline has been neither cancelled nor cut off."""
        return (self.smooth.powers[:, int(pole)] == 0) & ((self.low <= pole) & (pole <= self.high))[:, 0]

    def first_edges(self) -> Floats:
        """Finite cells that hold all the mass, with an edge at every bound and corner."""
        thresholds = self.jumps.thresholds
        landmarks = np.concatenate([thresholds[:1], thresholds[-1:], self.outline.corners, self.outline.poles])
        reach = np.maximum(self.smooth.reach, 4 * np.spacing(abs(self.anchor)))
        left = np.maximum(np.minimum(self.anchor, landmarks.min(initial=np.inf)) - reach, self.low).min()
        right = np.minimum(np.maximum(self.anchor, landmarks.max(initial=-np.inf)) + reach, self.high).max()
        edges = np.concatenate([[left, right], self.low[:, 0], self.high[:, 0], self.outline.corners])
        return np.unique(edges.clip(left, right))
