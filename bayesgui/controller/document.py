"""The open scenario, its result, the current step and the undo history. Every edit passes through here."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from bayesgui.controller.history import Edit
from bayesgui.controller.worker import Worker
from bayesgui.files.disk import write_bytes
from bayesgui.model.base import Result, Scenario
from bayesgui.model.errors import InputError
from bayesgui.model.hypotheses.edits import blank
from bayesgui.model.hypotheses.source_edits import settle_repeats
from bayesgui.model.hypotheses.types import HypothesesScenario, Repeats
from bayesgui.model.hypotheses.validation import UnsettledRepeats
from bayesgui.model.kinds import infer
from bayesgui.model.progress import Cancelled
from bayesgui.model.timeline import differ_only_in_rows
from bayesgui.text.kinds import narrate
from bayesgui.translation import _

_SLOW_SECONDS = 0.1
# Handing such work to another thread would cost as much as doing it.
_QUICK_SECONDS = 0.005
_FEW_ROWS = 2000


def _costs_about_the_same(new: Scenario, old: Scenario) -> bool:
    few = len(new.evidence) <= min(len(old.evidence) + 1, _FEW_ROWS)
    return few and differ_only_in_rows(new, old)


@dataclass(frozen=True)
class Question:
    """An edit that waits to be told what some sources' repeated reports mean."""

    sources: list[str]
    description: str
    scenario: HypothesesScenario
    step: int | None
    notice: str


class Document(QObject):
    replaced = Signal()
    """Another scenario was opened. `changed` follows."""
    changed = Signal()
    stepped = Signal()
    asked = Signal()
    noticed = Signal(str)
    exported = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.history = QUndoStack(self)
        self.worker = Worker(self)
        self.question: Question | None = None
        self.result: Result[Any] = infer(blank())
        self.narrator = narrate(self.result)
        # The latest inference may have reused nearly everything, so only the longest says what an edit can cost.
        self._seconds = self._longest_seconds = 0.0
        self._committed: Scenario = self.result.scenario
        # It may lie past a contradiction, so that mending that returns to it.
        self.wanted_step = self._committed_step = 0

    @property
    def scenario(self) -> Any:
        return self.result.scenario

    @property
    def step(self) -> int:
        return min(self.wanted_step, self.result.last)

    @property
    def is_slow(self) -> bool:
        """Whether inference takes too long to repeat for a mere preview."""
        return self._seconds > _SLOW_SECONDS or self.result.is_large

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def go_to(self, step: int) -> None:
        before = self.step
        try:
            self._prepare(self.result, step, cancellable=True)
        except Cancelled:
            step = before
        self.wanted_step = self._committed_step = min(max(step, 0), len(self.scenario.evidence))
        if self.step != before:
            self.stepped.emit()

    def open(self, scenario: Scenario, unsaved: bool = False) -> None:
        """Replace everything, or raise and change nothing."""
        result = self._infer(scenario, None)
        self.history.clear()
        if unsaved:
            self.history.resetClean()
        self._show(result, len(scenario.evidence), opening=True)

    def edit(
        self, description: str, scenario: Scenario, step: int | None = None, notice: str = "", cancellable: bool = True
    ) -> bool:
        """Make one undoable edit, or raise and change nothing. False means that it waits on `question`."""
        before, step_before = self._committed, self._committed_step
        if scenario == before:
            self.abandon_draft()
            return True
        try:
            result = self._infer(scenario, self.result, cancellable)
        except UnsettledRepeats as unsettled:
            assert isinstance(scenario, HypothesesScenario)
            self._ask(Question(unsettled.sources, description, scenario, step, notice))
            return False
        if step is None:
            step = len(scenario.evidence) if step_before == len(before.evidence) else step_before
        self.history.push(Edit(description, before, scenario, (step_before, step), self._restore))
        self._show(result, step)
        if notice:
            self.noticed.emit(notice)
        return True

    def draft(self, scenario: Scenario, step: int | None = None) -> None:
        """Show a scenario in the middle of a drag. The `edit` that ends the drag is its one undo step."""
        if not self.is_slow:
            with suppress(InputError):
                self._show(self._infer(scenario, self.result), self.wanted_step if step is None else step, commit=False)

    def abandon_draft(self) -> None:
        if self.scenario is not self._committed:
            self._restore(lambda committed: committed, self._committed_step)

    def require_answer(self) -> None:
        if self.question:
            raise InputError(_("First answer the question about repeats, above the timeline."))

    def answer(self, repeats: Repeats | None) -> None:
        """Finish the edit that `question` holds, or with None drop it."""
        question = self.question
        self._ask(None)
        if question and repeats:
            settled = settle_repeats(question.scenario, question.sources, repeats)
            self.edit(question.description, settled, question.step, question.notice)

    def export(self, path: Path, make: Callable[[], bytes]) -> None:
        content = self.worker.run(_("Exporting…"), make)
        self.worker.run(_("Exporting…"), lambda: write_bytes(path, content), cancellable=False)
        self.exported.emit(path.name)

    def preview(self, scenario: Scenario) -> str:
        """Where the scenario's last row would take belief."""
        try:
            result = infer(scenario, self.result)
        except UnsettledRepeats:
            return _("This is a repeat: you will be asked what it means")
        return _("This would be a contradiction") if result.contradiction else narrate(result).preview(result.last)

    def _infer(self, scenario: Scenario, previous: Result[Any] | None, cancellable: bool = True) -> Result[Any]:
        started = time.perf_counter()
        if (
            previous
            and not previous.is_large
            and self._longest_seconds < _QUICK_SECONDS
            and _costs_about_the_same(scenario, previous.scenario)
        ):
            result = infer(scenario, previous)
        else:
            result = self.worker.run(_("Updating belief…"), lambda: infer(scenario, previous), cancellable)
        self._seconds = time.perf_counter() - started
        self._longest_seconds = max(self._seconds, self._longest_seconds if previous else 0)
        return result

    def _prepare(self, result: Result[Any], step: int, cancellable: bool) -> None:
        """Results remember what explaining a step needed, so the views then find it ready."""
        if result.is_large:
            step = min(max(step, 0), result.last)
            self.worker.run(
                _("Updating belief…"), lambda: (result.row_keys, narrate(result).working(step)), cancellable
            )

    def _restore(self, change: Callable[[Scenario], Scenario], step: int) -> None:
        self._show(self._infer(change(self._committed), self.result, cancellable=False), step)

    def _ask(self, question: Question | None) -> None:
        if question is not self.question:
            self.question = question
            self.asked.emit()

    def _show(self, result: Result[Any], step: int, commit: bool = True, opening: bool = False) -> None:
        self._prepare(result, step, cancellable=False)
        self.result, self.narrator = result, narrate(result)
        self.wanted_step = min(step, len(result.scenario.evidence))
        if commit:
            self._committed, self._committed_step = result.scenario, self.wanted_step
        dropped = self.question and not opening
        self._ask(None)
        if opening:
            self.replaced.emit()
        self.changed.emit()
        if dropped:
            self.noticed.emit(_("The change that was waiting for your answer about repeats has not been made."))
