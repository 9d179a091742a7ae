"""A column of samples, and what can be learned from it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from bayesgui.model.base import Floats, Ints
from bayesgui.model.learning.words import words_of
from bayesgui.model.names import name_key

_MOST_NUMBERED_CATEGORIES = 5
# Longer on average than names and addresses are.
_FEWEST_WORDS_IN_MESSAGES = 6
_FEWEST_SHUFFLED_ROW_NUMBERS = 10
_IDLE_ENDING = re.compile(r"^([+-]?\d+)[.,]00?$|(?<=\w)[.。\0]$")


class Role(Enum):
    CATEGORY = auto()
    NUMBER = auto()
    TEXT = auto()
    IGNORE = auto()


class Reason(Enum):
    """Why a column is left out."""

    CHOSEN = auto()
    EMPTY = auto()
    ONE_VALUE = auto()
    ALL_DIFFERENT = auto()
    ROW_NUMBER = auto()


class Occurrences(NamedTuple):
    """Each time that a sample shows an outcome: once for a category, once a word for text."""

    outcomes: list[str]
    samples: Ints
    codes: Ints
    """Positions in `outcomes`."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]
    """Empty where the value is missing."""
    numbers: Floats | None = None
    """If the cells are mostly numbers: those, with NaN for the rest."""
    is_identifier: bool = False
    """Whether its header says that it numbers the rows."""

    @cached_property
    def categories(self) -> Occurrences:
        """In order of first appearance, and spelled as they are there."""
        outcomes: dict[str, tuple[int, str]] = {}
        code_of = {"": -1}
        for cell in filter(None, dict.fromkeys(self.cells)):
            code_of[cell] = outcomes.setdefault(category_key(cell), (len(outcomes), cell))[0]
        codes = np.array([code_of[cell] for cell in self.cells], dtype=np.intp)
        return Occurrences([name for _code, name in outcomes.values()], np.flatnonzero(codes >= 0), codes[codes >= 0])

    @cached_property
    def words(self) -> Occurrences:
        messages = [words_of(cell) for cell in self.cells]
        every_word = list(chain.from_iterable(messages))
        code_of = {word: code for code, word in enumerate(dict.fromkeys(every_word))}
        samples = np.repeat(np.arange(len(messages)), list(map(len, messages)))
        return Occurrences(list(code_of), samples, np.array([code_of[word] for word in every_word], dtype=np.intp))

    @cached_property
    def known_numbers(self) -> Floats:
        return np.empty(0) if self.numbers is None else self.numbers[~np.isnan(self.numbers)]

    def occurrences(self, role: Role) -> Occurrences:
        return self.words if role is Role.TEXT else self.categories


def category_key(cell: str) -> str:
    """The same for spellings of one category: “Red.” and “red”, 2 and 2.0."""
    return _IDLE_ENDING.sub(r"\1", " ".join(unicodedata.normalize("NFKC", name_key(cell)).split()))


def guess_role(column: Column) -> Role:
    """How to read the column if it is used. Whether it should be is `why_left_out`."""
    if column.numbers is not None:
        values = column.known_numbers
        few = _are_whole(values) and len(set(values.tolist())) <= _MOST_NUMBERED_CATEGORIES
        return Role.CATEGORY if few else Role.NUMBER
    first = list(islice(filter(None, column.cells), 300))
    wordy = sum(len(words_of(cell)) for cell in first) >= _FEWEST_WORDS_IN_MESSAGES * len(first)
    return Role.TEXT if wordy and 2 * len(set(first)) > len(first) else Role.CATEGORY


def why_left_out(column: Column, chosen: Role | None = None) -> Reason | None:
    """`chosen` is the user's own choice of role, which keeps a column that only looks like the row's number."""
    if chosen is Role.IGNORE:
        return Reason.CHOSEN
    if chosen is None and _numbers_the_rows(column):
        return Reason.ROW_NUMBER
    role = chosen or guess_role(column)
    if role is Role.NUMBER:
        distinct = len(set(column.known_numbers.tolist()))
    else:
        distinct = len(column.occurrences(role).outcomes)
    if distinct < 2:
        return Reason.ONE_VALUE if distinct else Reason.EMPTY
    if role is Role.CATEGORY and distinct == len(column.categories.codes):
        return Reason.ALL_DIFFERENT
    return None


def _are_whole(values: Floats) -> bool:
    return bool((values == np.floor(values)).all())


def _numbers_the_rows(column: Column) -> bool:
    values = column.known_numbers
    if len(values) < 3 or not _are_whole(values) or not np.diff(np.sort(values)).all():
        return False
    in_order = np.sort(values) if len(values) >= _FEWEST_SHUFFLED_ROW_NUMBERS else values
    return column.is_identifier or bool(in_order[0] in (0, 1) and (np.diff(in_order) == 1).all())
