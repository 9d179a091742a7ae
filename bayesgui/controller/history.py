"""One undo step. It keeps only the rows that changed, so a long timeline can be edited thousands of times."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtGui import QUndoCommand

from bayesgui.model.base import Scenario
from bayesgui.model.timeline import changed_span

Restore = Callable[[Callable[[Scenario], Scenario], int], None]
"""Takes a function from the present scenario to the one wanted, and the step to show."""


class Edit(QUndoCommand):
    def __init__(
        self, description: str, before: Scenario, after: Scenario, steps: tuple[int, int], restore: Restore
    ) -> None:
        super().__init__(description)
        self._start, old_end, new_end = changed_span(before.evidence, after.evidence)
        self._sides = [
            replace(scenario, evidence=scenario.evidence[self._start : end])
            for scenario, end in ((before, old_end), (after, new_end))
        ]
        self._steps, self._restore = steps, restore
        self._pushed = False

    def undo(self) -> None:
        self._go_to(0)

    def redo(self) -> None:
        # The stack calls this on pushing, when the edit has already been made.
        if self._pushed:
            self._go_to(1)
        self._pushed = True

    def _go_to(self, side: int) -> None:
        wanted, start = self._sides[side], self._start
        end = start + len(self._sides[1 - side].evidence)
        self._restore(
            lambda now: replace(wanted, evidence=now.evidence[:start] + wanted.evidence + now.evidence[end:]),
            self._steps[side],
        )
