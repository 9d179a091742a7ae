"""A table of samples, as learning sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bayesgui.model.learning.columns import Column
from bayesgui.model.names import Names
from bayesgui.translation import _


@dataclass(frozen=True, eq=False)
class Samples:
    columns: Sequence[Column]
    lines: Sequence[int]
    """Where each sample is in its file, for messages."""

    @cached_property
    def names(self) -> Names:
        return Names((column.name for column in self.columns), _("columns"))

    def column(self, name: str) -> Column:
        return self.columns[self.names.position(name)]
