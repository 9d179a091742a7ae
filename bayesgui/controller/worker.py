"""Long work runs on one background thread, while the window stays alive and can cancel it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QDeadlineTimer, QEventLoop, QObject, QTimer, Signal

from bayesgui.model.progress import Cancelled, watcher

T = TypeVar("T")
# Work is first simply waited for, then waited for while the window paints, and only then worth a progress bar.
_BLOCKING_SECONDS = 0.04
_PATIENCE_MILLISECONDS = 140
_POLL_MILLISECONDS = 5
_thread = ThreadPoolExecutor(1, "bayesgui-work")


class Worker(QObject):
    became_slow = Signal(str, bool)
    """With what is being done, and whether it can be cancelled."""
    progressed = Signal(float)
    finished = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.busy = False
        self._cancelled = False
        self._fraction = 0.0

    def cancel(self) -> None:
        self._cancelled = True

    def run(self, title: str, work: Callable[[], T], cancellable: bool = True) -> T:
        """Return what the work returns, or raise what it raises, or Cancelled. The work must not touch widgets."""
        if self.busy:
            raise Cancelled
        self._cancelled, self._fraction = False, 0.0

        def watch(fraction: float) -> None:
            self._fraction = fraction
            if self._cancelled and cancellable:
                raise Cancelled

        def watched() -> T:
            watcher.set(watch)
            return work()

        future = _thread.submit(watched)
        if wait([future], _BLOCKING_SECONDS).not_done:
            self.busy = True
            self._keep_painting(future, _PATIENCE_MILLISECONDS, QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            if not future.done():
                self.became_slow.emit(title, cancellable)
                self._keep_painting(future, None, QEventLoop.ProcessEventsFlag.AllEvents)
                self.finished.emit()
            self.busy = False
            watch(1)
        return future.result()

    def _keep_painting(
        self, future: Future[Any], milliseconds: int | None, events: QEventLoop.ProcessEventsFlag
    ) -> None:
        loop, poll = QEventLoop(), QTimer()
        deadline = QDeadlineTimer(-1 if milliseconds is None else milliseconds)

        def look() -> None:
            self.progressed.emit(self._fraction)
            if future.done() or deadline.hasExpired():
                loop.quit()

        poll.timeout.connect(look)
        poll.start(_POLL_MILLISECONDS)
        loop.exec(events)
        poll.stop()
