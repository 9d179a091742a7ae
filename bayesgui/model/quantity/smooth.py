"""The smooth part of a log density: every prior and likelihood here, less its jumps, kinks and infinite ends."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayesgui.model.base import Flags, Floats, Ints

_SIGN_BIT = np.int64(-(2**63))


@dataclass(frozen=True)
class Smooth:
    """Σ power·log|θ − root| − decay·θ − precision·(θ − centre)²/2, with a row for each of several steps.

    It is concave, so it has one peak, and its values at two points bound it between them.
    The first two roots are 0 and 1. Every array but `roots` is a column, or a column for each root.
    """

    roots: Floats
    powers: Floats
    decay: Floats
    precision: Floats
    centre: Floats

    def __getitem__(self, rows: slice | Ints) -> "Smooth":
        return Smooth(self.roots, self.powers[rows], self.decay[rows], self.precision[rows], self.centre[rows])

    def times(self, other: "Smooth") -> "Smooth":
        """The product of two densities. The other has no roots but 0 and 1."""
        powers = self.powers.copy()
        powers[:, :2] += other.powers
        precision = self.precision + other.precision
        # Moving from the surer centre keeps its digits.
        pull = (self.centre - other.centre) / np.where(precision > 0, precision, 1)
        surer = self.precision > other.precision
        centre = np.where(surer, self.centre - pull * other.precision, other.centre + pull * self.precision)
        return Smooth(self.roots, powers, self.decay + other.decay, precision, centre)

    @property
    def flat(self) -> Flags:
        return ~self.powers.any(axis=1, keepdims=True) & (self.decay == 0) & (self.precision == 0)

    def log_ratio(self, x: Floats, anchor: Floats) -> Floats:
        """The value at x less that at the anchor, worked as a difference so that huge counts lose no digits."""
        offset = x - anchor
        total = np.zeros_like(offset)
        if self.decay.any() or self.precision.any():
            total -= offset * (self.decay + self.precision * (offset / 2 + (anchor - self.centre)))
        for term in np.flatnonzero(self.powers.any(axis=0)):
            power = self.powers[:, term, None]
            total += power * np.log1p(offset / np.where(power == 0, np.inf, anchor - self.roots[term]))
        return total

    def slope(self, x: Floats) -> Floats:
        """At one x for each step."""
        pulls = np.where(self.powers == 0, 0, self.powers / (x - self.roots))
        return pulls.sum(axis=1, keepdims=True) - self.decay - self.precision * (x - self.centre)

    def peak(self, low: Floats, high: Floats) -> Floats:
        """The highest point between the bounds, or any point there if it is flat."""
        up, down = self.powers[:, :1], self.powers[:, 1:2]
        if not self.powers.any():
            peak = np.where(self.precision > 0, self.centre - self.decay / self.precision, 0.0)
        elif self.precision.any() or self.powers[:, 2:].any() or (down.any() and self.decay.any()):
            peak = turning_point(self.slope, low, high)
        else:
            peak = np.where(down > 0, up / (up + down), up / self.decay)
        peak = np.clip(np.where(np.isnan(peak), 0, peak), low, high)
        # Rounding must not put the peak on a root, where the density is 0.
        peak = np.where(up > 0, np.maximum(peak, np.finfo(float).tiny), peak)
        return np.where(down > 0, np.minimum(peak, 1 - np.finfo(float).epsneg), peak)

    @property
    def reach(self) -> Floats:
        """A distance over which it falls to nothing, heading away from its peak."""
        by_decay = (50 + 10 * np.sqrt(abs(self.powers).sum(axis=1, keepdims=True))) / self.decay
        return np.where(self.precision > 0, 10 / np.sqrt(self.precision), by_decay)


def turning_point(slope: Callable[[Floats], Floats], low: Floats, high: Floats) -> Floats:
    """Where a falling slope crosses 0, or the bound nearest to that.

    It halves the count of floats between the bounds, so that it takes at most 64 rounds at any scale.
    """
    below, above = _ranks(low.view(np.int64)), _ranks(high.view(np.int64))
    first = below
    for _round in range(int((above.astype(float) - below).max(initial=0) + 2048).bit_length()):
        middle = (below >> 1) + (above >> 1) + (below & above & 1)
        rising = slope(_ranks(middle).view(float)) > 0
        below, above = np.where(rising, middle, below), np.where(rising, above, middle)
    return np.where(below == first, low, _ranks(above).view(float))


def _ranks(bits: np.ndarray) -> np.ndarray:
    """Turns the bits of floats into integers in the same order, and back."""
    return np.where(bits < 0, _SIGN_BIT - bits, bits)
