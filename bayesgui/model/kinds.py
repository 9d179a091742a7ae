"""The three kinds of unknown, and inference for whichever one a scenario is."""

import dataclasses
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bayesgui.model.base import Result, Scenario
from bayesgui.model.hypotheses import inference as hypotheses
from bayesgui.model.hypotheses.types import HypothesesScenario
from bayesgui.model.location import inference as location
from bayesgui.model.location.types import LocationScenario
from bayesgui.model.quantity import inference as quantity
from bayesgui.model.quantity.types import QuantityScenario
from bayesgui.model.timeline import changed_span, differ_only_in_rows

KINDS: dict[type[Scenario], Callable[[Any, Any], Result[Any]]] = {
    HypothesesScenario: hypotheses.infer,
    QuantityScenario: quantity.infer,
    LocationScenario: location.infer,
}


def infer(scenario: Scenario, previous: Result[Any] | None = None) -> Result[Any]:
    """Check the scenario and work out its beliefs. `previous` only saves work that an edit left unchanged."""
    if previous is None or type(previous.scenario) is not type(scenario):
        return KINDS[type(scenario)](scenario, None)
    if _only_reworded(previous, scenario):
        return dataclasses.replace(previous, scenario=scenario)
    return KINDS[type(scenario)](scenario, previous)


def _only_reworded(previous: Result[Any], new: Scenario) -> bool:
    """Whether just the title or notes changed, or, where it is worth asking, one row's label or time."""
    old = previous.scenario
    if (old.title, old.notes) != (new.title, new.notes):
        return replace(old, title=new.title, notes=new.notes) == new
    if not previous.is_large or not differ_only_in_rows(old, new):
        return False
    start, old_end, new_end = changed_span(old.evidence, new.evidence)
    if not old_end == new_end == start + 1:
        return False
    row = new.evidence[start]
    return replace(old.evidence[start], label=row.label, time=row.time) == row
