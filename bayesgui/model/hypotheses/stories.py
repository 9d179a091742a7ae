"""Which of a source's reports overlap, and so replace one another."""

import numpy as np

from bayesgui.model.base import Flags, Ints
from bayesgui.model.hypotheses.columns import NONE, SAYS, Columns

NEVER = np.iinfo(np.intp).max // 4


def later_overlaps(columns: Columns, considered: Flags) -> tuple[Ints, Ints]:
    """For each considered report, the first and the second later one from its source that overlap it, or NEVER."""
    found = np.full((2, len(columns)), NEVER)
    rows = np.flatnonzero(considered & (columns.source != NONE))
    rows = rows[np.bincount(columns.source[rows])[columns.source[rows]] > 1]
    source, says = columns.source[rows], columns.question[rows] == SAYS
    found[:, rows[says]] = _next_two(source, rows, says, np.ones_like(says))
    if not says.all():
        topic = np.unique(source * (columns.question.max() + 1) + columns.question[rows], return_inverse=True)[1]
        candidates = [_next_two(topic, rows, ~says, ~says), _next_two(source, rows, ~says, says)]
        found[:, rows[~says]] = np.sort(np.concatenate(candidates), axis=0)[:2]
    return found[0], found[1]


def _next_two(keys: Ints, rows: Ints, asking: Flags, eligible: Flags) -> Ints:
    """For each asking row, the next two eligible rows with the same key."""
    span = rows.max(initial=0) + 1
    places = keys * span + rows
    pool = np.append(np.sort(places[eligible]), [NEVER, NEVER])
    position = np.searchsorted(pool, places[asking], side="right")
    key, row = np.divmod(pool[[position, position + 1]], span)
    return np.where(key == keys[asking], row, NEVER)
