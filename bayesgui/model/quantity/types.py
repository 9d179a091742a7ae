"""A scenario about a quantity, as its file spells it."""

from typing import Literal

from bayesgui.model import checks
from bayesgui.model.base import Record, Row, Scenario


class Quantity(Record, frozen=True):
    name: str
    kind: Literal["proportion", "rate", "value"]
    unit: str = ""


class Prior(Record, frozen=True, tag_field="family"):
    name: str


class BetaPrior(Prior, frozen=True, tag="beta"):
    a: float
    b: float


class GammaPrior(Prior, frozen=True, tag="gamma"):
    shape: float
    rate: float


class NormalPrior(Prior, frozen=True, tag="normal"):
    mean: float
    sd: float


class UniformPrior(Prior, frozen=True, tag="uniform"):
    low: float
    high: float


class DrawnPrior(Prior, frozen=True, tag="drawn"):
    points: tuple[tuple[float, float], ...]


class Trials(Row, frozen=True, tag="trials"):
    successes: int | float
    failures: int | float
    reliability: float = 1.0

    def check(self) -> None:
        checks.check_count("successes", self.successes)
        checks.check_count("failures", self.failures)
        checks.check_probability("reliability", self.reliability)


class Count(Row, frozen=True, tag="count"):
    events: int | float
    exposure: float = 1.0

    def check(self) -> None:
        checks.check_count("events", self.events)
        checks.check_positive("exposure", self.exposure)


class Wait(Row, frozen=True, tag="wait"):
    duration: float

    def check(self) -> None:
        checks.check_not_negative("duration", self.duration)


class Measurement(Row, frozen=True, tag="measurement"):
    value: float
    sd: float

    def check(self) -> None:
        checks.check_finite("value", self.value)
        checks.check_positive("sd", self.sd)


class ThresholdReport(Row, frozen=True, kw_only=True, tag="report"):
    above: float | None = None
    below: float | None = None
    reliability: float

    def check(self) -> None:
        checks.check_one_of(("above", "below"), (self.above is not None) + (self.below is not None))
        checks.check_finite("above", self.above or 0)
        checks.check_finite("below", self.below or 0)
        checks.check_probability("reliability", self.reliability)


class QuantityScenario(Scenario, frozen=True, tag="quantity"):
    row_types = (Trials, Count, Wait, Measurement, ThresholdReport)

    quantity: Quantity
    priors: tuple[BetaPrior | GammaPrior | NormalPrior | UniformPrior | DrawnPrior, ...]
    evidence: tuple[Trials | Count | Wait | Measurement | ThresholdReport, ...] = ()
