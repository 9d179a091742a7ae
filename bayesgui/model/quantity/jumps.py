"""The staircase that doubtful above-or-below reports add to the log-likelihood."""

from dataclasses import dataclass

import numpy as np

from bayesgui.model.base import Floats, Ints


@dataclass(frozen=True)
class Jumps:
    """The staircase over a run of steps: as it stands at the first, and the jump that each later one adds."""

    thresholds: Floats
    """Sorted and distinct, including those that the later steps bring."""
    levels: Floats
    """At the first step: below all the thresholds, then above each."""
    places: Floats
    rises: Floats
    """Columns with a row for each step. The rise is 0 at the first step and wherever there is no report."""

    def at(self, x: Floats) -> Floats:
        """The level at the first step."""
        return self.levels[np.searchsorted(self.thresholds, x, "right")]

    def inside(self, edges: Floats) -> tuple[Ints, Ints]:
        """For each cell, the first threshold strictly inside it, and how many there are."""
        first = np.searchsorted(self.thresholds, edges[:-1], "right")
        return first, np.searchsorted(self.thresholds, edges[1:], "left") - first

    def bounds(self, edges: Floats) -> tuple[Floats, Floats]:
        """A floor and a ceiling for each step and cell. Both are exact where no threshold is inside the cell."""
        first, count = self.inside(edges)
        runs = np.column_stack([first, first + count + 1]).ravel()
        padded = np.append(self.levels, 0)
        floor, ceiling = np.minimum.reduceat(padded, runs)[::2], np.maximum.reduceat(padded, runs)[::2]
        if not self.rises.any():
            return floor, ceiling
        at_left, at_right = self.rises * (edges[:-1] >= self.places), self.rises * (edges[1:] > self.places)
        return (
            floor + np.minimum(at_left, at_right).cumsum(axis=0),
            ceiling + np.maximum(at_left, at_right).cumsum(axis=0),
        )


class Reports:
    """The doubtful reports of a whole timeline, sorted once. The arrays have an entry for each step."""

    def __init__(self, places: Floats, rises: Floats) -> None:
        self._places, self._rises = places, rises
        steps = np.flatnonzero(rises)
        self._steps = steps[np.argsort(places[steps], kind="stable")]
        self._sorted_places, self._sorted_rises = places[self._steps], rises[self._steps]

    def jumps(self, start: int, stop: int) -> Jumps:
        made = np.flatnonzero(self._steps < stop)
        places = self._sorted_places[made]
        levels = np.cumsum(self._sorted_rises[made] * (self._steps[made] <= start))
        last_there = np.diff(places, append=np.inf) > 0
        rises = self._rises[start:stop, None].copy()
        rises[0] = 0
        return Jumps(places[last_there], np.append(0.0, levels[last_there]), self._places[start:stop, None], rises)
