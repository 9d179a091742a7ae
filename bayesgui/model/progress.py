"""Lets long work report how far it has got, and be cancelled, without knowing who is watching."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """The user stopped the work. Nothing has changed."""


def report_progress(fraction: float) -> None:
    """Call this now and then in a long loop. It raises Cancelled if the user has asked to stop."""
    if watch := watcher.get():
        watch(fraction)
