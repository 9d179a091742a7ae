"""The belief over a map as it is carried from one row to the next."""

import math

import numpy as np

from bayesgui.model.base import Floats, Row
from bayesgui.model.location.cells import Cells
from bayesgui.model.location.likelihood import factor_of

_WIDEST_PENDING = 120.0
# So far below the peak that no pending factor can make it matter, and high enough never to be a slow subnormal.
_FAINTEST = -550.0


class Belief:
    """`weights` is proportional to the posterior.

    The truth is kept in logs, so no cell is ever lost to underflow. Mild rows are multiplied together first and
    folded into the logs now and then, which spares most rows a log and an exp of the whole map.
    """

    def __init__(self, cells: Cells, settled_logs: Floats) -> None:
        self._cells = cells
        self._logs = settled_logs.copy()
        self._pending, self._pending_width = np.ones(cells.shape), 0.0
        self.weights = np.empty(cells.shape)
        self.possible = True
        self._reweigh()

    def update(self, row: Row) -> None:
        if not row.enabled:
            return
        values, log_width, where = factor_of(row, self._cells)
        if log_width is None:
            self._logs[where] += values
            self._settle()
            return
        if self._pending_width + log_width > _WIDEST_PENDING:
            self._settle()
        self._pending[where] *= values
        self._pending_width += log_width
        self.weights[where] *= values

    def checkpoint(self) -> Floats:
        """Logs from which a new Belief carries on exactly as this one does."""
        self._settle()
        return self._logs.copy()

    def _settle(self) -> None:
        if self._pending_width:
            self._logs += np.log(self._pending, out=self._pending)
            self._pending.fill(1)
            self._pending_width = 0.0
        self._reweigh()

    def _reweigh(self) -> None:
        peak = self._logs.max()
        if peak == -math.inf:
            self.possible = False
            return
        self._logs -= peak
        np.exp(np.maximum(self._logs, _FAINTEST, out=self.weights), out=self.weights)
        self.weights *= self._logs > _FAINTEST
