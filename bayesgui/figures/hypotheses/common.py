"""Options that several figures about hypotheses share."""

from typing import Any

from bayesgui.figures.figure import Figure, Option
from bayesgui.model.hypotheses.inference import HypothesesResult
from bayesgui.translation import _


class HypothesesFigure(Figure[HypothesesResult]):
    result_type = HypothesesResult

    @property
    def names(self) -> list[str]:
        return self.result.scenario.hypothesis_names.names

    def subject_option(self) -> Option:
        """Of two hypotheses the first is the natural subject; of more, the one that leads in the end."""
        usual = 0 if len(self.names) == 2 or self.stage.presenting else self.result.leader(self.result.last)
        return self.choice("hypothesis", _("Hypothesis"), {name: name for name in self.names}, self.names[usual])

    @property
    def subject(self) -> int:
        return self.names.index(self.subject_option().value)

    def rest_name(self) -> str:
        return self.names[1 - self.subject] if len(self.names) == 2 else _("the rest")

    def pin_option(self) -> Option:
        return Option("pin", _("Pin to compare"), self.stage.ghost is not None)

    def choose(self, key: str, value: Any) -> None:
        if key == "pin":
            self.stage.ghost = self.result if value else None
        super().choose(key, value)

    def pinned(self, hypothesis: int) -> tuple[HypothesesResult, int] | None:
        """The pinned result and this hypothesis's position in it."""
        ghost = self.stage.ghost
        if not isinstance(ghost, HypothesesResult):
            return None
        position = ghost.scenario.hypothesis_names.find(self.names[hypothesis])
        return None if position is None else (ghost, position)
