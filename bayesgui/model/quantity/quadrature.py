"""Moments and quantiles of each step's curve, by Gauss–Legendre quadrature on a mesh."""

from functools import cache

import numpy as np

from bayesgui.model.base import Floats
from bayesgui.model.quantity.mesh import Mesh

_NODES = 8
_SLICES = 128


@cache
def _rule() -> tuple[Floats, Floats, Floats]:
    """Nodes and weights on 0..1, and a matrix from the nodes' masses to the mass up to each slice of the cell."""
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    nodes, weights = (nodes + 1) / 2, weights / 2
    degrees = np.arange(1, _NODES + 1)[:, None]
    integrals = np.linspace(0, 1, _SLICES + 1) ** degrees / degrees
    return nodes, weights, np.linalg.solve(nodes ** (degrees - 1), integrals) / weights[:, None]


class Quadrature:
    """Each answer has an entry for each step."""

    def __init__(self, mesh: Mesh) -> None:
        curves, cells = mesh.curves, np.flatnonzero(mesh.has_mass)
        nodes, weights, _partial = _rule()
        self._left, right = mesh.edges[cells], mesh.edges[cells + 1]
        self._widths = right - self._left
        self._x = x = self._left[:, None] + self._widths[:, None] * nodes

        outline = curves.outline.log_at(x, self._left[:, None])
        at_pole = np.isin(self._left, curves.outline.poles) | np.isin(right, curves.outline.poles)
        outline[at_pole] = curves.outline.log_means(mesh.edges)[cells[at_pole], None]
        logs = curves.log_smooth(x.ravel().clip(curves.low, curves.high)).reshape(-1, *x.shape)
        logs += mesh.levels[:, cells, None]
        logs += outline + np.log(self._widths[:, None] * weights)

        scale = logs.max(axis=(1, 2), keepdims=True)
        self._masses = np.exp(logs - scale)
        self._cumulative = (self._masses @ np.ones(_NODES)).cumsum(axis=1)
        self._total = self._cumulative[:, -1]
        self.log_total: Floats = scale.ravel() + np.log(self._total)

    def mean_and_sd(self) -> tuple[Floats, Floats]:
        masses, x = self._masses.reshape(len(self._total), -1), self._x.ravel()
        origin, span = x[masses.argmax(axis=1)], self._widths.max()
        offsets = (x - origin[:, None]) / span
        moments = masses * offsets
        shift = moments.sum(axis=1) / self._total
        variance = (moments * offsets).sum(axis=1) / self._total - shift**2
        return origin + span * shift, span * np.sqrt(variance.clip(min=0))

    def quantile(self, share: float | Floats) -> Floats:
        """One share for all the steps, or many shares of a single step."""
        target = share * self._total
        steps = np.arange(len(target)) % len(self._total)
        cell = (self._cumulative >= target[:, None]).argmax(axis=1)
        masses = self._masses[steps, cell]
        remaining = target - self._cumulative[steps, cell] + masses.sum(axis=1)
        partial = masses @ _rule()[2]
        piece = (partial[:, 1:-1] < remaining[:, None]).sum(axis=1)
        before, after = np.take_along_axis(partial, np.column_stack([piece, piece + 1]), axis=1).T
        fraction = np.nan_to_num((remaining - before) / (after - before)).clip(0, 1)
        return self._left[cell] + self._widths[cell] * (piece + fraction) / _SLICES
