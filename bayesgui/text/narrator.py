"""What any kind of result must be able to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from bayesgui.model.base import Result
from bayesgui.text.blocks import Block
from bayesgui.translation import _

R = TypeVar("R", bound=Result[Any])


class Narrator(ABC, Generic[R]):
    """Puts a result into words and numbers. Except in `claim`, a step is never past `result.last`."""

    def __init__(self, result: R) -> None:
        self.result = result

    @abstractmethod
    def claim(self, step: int) -> str:
        """What the row of this step (1 or more) states: “says Army stays”."""

    @abstractmethod
    def effect(self, step: int) -> str:
        """What the row of this step did to belief, in a few words. The row is enabled."""

    @abstractmethod
    def headline(self, step: int) -> str:
        """Where belief stands, in a sentence."""

    @abstractmethod
    def working(self, step: int) -> list[Block]:
        """The arithmetic of this step, for a panel about 280 pixels wide."""

    @abstractmethod
    def belief_titles(self) -> list[str]:
        """Headers of the few columns that sum up belief beside each row."""

    @abstractmethod
    def belief_cells(self, step: int) -> list[str]:
        """Those columns at this step."""

    @abstractmethod
    def belief_numbers(self) -> dict[str, Sequence[float | None]]:
        """Belief at every step in full precision, for the CSV export, under untranslated headers like `P(name)`."""

    @abstractmethod
    def steps_json(self) -> list[dict[str, Any]]:
        """Every step, as `bayesgui run --json` gives it."""

    def claim_series(self, step: int) -> int | None:
        """The hypothesis whose colour marks this row, if there is one."""
        return None

    def preview(self, step: int) -> str:
        """The move that this step makes, in very little room."""
        return f"{self.belief_cells(step - 1)[0]} → {self.belief_cells(step)[0]}"

    def row_effect(self, step: int) -> str:
        """`effect` for any row, even one that is switched off or has no belief."""
        if step > self.result.last:
            return _("Impossible: contradicts the rest") if step == self.result.contradiction else _("Not reached")
        return self.effect(step) if self.result.scenario.evidence[step - 1].enabled else _("Switched off")

    def contradiction(self) -> str:
        return _(
            "The evidence at step {step} is impossible: with the prior and the steps before it, it rules out "
            "everything. Change it, or make an earlier certainty less than certain."
        ).format(step=self.result.contradiction)
