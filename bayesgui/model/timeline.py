"""Edits to the timeline of any kind of scenario. Each returns a new scenario."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from bayesgui.model.base import Row, S, Scenario

T = TypeVar("T")


class Span(NamedTuple):
    """`old[start:old_end]` became `new[start:new_end]`; the rest is shared."""

    start: int
    old_end: int
    new_end: int


def changed_span(old: Sequence[Row], new: Sequence[Row]) -> Span:
    """What an edit touched, so that undo stores, and inference reads, only that."""
    if old is new:
        return Span(len(old), len(old), len(new))
    shorter = min(len(old), len(new))
    start = _shared(lambda rows, first, last: rows[first:last], old, new, shorter)
    end = _shared(lambda rows, first, last: rows[len(rows) - last : len(rows) - first], old, new, shorter - start)
    return Span(start, len(old) - end, len(new) - end)


def _shared(
    part: Callable[[Sequence[Row], int, int], Sequence[Row]], old: Sequence[Row], new: Sequence[Row], most: int
) -> int:
    """How many rows agree from one end. Slices compare far faster than rows one by one."""
    agreed = 0
    for size in (1024, 32, 1):
        while agreed + size <= most and part(old, agreed, agreed + size) == part(new, agreed, agreed + size):
            agreed += size
    return agreed


def differ_only_in_rows(first: Scenario, second: Scenario) -> bool:
    return replace(first, evidence=()) == replace(second, evidence=())


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without_items(items: tuple[T, ...], indices: Iterable[int]) -> tuple[T, ...]:
    gone = set(indices)
    return tuple(item for index, item in enumerate(items) if index not in gone)


def moved(items: tuple[T, ...], indices: Sequence[int], to: int) -> tuple[T, ...]:
    """The chosen items, in order, placed so that the first of them ends up at position `to`."""
    rest = without_items(items, indices)
    return rest[:to] + tuple(items[index] for index in indices) + rest[to:]


def add_rows(scenario: S, rows: Iterable[Row], at: int | None = None) -> S:
    at = len(scenario.evidence) if at is None else at
    return replace(scenario, evidence=scenario.evidence[:at] + tuple(rows) + scenario.evidence[at:])


def set_row(scenario: S, index: int, row: Row) -> S:
    return replace(scenario, evidence=with_item(scenario.evidence, index, row))


def change_rows(scenario: S, indices: Iterable[int], **changes: Any) -> S:
    rows = list(scenario.evidence)
    for index in indices:
        rows[index] = replace(rows[index], **changes)
    return replace(scenario, evidence=tuple(rows))


def remove_rows(scenario: S, indices: Iterable[int]) -> S:
    return replace(scenario, evidence=without_items(scenario.evidence, indices))


def move_rows(scenario: S, indices: Sequence[int], to: int) -> S:
    return replace(scenario, evidence=moved(scenario.evidence, indices, to))


def duplicate_rows(scenario: S, indices: Sequence[int]) -> S:
    return add_rows(scenario, (scenario.evidence[index] for index in indices), max(indices) + 1)
