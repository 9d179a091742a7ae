"""Long work runs on one background thread, while the window stays alive and can cancel it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal

from bayesgui.model.progress import Cancelled, watcher

T = TypeVar("T")
# Work that ends sooner is not worth a progress bar.
_PATIENCE_SECONDS = 0.12
_POLL_MILLISECONDS = 15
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
        if wait([future], _PATIENCE_SECONDS).not_done:
            loop, poll = QEventLoop(), QTimer()
            poll.timeout.connect(lambda: loop.quit() if future.done() else self.progressed.emit(self._fraction))
            self.busy = True
            self.became_slow.emit(title, cancellable)
            poll.start(_POLL_MILLISECONDS)
            loop.exec()
            poll.stop()
            self.busy = False
            self.finished.emit()
            watch(1)
        return future.result()
