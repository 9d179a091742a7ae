"""Every key that a record can have: its title, and how its value is read from text and shown.

Forms and table import are both built from this table and the record types.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bayesgui.model.errors import InputError
from bayesgui.text import numbers
from bayesgui.text.dates import parse_time
from bayesgui.text.parsing import (
    parse_amount,
    parse_amounts,
    parse_count,
    parse_percent_field,
    parse_probability,
    parse_yes_no,
)
from bayesgui.translation import N_, _


@dataclass(frozen=True)
class Field:
    title: str
    parse: Callable[[str], Any] = parse_amount
    show: Callable[[Any], str] = numbers.exact

    def parse_typed(self, text: str) -> Any:
        """Read what was typed in the window, where probabilities are shown as percentages."""
        return parse_percent_field(text) if self.parse is parse_probability else self.parse(text)


def parse_box(text: str) -> tuple[float, ...]:
    edges = parse_amounts(text)
    if len(edges) != 4:
        raise InputError(_("“{text}” is not a box. Write its four edges: x0, y0, x1, y1.").format(text=text.strip()))
    return edges


def _show_amounts(amounts: Sequence[float]) -> str:
    return ", ".join(map(numbers.exact, amounts))


def _words(title: str) -> Field:
    return Field(title, str.strip, str)


def _probability(title: str) -> Field:
    return Field(title, parse_probability, numbers.percent)


FIELDS = {
    "label": _words(N_("Label")),
    "time": Field(N_("Time"), parse_time, lambda time: time.replace("T", " ")),
    "enabled": Field(N_("Enabled"), parse_yes_no, str),
    "name": _words(N_("Name")),
    "unit": _words(N_("Unit")),
    "source": _words(N_("Source")),
    "says": _words(N_("Says")),
    "confirms": _words(N_("Confirms")),
    "denies": _words(N_("Denies")),
    "reliability": _probability(N_("Reliability")),
    "test": _words(N_("Test")),
    "outcome": _words(N_("Outcome")),
    "count": Field(N_("Count"), parse_count),
    "values": Field(N_("Likelihoods"), parse_amounts, _show_amounts),
    "cost": Field(N_("Cost")),
    "successes": Field(N_("Successes"), parse_count),
    "failures": Field(N_("Failures"), parse_count),
    "success": Field(N_("Success (yes or no)"), parse_yes_no, str),
    "events": Field(N_("Events"), parse_count),
    "exposure": Field(N_("Exposure")),
    "duration": Field(N_("Duration")),
    "value": Field(N_("Value")),
    "sd": Field(N_("SD")),
    "above": Field(N_("Above")),
    "below": Field(N_("Below")),
    "mean": Field(N_("Mean")),
    "a": Field("a"),
    "b": Field("b"),
    "shape": Field(N_("Shape")),
    "rate": Field(N_("Rate")),
    "low": Field(N_("Low")),
    "high": Field(N_("High")),
    "box": Field(N_("Box"), parse_box, _show_amounts),
    "detection": _probability(N_("Detection")),
    "x": Field("x"),
    "y": Field("y"),
    "distance": Field(N_("Distance")),
    "weight": Field(N_("Weight")),
    "width": Field(N_("Width")),
    "height": Field(N_("Height")),
    "columns": Field(N_("Columns"), parse_count),
    "rows": Field(N_("Rows"), parse_count),
}
