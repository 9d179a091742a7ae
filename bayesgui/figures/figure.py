"""What every figure provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self

from PySide6.QtCore import QPointF, QSizeF

from bayesgui.figures.axes import Axes, Range
from bayesgui.figures.canvas import Canvas, Frame
from bayesgui.model.base import Result, Scenario
from bayesgui.model.errors import located
from bayesgui.model.hypotheses.simulation import Plan
from bayesgui.model.names import Names
from bayesgui.text.kinds import narrate
from bayesgui.text.narrator import AnyNarrator, R
from bayesgui.translation import _


@dataclass
class Stage:
    """What the figures of one window share beyond the scenario. None of it is saved."""

    presenting: bool = False
    """Steps not yet taken are hidden."""
    ghost: Result[Any] | None = None
    plan: Plan | None = None
    truth: str | float | None = None
    """Behind simulated rows, once it is revealed."""
    hidden_truth: str | float | None = None


class Host(Protocol):
    """What a figure may ask of the window. An edit that fails is reported there."""

    def go_to(self, step: int) -> None: ...
    def choose(self, key: str, value: Any) -> None: ...
    def edit(
        self, description: str, change: Callable[[], Scenario], step: int | None = None, final: bool = True
    ) -> None: ...


@dataclass(frozen=True)
class Option:
    """A control above the figure: a choice if it has `choices`, a text field if it has `parse`, else a switch."""

    key: str
    title: str
    value: Any
    choices: dict[str, str] = field(default_factory=dict)
    parse: Callable[[str], Any] | None = None


@dataclass(frozen=True)
class Button:
    title: str
    press: Callable[[Host], None]


Drag = Callable[[QPointF, bool], None]
"""Called as the pointer moves, and once more, with True, when it is released."""


class Figure(ABC, Generic[R]):
    """Cached properties last until the result or an option changes, or the step, unless the figure is `steady`."""

    name: ClassVar[str]
    title: ClassVar[str]
    guide: ClassVar[str]
    """How to read it, for the help."""
    result_type: ClassVar[type]
    result: R
    narrator: AnyNarrator

    def __init__(self, stage: Stage | None = None) -> None:
        self.stage = stage or Stage()
        self.settings: dict[str, Any] = {}
        self.zoom: tuple[Range, Range] | None = None
        self.step = 0

    @classmethod
    def applies(cls, result: Any) -> bool:
        return isinstance(result, cls.result_type)

    @property
    def steady(self) -> bool:
        """Whether only `draw_step` and the headline depend on the step."""
        return False

    def show(self, result: R, step: int) -> bool:
        """Returns whether `draw` would now draw something else."""
        new_result = getattr(self, "result", None) is not result
        changed = new_result or (step != self.step and not self.steady)
        if new_result:
            self.result, self.narrator = result, narrate(result)
        self.step = step
        if changed:
            self.forget()
        return changed

    def forget(self) -> None:
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(self, name)

    def rezoomed(self) -> None:
        """Drop whatever was worked out for the old `zoom`."""

    def put_away(self) -> None:
        """Let go of the result, which may be large. The settings stay."""
        self.forget()
        del self.result, self.narrator

    def copy(self) -> Self:
        """One that an export can step through while this one stays on screen."""
        twin = type(self)(self.stage)
        twin.settings, twin.zoom = dict(self.settings), self.zoom
        twin.show(self.result, self.step)
        return twin

    def options(self) -> list[Option | Button]:
        return []

    def choice(self, key: str, title: str, choices: dict[str, str], default: str | None = None) -> Option:
        chosen = self.settings.get(key)
        return Option(key, title, chosen if chosen in choices else default or next(iter(choices)), choices)

    def switch(self, key: str, title: str) -> Option:
        return Option(key, title, self.settings.get(key, False))

    def choose(self, key: str, value: Any) -> None:
        self.settings[key] = value
        self.forget()

    def choose_by_name(self, key: str, text: str) -> None:
        """Set an option from typed text."""
        options = [option for option in self.options() if isinstance(option, Option)]
        option = options[Names((option.key for option in options), _("options of this figure")).position(key)]
        with located(key):
            if option.parse:
                return self.choose(option.key, option.parse(text))
            names = Names(option.choices or ("no", "yes"), _("choices"))
            position = names.position(text)
        self.choose(option.key, names.names[position] if option.choices else bool(position))

    def headline(self) -> str:
        return self.narrator.headline(self.step)

    def worth_reporting(self) -> bool:
        """Whether it has something to show in the report."""
        return True

    def report_settings(self) -> dict[str, Any]:
        """The options to keep in the report."""
        return dict(self.settings)

    def note(self) -> str:
        """A line of small print: what is left out, or how to read a mark."""
        return ""

    def axes(self, room: QSizeF) -> Axes | None:
        return None

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def draw_step(self, canvas: Canvas) -> None:
        """Marks over `draw` that are cheap enough to redraw at every step."""

    def marked_tick(self) -> float | None:
        return None

    def tip(self, frame: Frame, point: QPointF) -> str:
        return ""

    def click(self, frame: Frame, point: QPointF, host: Host) -> None:
        """A press and release in one place, inside the plot."""

    def grab(self, frame: Frame, point: QPointF, host: Host) -> Drag | None:
        """A drag that starts at this point, if the figure has a use for one. Asking changes nothing."""
        return None


AnyFigure = Figure[Any]
