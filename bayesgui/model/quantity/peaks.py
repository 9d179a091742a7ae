"""The single highest point of each step's curve, or NaN where there is a plateau or a tie."""

import numpy as np

from bayesgui.model.base import Floats, Ints
from bayesgui.model.quantity.curves import FAR, Curves
from bayesgui.model.quantity.mesh import Mesh, less_rounding
from bayesgui.model.quantity.shapes import FLAT
from bayesgui.model.quantity.smooth import turning_point

_SAME_PLACE = 1e-3


def single_peaks(mesh: Mesh) -> Floats:
    curves = mesh.curves
    steps, cells = np.nonzero(mesh.may_peak)
    left, right = mesh.edges[cells, None], mesh.edges[cells + 1, None]
    places, heights = _cell_peaks(curves, steps, left, right)
    heights += mesh.levels[steps, cells]

    best = np.full(len(curves.low), -np.inf)
    np.maximum.at(best, steps, heights)
    tied = np.flatnonzero(heights >= less_rounding(best)[steps])
    found, starts, counts = np.unique(steps[tied], return_index=True, return_counts=True)
    first, last = tied[starts], tied[starts + counts - 1]
    # A peak on an edge is the highest point of two cells, but is still one peak.
    neighbours = cells[last] - cells[first] == counts - 1
    together = places[last] - places[first] <= _SAME_PLACE * (right[last, 0] - left[first, 0])
    level = curves.smooth.flat[steps] & (curves.outline.log_at(left, left) == curves.outline.log_at(right, left))
    single = neighbours & together & ~level[first, 0] & ~level[last, 0] & (abs(places[first]) < FAR)

    peaks = np.full(len(best), np.nan)
    peaks[found[single]] = places[np.where(heights[last] > heights[first], last, first)][single]
    return _with_poles(curves, peaks)


def _cell_peaks(curves: Curves, steps: Ints, left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The place and height of the highest point in each of these cells, leaving the staircase aside."""
    smooth, outline, anchor = curves.smooth[steps], curves.outline, curves.anchor[steps]
    if outline is FLAT:
        places = anchor.clip(left, right)
    else:
        turn = turning_point(lambda x: smooth.slope(x) + outline.log_slope(x, left), left, right)
        places = np.hstack([left, right, turn])
    heights = smooth.log_ratio(places, anchor) + outline.log_at(places, left)
    heights[np.isnan(heights)] = -np.inf
    highest = np.arange(len(steps)), heights.argmax(axis=1)
    return places[highest], heights[highest]


def _with_poles(curves: Curves, peaks: Floats) -> Floats:
    """A density that is infinite at just one end has its peak there."""
    count = np.zeros(len(peaks), int)
    for pole in curves.outline.poles:
        infinite = curves.infinite_at(pole)
        peaks[infinite] = pole
        count += infinite
    return np.where(count > 1, np.nan, peaks)
