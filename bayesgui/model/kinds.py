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

KINDS: dict[type[Scenario], Callable[[Any, Any], Result[Any]]] = {
    HypothesesScenario: hypotheses.infer,
    QuantityScenario: quantity.infer,
    LocationScenario: location.infer,
}


def infer(scenario: Scenario, previous: Result[Any] | None = None) -> Result[Any]:
    """Check the scenario and work out its beliefs. `previous` only saves work that an edit left unchanged."""
    if previous is None or type(previous.scenario) is not type(scenario):
        return KINDS[type(scenario)](scenario, None)
    old = previous.scenario
    reworded = (old.title, old.notes) != (scenario.title, scenario.notes)
    if reworded and replace(old, title=scenario.title, notes=scenario.notes) == scenario:
        return dataclasses.replace(previous, scenario=scenario)
    return KINDS[type(scenario)](scenario, previous)
