"""Each family of prior as a smooth part times an outline, which holds its kinks and infinite ends."""

from dataclasses import dataclass

import numpy as np

from bayesgui.model.base import Flags, Floats
from bayesgui.model.quantity.smooth import Smooth
from bayesgui.model.quantity.types import BetaPrior, DrawnPrior, GammaPrior, NormalPrior, Prior, UniformPrior


class Outline:
    """A factor that is the same at every step; this one is 1 everywhere.

    It never rises and then falls between its `corners`. `within` is a point that says which side of a corner is meant.
    """

    corners: Floats = np.empty(0)
    poles: tuple[float, ...] = ()
    """Where it is infinite."""

    def log_at(self, x: Floats, within: Floats) -> Floats:
        return np.zeros_like(x)

    def log_slope(self, x: Floats, within: Floats) -> Floats:
        return np.zeros_like(x)

    def log_means(self, edges: Floats) -> Floats:
        """Its average over each cell, none of which has a corner inside."""
        middles = (edges[:-1] + edges[1:]) / 2
        return self.log_at(middles, edges[:-1])

    def has_mass(self, low: Floats, high: Floats) -> Flags:
        return low < high


class Lines(Outline):
    def __init__(self, points: tuple[tuple[float, float], ...]) -> None:
        self.corners, heights = np.array(points, dtype=float).T
        self._heights = heights / (heights.max() or 1)

    def _height_and_slope(self, x: Floats, within: Floats) -> tuple[Floats, Floats]:
        left = np.clip(np.searchsorted(self.corners, within, "right") - 1, 0, len(self.corners) - 2)
        x0, x1, y0, y1 = self.corners[left], self.corners[left + 1], self._heights[left], self._heights[left + 1]
        width = np.where(x1 > x0, x1 - x0, np.inf)
        return (y0 * (x1 - x) + y1 * (x - x0)) / width, (y1 - y0) / width

    def log_at(self, x: Floats, within: Floats) -> Floats:
        return np.log(self._height_and_slope(x, within)[0].clip(min=0))

    def log_slope(self, x: Floats, within: Floats) -> Floats:
        height, slope = self._height_and_slope(x, within)
        return slope / height

    def has_mass(self, low: Floats, high: Floats) -> Flags:
        filled = (self._heights[:-1] + self._heights[1:] > 0) & (np.diff(self.corners) > 0)
        started = np.searchsorted(self.corners[:-1][filled], high, "left")
        ended = np.searchsorted(self.corners[1:][filled], low, "right")
        return (low < high) & (started > ended)


class Poles(Outline):
    """|θ − end|^(exponent − 1) at each of the ends, 0 or 1, whose exponent is below 1."""

    def __init__(self, exponents: dict[float, float]) -> None:
        self._exponents = exponents
        self.poles = tuple(exponents)
        self.corners = np.array([0.5] if len(exponents) == 2 else [])

    def log_at(self, x: Floats, within: Floats) -> Floats:
        return np.sum([(exponent - 1) * np.log(abs(x - end)) for end, exponent in self._exponents.items()], axis=0)

    def log_slope(self, x: Floats, within: Floats) -> Floats:
        return np.sum([(exponent - 1) / (x - end) for end, exponent in self._exponents.items()], axis=0)

    def log_means(self, edges: Floats) -> Floats:
        widths, total = np.diff(edges), np.zeros(len(edges) - 1)
        for end, exponent in self._exponents.items():
            far = np.maximum(abs(edges[:-1] - end), abs(edges[1:] - end))
            share = -np.expm1(exponent * np.log1p(-widths / far))
            total += exponent * np.log(far) + np.log(share / exponent) - np.log(widths)
        return total


FLAT = Outline()


@dataclass(frozen=True)
class Shape:
    """A prior that is 0 outside `low`..`high`."""

    low: float
    high: float
    smooth: Smooth
    outline: Outline = FLAT


def _smooth(up: float = 0, down: float = 0, decay: float = 0, precision: float = 0, centre: float = 0) -> Smooth:
    columns = (np.full((1, 1), float(value)) for value in (decay, precision, centre))
    return Smooth(np.array([0.0, 1.0]), np.array([[up, down]], dtype=float).clip(min=0), *columns)


def _poles(*exponents: float) -> Outline:
    below_one = {float(end): exponent for end, exponent in enumerate(exponents) if exponent < 1}
    return Poles(below_one) if below_one else FLAT


NO_PRIOR = Shape(-np.inf, np.inf, _smooth())


def shape_of(prior: Prior) -> Shape:
    match prior:
        case BetaPrior(a=a, b=b):
            return Shape(0, 1, _smooth(a - 1, b - 1), _poles(a, b))
        case GammaPrior(shape=shape, rate=rate):
            return Shape(0, np.inf, _smooth(shape - 1, decay=rate), _poles(shape))
        case NormalPrior(mean=mean, sd=sd):
            return Shape(-np.inf, np.inf, _smooth(precision=sd**-2, centre=mean))
        case UniformPrior(low=low, high=high):
            return Shape(low, high, _smooth())
        case DrawnPrior(points=points):
            return Shape(points[0][0], points[-1][0], _smooth(), Lines(points))
    raise TypeError(prior)
