"""The listed sources as arrays, checked."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from bayesgui.model.base import Flags, Floats, Ints
from bayesgui.model.errors import InputError, located
from bayesgui.model.hypotheses.columns import NONE
from bayesgui.model.hypotheses.types import HypothesesScenario, Source
from bayesgui.translation import _

_UNLISTED = Source("")
_REPEATS = {None: 0, "once": 1, "each": 2}


def sharpness(reliability: Any, answers: Any) -> Any:
    """How much of what a teller heard survives: 1 is all and 0 is noise. Along a chain these multiply."""
    return (answers * reliability - 1) / (answers - 1)


def blurred(reliability: Any, kept: Any, answers: Any) -> Any:
    """How often a teller is right about the truth, if only so much of it reached the teller."""
    return np.clip(reliability * kept + (1 - kept) / answers, 0, 1)


@dataclass(frozen=True)
class Roster:
    """Each array has one extra, last entry, which stands for every unlisted source and for no source."""

    reliability: Floats
    once: Flags
    each: Flags
    right: Floats
    """With `wrong`, the parameters of a track record's Beta distribution; NaN without one."""
    wrong: Floats
    informant: Ints
    """Whom it heard from, or NONE."""
    is_informant: Flags
    depth: Ints
    root: Ints
    """The first informant of its chain, or NONE outside a chain."""

    def __len__(self) -> int:
        return len(self.depth) - 1

    def entries(self, sources: Ints) -> Ints:
        return np.where(sources < len(self), sources, NONE)

    def repeated(self, times: int) -> "Roster":
        """So many separate copies, numbered one after another."""
        shift = np.append(np.repeat(np.arange(times) * len(self), len(self)), 0)
        copies = {}
        for field in fields(self):
            values = getattr(self, field.name)
            copy = np.append(np.tile(values[:-1], times), values[-1])
            copies[field.name] = (
                np.where(copy == NONE, NONE, copy + shift) if field.name in ("informant", "root") else copy
            )
        return Roster(**copies)

    def sharpness(self, answers: int) -> Floats:
        """How much of the truth survives to each source's answer."""
        kept = sharpness(self.reliability, answers)
        for depth in range(1, self.depth.max() + 1):
            level = self.depth == depth
            kept[level] *= kept[self.informant[level]]
        kept[NONE] = 1
        return kept


def read_roster(scenario: HypothesesScenario) -> Roster:
    sources = (*scenario.sources, _UNLISTED)
    informant = np.full(len(sources), NONE)
    right, wrong = np.full((2, len(sources)), np.nan)
    for index, source in [
        (at, each) for at, each in enumerate(sources) if each.heard_from is not None or each.track_record
    ]:
        if source.heard_from is not None:
            with located(source.name):
                informant[index] = scenario.source_names.position(source.heard_from)
        if source.track_record:
            right[index], wrong[index] = source.track_record.right + 1, source.track_record.wrong + 1
    is_informant = np.zeros(len(sources), bool)
    is_informant[informant[informant != NONE]] = True
    depth, root = _trace_chains(sources, informant)
    root[(informant == NONE) & ~is_informant] = NONE
    reliability = np.fromiter([source.reliability for source in sources], float)
    for faulty, complaint in (
        ((root != NONE) & ~np.isnan(right), _("“{name}” is in a chain of hearsay, so it cannot have a track record.")),
        (is_informant & np.isnan(reliability), _("Others heard from “{name}”, so it needs a reliability of its own.")),
    ):
        if faulty.any():
            raise InputError(complaint.format(name=sources[faulty.argmax()].name))
    repeats = np.frombuffer(bytearray([_REPEATS[source.repeats] for source in sources]), np.uint8)
    once = (repeats == _REPEATS["once"]) | is_informant
    each = (repeats == _REPEATS["each"]) & ~is_informant
    return Roster(reliability, once, each, right, wrong, informant, is_informant, depth, root)


def _trace_chains(sources: tuple[Source, ...], informant: Ints) -> tuple[Ints, Ints]:
    """Each source's depth and first informant, by jumping twice as far up the chain each round."""
    depth = (informant != NONE).astype(np.intp)
    top = np.where(informant == NONE, np.arange(len(sources)), informant)
    for _round in range(int(depth.sum()).bit_length()):
        depth, top = depth + depth[top], top[top]
    looping = top[informant[top] != NONE]
    if len(looping):
        name, other = sources[looping[0]].name, sources[informant[looping[0]]].name
        raise InputError(
            _("“{name}” heard from “{other}”, and that leads back to “{name}”. Hearsay cannot form a loop.").format(
                name=name, other=other
            )
        )
    return depth, top
