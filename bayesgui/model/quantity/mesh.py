"""Cells fine enough for a run of steps, wherever their mass and their peaks turn out to be.

Concavity gives each cell a true floor and ceiling, so no peak can hide between the points that are looked at.
"""

from dataclasses import dataclass

import numpy as np

from bayesgui.model.base import Flags, Floats
from bayesgui.model.quantity.curves import Curves

_PARTS = np.array([[0.25], [0.5], [0.75]])
_STEEPEST = 3.0
_NEGLIGIBLE = 1e-6
_MOST_ENTRIES = 500_000


class TooManyCells(Exception):
    """These steps have too little in common to share a mesh."""


@dataclass(frozen=True)
class Mesh:
    """The matrices have a row for each step and a column for each cell."""

    curves: Curves
    edges: Floats
    levels: Floats
    """The height of the staircase, and minus infinity outside the step's bounds."""
    may_peak: Flags
    has_mass: Flags
    """Whether each cell matters to any step."""


def build_mesh(curves: Curves, peaks_only: bool = False) -> Mesh:
    edges = curves.first_edges()
    while True:
        if len(curves.low) > 1 and len(curves.low) * len(edges) > _MOST_ENTRIES:
            raise TooManyCells
        left, right = edges[:-1], edges[1:]
        allowed = np.where((left >= curves.low) & (right <= curves.high), 0.0, -np.inf)
        floor, ceiling = (allowed + level for level in curves.jumps.bounds(edges))
        at_edges = curves.log_smooth(edges.clip(curves.low, curves.high))
        top = np.maximum(at_edges[:, :-1], at_edges[:, 1:])
        top[(left <= curves.anchor) & (curves.anchor <= right)] = 0
        bottom = np.minimum(at_edges[:, :-1], at_edges[:, 1:])

        may_peak = _may_peak(curves, edges, at_edges, floor, top + ceiling)
        first, inside = curves.jumps.inside(edges)
        has_mass = rough = np.zeros(len(left), bool)
        if not peaks_only:
            climb = 2 * top - at_edges[:, :-1] - at_edges[:, 1:]
            has_mass, rough = _weigh(curves, edges, bottom + floor, top + ceiling, climb)

        stepped = (inside > 0) & (has_mass | may_peak.any(axis=0))
        at_thresholds = curves.jumps.thresholds[(first[stepped] + _PARTS * inside[stepped]).astype(int)]
        evenly = left[rough] + _PARTS * (right - left)[rough]
        finer = np.unique(np.concatenate([edges, at_thresholds.ravel(), evenly.ravel()]))
        if len(finer) == len(edges):
            return Mesh(curves, edges, ceiling, may_peak, has_mass)
        edges = finer


def less_rounding(log_height: Floats) -> Floats:
    """The least that counts as equal to this height."""
    return log_height - 1e-9 - 1e-14 * abs(log_height).clip(max=1e300)


def _may_peak(curves: Curves, edges: Floats, at_edges: Floats, floor: Floats, ceiling: Floats) -> Flags:
    """Whether a cell's ceiling reaches a height that the curve is known to attain."""
    left, right = curves.outline.log_at(edges[:-1], edges[:-1]), curves.outline.log_at(edges[1:], edges[:-1])
    holds_anchor = (edges[:-1] <= curves.anchor) & (curves.anchor <= edges[1:])
    attained = np.fmax(at_edges[:, :-1] + left, at_edges[:, 1:] + right)
    attained = np.fmax(attained, np.where(holds_anchor, np.minimum(left, right), -np.inf)) + floor
    best = np.fmax.reduce(attained, axis=1, keepdims=True)
    highest = ceiling + np.maximum(left, right)
    return (highest >= less_rounding(best)) & (highest > -np.inf)


def _weigh(curves: Curves, edges: Floats, floor: Floats, ceiling: Floats, climb: Floats) -> tuple[Flags, Flags]:
    """Which cells could move a mean, an sd or a quantile, and which of those are too coarse to integrate."""
    widths = np.diff(edges)
    sizes = curves.outline.log_means(edges) + np.log(widths)
    most = ceiling + sizes
    scale = most.max(axis=1, keepdims=True)
    most = np.exp(most - scale)
    least = np.exp(floor + sizes - scale)

    # A little mass a long way out still moves the sd, so each cell is also weighed by its squared distance.
    middles, span = edges[:-1] + widths / 2, edges[-1] - edges[0]
    squares = ((middles - middles[most.argmax(axis=1), None]) / span) ** 2 + (widths / span) ** 2 / 12
    total = least.sum(axis=1, keepdims=True)
    variance = (least * squares).sum(axis=1, keepdims=True)
    by_mass = most > _NEGLIGIBLE * total
    by_spread = most * squares > _NEGLIGIBLE * variance
    matters = by_mass | by_spread

    rough = climb > _STEEPEST
    for pole in curves.outline.poles:
        near = np.minimum(abs(edges[:-1] - pole), abs(edges[1:] - pole))
        # The cell at a pole is taken as a lump, so it must be tiny and all else must be level across it.
        rough |= (widths > 2 * near) & ((near > 0) | by_spread | (climb > 1e-3))
    return matters.any(axis=0), (matters & rough).any(axis=0)
