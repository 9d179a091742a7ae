"""The one error for everything a user can get wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from bayesgui.translation import _


class InputError(ValueError):
    """Its message is a whole, translated sentence that names the cause and what would be right."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where (a file, a step, a field) any InputError from the block arose."""
    try:
        yield
    except InputError as error:
        raise error_at(place, str(error)) from None


def error_at(place: str, problem: str) -> InputError:
    return InputError(_("{place}: {problem}").format(place=place, problem=problem))


def step_name(step: int) -> str:
    return _("step {number}").format(number=step)
