"""A scenario about a place, as its file spells it."""

from bayesgui.model import checks
from bayesgui.model.base import Record, Row, Scenario

Box = tuple[float, float, float, float]


class Map(Record, frozen=True):
    width: float
    height: float
    columns: int
    rows: int
    unit: str = ""


class NormalRegion(Record, frozen=True, tag_field="shape", tag="normal"):
    x: float
    y: float
    sd: float
    weight: float = 1.0


class BoxRegion(Record, frozen=True, tag_field="shape", tag="box"):
    box: Box
    weight: float = 1.0


class Search(Row, frozen=True, tag="search"):
    box: Box
    detection: float

    def check(self) -> None:
        checks.check_probability("detection", self.detection)


class Sighting(Row, frozen=True, tag="sighting"):
    x: float
    y: float
    sd: float
    reliability: float = 1.0


class Distance(Row, frozen=True, tag="distance"):
    x: float
    y: float
    distance: float
    sd: float
    reliability: float = 1.0


class LocationScenario(Scenario, frozen=True, tag="location"):
    row_types = (Search, Sighting, Distance)

    map: Map
    regions: tuple[NormalRegion | BoxRegion, ...] = ()
    evidence: tuple[Search | Sighting | Distance, ...] = ()
