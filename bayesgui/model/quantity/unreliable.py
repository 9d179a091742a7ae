"""Trials that are sometimes recorded wrongly, as powers of θ − root."""

import numpy as np

from bayesgui.model.base import Floats, Ints

_MOST_EXACT = 32
_SPACING = 0.25
_NEIGHBOURS = np.arange(-3, 5)
_CHECKPOINT_EVERY = 1024


class UnreliableTrials:
    """rθ + (1−r)(1−θ) is proportional to θ + gap, and its complement to 1 + gap − θ, where gap = (1−r)/(2r−1).

    So each reliability brings two roots. Past a few dozen, each row is shared out among the nearest of a fixed
    ladder of gaps by Lagrange interpolation, which is good to about 1e-8 and keeps the cost linear in the rows.
    """

    def __init__(self, steps: Ints, counts: Floats, error_rates: Floats) -> None:
        self._steps, self._counts = steps, counts
        self._gaps = error_rates / (1 - 2 * error_rates)
        self._kept = np.unique(self._gaps)
        self._exact = len(self._kept) <= _MOST_EXACT
        if not self._exact:
            self._rungs = np.unique(np.unique(np.floor(np.log(self._kept) / _SPACING))[:, None] + _NEIGHBOURS)
            self._kept = np.exp(self._rungs * _SPACING)
        self.roots = np.concatenate([-self._kept, 1 + self._kept.clip(min=np.finfo(float).eps)])
        self._checkpoints = [np.zeros(len(self.roots))]
        for start in range(0, steps.max(initial=0) + 1, _CHECKPOINT_EVERY):
            self._checkpoints.append(self.powers(start, start + _CHECKPOINT_EVERY)[-1].copy())

    def powers(self, start: int, stop: int) -> Floats:
        """The power of each root at each of these steps."""
        checkpoint = min(start // _CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        since = start - start % _CHECKPOINT_EVERY
        rows = slice(*np.searchsorted(self._steps, (since, stop)))
        added = np.zeros((stop - since, len(self.roots)))
        by_side = self._counts[rows, :, None] * self._shares(self._gaps[rows])[:, None, :]
        added[self._steps[rows] - since] = by_side.reshape(len(by_side), len(self.roots))
        return self._checkpoints[checkpoint] + added.cumsum(axis=0)[start - since :]

    def _shares(self, gaps: Floats) -> Floats:
        if self._exact:
            return (gaps[:, None] == self._kept).astype(float)
        rung, fraction = np.divmod(np.log(gaps) / _SPACING, 1)
        shares = np.zeros((len(gaps), len(self._kept)))
        for neighbour in _NEIGHBOURS:
            others = np.setdiff1d(_NEIGHBOURS, neighbour)
            share = ((fraction[:, None] - others) / (neighbour - others)).prod(axis=1)
            shares[np.arange(len(gaps)), np.searchsorted(self._rungs, rung + neighbour)] = share
        return shares
