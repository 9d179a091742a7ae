"""Which panels and forms each kind of scenario and each type of row has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bayesgui.controller.document import Document
from bayesgui.model.base import Row, Scenario
from bayesgui.model.hypotheses.types import HypothesesScenario, Likelihoods, Report, TestResult
from bayesgui.model.location.types import Distance, LocationScenario, Search, Sighting
from bayesgui.model.quantity.types import (
    Count,
    Measurement,
    QuantityScenario,
    ThresholdReport,
    Trials,
    Wait,
    row_types_for,
)
from bayesgui.translation import N_
from bayesgui.view.dialogs.simulate import SimulateDialog
from bayesgui.view.hypotheses.forms import LikelihoodsForm, ReportForm, ResultForm
from bayesgui.view.hypotheses.sections import ActionsSection, HypothesesSection, TestsSection
from bayesgui.view.hypotheses.simulate_dialog import HypothesesSimulateDialog
from bayesgui.view.hypotheses.sources import SourcesSection
from bayesgui.view.location import MapSection, RegionsSection
from bayesgui.view.quantity.forms import TrialsForm
from bayesgui.view.quantity.sections import PriorsSection, QuantitySection
from bayesgui.view.quantity.simulate_dialog import QuantitySimulateDialog
from bayesgui.view.row_form import FieldsForm, RowForm
from bayesgui.view.section import Section


@dataclass(frozen=True)
class Views:
    sections: Sequence[Callable[[Document], Section]]
    simulate: type[SimulateDialog] | None = None
    row_types: Callable[[Any], Sequence[type[Row]]] = lambda scenario: scenario.row_types


@dataclass(frozen=True)
class RowView:
    title: str
    form: type[RowForm] = FieldsForm


VIEWS: dict[type[Scenario], Views] = {
    HypothesesScenario: Views(
        (HypothesesSection, SourcesSection, TestsSection, ActionsSection), HypothesesSimulateDialog
    ),
    QuantityScenario: Views(
        (QuantitySection, PriorsSection), QuantitySimulateDialog, lambda scenario: row_types_for(scenario.quantity.kind)
    ),
    LocationScenario: Views((MapSection, RegionsSection)),
}

ROW_FORMS: dict[type[Row], RowView] = {
    Report: RowView(N_("Report"), ReportForm),
    TestResult: RowView(N_("Test result"), ResultForm),
    Likelihoods: RowView(N_("Likelihoods"), LikelihoodsForm),
    Trials: RowView(N_("Trials"), TrialsForm),
    Count: RowView(N_("Count")),
    Wait: RowView(N_("Waiting time")),
    Measurement: RowView(N_("Measurement")),
    ThresholdReport: RowView(N_("Above or below")),
    Search: RowView(N_("Search in vain")),
    Sighting: RowView(N_("Sighting")),
    Distance: RowView(N_("Distance")),
}
