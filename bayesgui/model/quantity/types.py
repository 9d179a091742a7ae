"""A scenario about a quantity, as its file spells it."""

import math
from itertools import pairwise
from typing import ClassVar, Literal

from bayesgui.model import checks
from bayesgui.model.base import Record, Row, Scenario
from bayesgui.model.errors import InputError, located
from bayesgui.model.names import Names
from bayesgui.translation import _

Kind = Literal["proportion", "rate", "value"]
RANGES: dict[Kind, tuple[float, float]] = {
    "proportion": (0.0, 1.0),
    "rate": (0.0, math.inf),
    "value": (-math.inf, math.inf),
}


def check_ordered(low: float, high: float) -> None:
    checks.check_finite("low", low)
    checks.check_finite("high", high)
    if low >= high:
        raise InputError(_("“low” is {low}, but it must be less than “high”, {high}.").format(low=low, high=high))


class Quantity(Record, frozen=True):
    name: str
    kind: Kind
    unit: str = ""


class Prior(Record, frozen=True, tag_field="family"):
    name: str

    def __post_init__(self) -> None:
        with located(self.name):
            self.check()

    def check(self) -> None:
        """Raise InputError if one of this family's own values is out of range."""


class BetaPrior(Prior, frozen=True, tag="beta"):
    a: float
    b: float

    def check(self) -> None:
        checks.check_scale("a", self.a)
        checks.check_scale("b", self.b)


class GammaPrior(Prior, frozen=True, tag="gamma"):
    shape: float
    rate: float

    def check(self) -> None:
        checks.check_scale("shape", self.shape)
        checks.check_scale("rate", self.rate)


class NormalPrior(Prior, frozen=True, tag="normal"):
    mean: float
    sd: float

    def check(self) -> None:
        checks.check_finite("mean", self.mean)
        checks.check_scale("sd", self.sd)


class UniformPrior(Prior, frozen=True, tag="uniform"):
    low: float
    high: float

    def check(self) -> None:
        check_ordered(self.low, self.high)


class DrawnPrior(Prior, frozen=True, tag="drawn"):
    points: tuple[tuple[float, float], ...]

    def check(self) -> None:
        for x, height in self.points:
            checks.check_finite("x", x)
            checks.check_not_negative("height", height)
        if len(self.points) < 2:
            raise InputError(_("“points” needs at least two [x, height] pairs."))
        for (left, _left_height), (right, _right_height) in pairwise(self.points):
            if right < left:
                raise InputError(
                    _("“points” must run from left to right, but x = {right} comes after x = {left}.").format(
                        left=left, right=right
                    )
                )


AnyPrior = BetaPrior | GammaPrior | NormalPrior | UniformPrior | DrawnPrior


class QuantityRow(Row, frozen=True):
    kinds: ClassVar[tuple[Kind, ...]] = tuple(RANGES)
    """The kinds of quantity that it can be evidence about."""


class Trials(QuantityRow, frozen=True, tag="trials"):
    kinds = ("proportion",)

    successes: int | float
    failures: int | float
    reliability: float = 1.0

    def check(self) -> None:
        checks.check_count("successes", self.successes)
        checks.check_count("failures", self.failures)
        checks.check_probability("reliability", self.reliability)


class Count(QuantityRow, frozen=True, tag="count"):
    kinds = ("rate",)

    events: int | float
    exposure: float = 1.0

    def check(self) -> None:
        checks.check_count("events", self.events)
        checks.check_scale("exposure", self.exposure)


class Wait(QuantityRow, frozen=True, tag="wait"):
    kinds = ("rate",)

    duration: float

    def check(self) -> None:
        checks.check_not_negative("duration", self.duration)


class Measurement(QuantityRow, frozen=True, tag="measurement"):
    value: float
    sd: float

    def check(self) -> None:
        checks.check_finite("value", self.value)
        checks.check_scale("sd", self.sd)


class ThresholdReport(QuantityRow, frozen=True, kw_only=True, tag="report"):
    above: float | None = None
    below: float | None = None
    reliability: float

    def check(self) -> None:
        checks.check_one_of(("above", "below"), (self.above is not None) + (self.below is not None))
        checks.check_finite("above", self.above or 0)
        checks.check_finite("below", self.below or 0)
        checks.check_probability("reliability", self.reliability)

    @property
    def threshold(self) -> float:
        return self.above or self.below or 0.0


ROW_TYPES = (Trials, Count, Wait, Measurement, ThresholdReport)


def row_types_for(kind: Kind) -> tuple[type[QuantityRow], ...]:
    """The evidence that suits this kind of quantity, the most usual first."""
    return tuple(row_type for row_type in ROW_TYPES if kind in row_type.kinds)


class QuantityScenario(Scenario, frozen=True, kw_only=True, tag="quantity"):
    row_types = ROW_TYPES

    quantity: Quantity
    priors: tuple[AnyPrior, ...]
    evidence: tuple[Trials | Count | Wait | Measurement | ThresholdReport, ...] = ()

    def __post_init__(self) -> None:
        Scenario.__post_init__(self)
        checks.check_limit(len(self.priors), checks.MAX_PRIORS, _("priors"))
        if not self.priors:
            raise InputError(_("“priors” is empty, but a scenario needs at least one prior."))
        Names((prior.name for prior in self.priors), _("priors"))
