"""The narrator for each kind of scenario."""

from typing import Any

from bayesgui.model.base import Result, Scenario
from bayesgui.model.hypotheses.types import HypothesesScenario
from bayesgui.model.location.types import LocationScenario
from bayesgui.model.quantity.types import QuantityScenario
from bayesgui.text.hypotheses.narrator import HypothesesNarrator
from bayesgui.text.location.narrator import LocationNarrator
from bayesgui.text.narrator import Narrator
from bayesgui.text.quantity.narrator import QuantityNarrator

NARRATORS: dict[type[Scenario], type[Narrator[Any]]] = {
    HypothesesScenario: HypothesesNarrator,
    QuantityScenario: QuantityNarrator,
    LocationScenario: LocationNarrator,
}


def narrate(result: Result[Any]) -> Narrator[Any]:
    return NARRATORS[type(result.scenario)](result)
