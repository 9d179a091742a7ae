"""Adding simulated rows: what hypotheses and quantities have in common."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from bayesgui.controller.workspace import Workspace
from bayesgui.model.base import Scenario
from bayesgui.text.parsing import parse_count
from bayesgui.translation import _
from bayesgui.view.widgets.fields import read
from bayesgui.view.widgets.form_dialog import FormDialog

Draw = Callable[[Any], tuple[Scenario, str | float]]
"""From the scenario to continue, to the one with the new rows and the truth behind them."""


class SimulateDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(
            parent,
            _("Simulate"),
            _("Add rows"),
            _("Draw evidence from a known truth, then play it and watch belief find that truth."),
        )
        self.workspace, self.scenario = workspace, workspace.document.scenario
        self.add_own_fields()
        self.observations, self.seed = self.add_text(_("Observations"), "20"), self.add_text(_("Seed"), "1")
        self.afresh = QCheckBox(_("Replace the present rows"))
        self.form.addRow("", self.afresh)
        self.afresh.setEnabled(bool(self.scenario.evidence))

    def add_own_fields(self) -> None:
        raise NotImplementedError

    def plan(self, observations: int, seed: int) -> tuple[Draw, bool]:
        """The work to do, and whether the truth is to stay hidden."""
        raise NotImplementedError

    def apply(self) -> None:
        document = self.workspace.document
        draw, hidden = self.plan(read(self.observations, parse_count), read(self.seed, parse_count))
        start = replace(self.scenario, evidence=()) if self.afresh.isChecked() else self.scenario
        scenario, truth = document.worker.run(_("Simulating…"), lambda: draw(start))
        document.edit(_("Simulate"), scenario, len(start.evidence))
        self.workspace.keep_truth(truth, hidden)
