"""A scenario about a place, as its file spells it."""

from bayesgui.model import checks
from bayesgui.model.base import Record, Row, Scenario
from bayesgui.model.errors import InputError
from bayesgui.translation import _

Box = tuple[float, float, float, float]


def _check_box(box: Box) -> None:
    for edge in box:
        checks.check_finite("box", edge)
    if box[0] > box[2] or box[1] > box[3]:
        raise InputError(
            _("“box” is {box}, but it must be [x0, y0, x1, y1], with its lower left corner first.").format(
                box=list(box)
            )
        )


def _check_spot(x: float, y: float, sd: float) -> None:
    checks.check_finite("x", x)
    checks.check_finite("y", y)
    checks.check_scale("sd", sd)


class Map(Record, frozen=True):
    width: float
    height: float
    columns: int
    rows: int
    unit: str = ""

    def __post_init__(self) -> None:
        checks.check_scale("width", self.width)
        checks.check_scale("height", self.height)
        for key, cells in (("columns", self.columns), ("rows", self.rows)):
            checks.check_positive(key, cells)
            checks.check_count(key, cells)
        checks.check_limit(self.columns * self.rows, checks.MAX_MAP_CELLS, _("map cells"))


class NormalRegion(Record, frozen=True, tag_field="shape", tag="normal"):
    x: float
    y: float
    sd: float
    weight: float = 1.0

    def __post_init__(self) -> None:
        _check_spot(self.x, self.y, self.sd)
        checks.check_not_negative("weight", self.weight)


class BoxRegion(Record, frozen=True, tag_field="shape", tag="box"):
    box: Box
    weight: float = 1.0

    def __post_init__(self) -> None:
        _check_box(self.box)
        checks.check_not_negative("weight", self.weight)


class Search(Row, frozen=True, tag="search"):
    box: Box
    detection: float

    def check(self) -> None:
        _check_box(self.box)
        checks.check_probability("detection", self.detection)


class Sighting(Row, frozen=True, tag="sighting"):
    x: float
    y: float
    sd: float
    reliability: float = 1.0

    def check(self) -> None:
        _check_spot(self.x, self.y, self.sd)
        checks.check_probability("reliability", self.reliability)


class Distance(Row, frozen=True, tag="distance"):
    x: float
    y: float
    distance: float
    sd: float
    reliability: float = 1.0

    def check(self) -> None:
        _check_spot(self.x, self.y, self.sd)
        checks.check_not_negative("distance", self.distance)
        checks.check_probability("reliability", self.reliability)


class LocationScenario(Scenario, frozen=True, kw_only=True, tag="location"):
    row_types = (Search, Sighting, Distance)

    map: Map
    regions: tuple[NormalRegion | BoxRegion, ...] = ()
    evidence: tuple[Search | Sighting | Distance, ...] = ()

    def __post_init__(self) -> None:
        checks.check_limit(len(self.evidence), checks.MAX_MAP_ROWS, _("rows on a map"))
        if self.regions and not any(region.weight for region in self.regions):
            raise InputError(
                _("Every region's “weight” is 0. Give one a weight, or remove them all for an even prior.")
            )


def blank_scenario() -> LocationScenario:
    return LocationScenario(map=Map(100.0, 100.0, 100, 100, _("km")))
