"""Stepping through the timeline by itself."""

from PySide6.QtCore import QObject, QTimer, Signal

from bayesgui.controller.document import Document

_FRAME_MILLISECONDS = 20


class Playback(QObject):
    toggled = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.set_speed(1)
        document.replaced.connect(self.pause)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_speed(self, steps_a_second: float) -> None:
        interval = max(_FRAME_MILLISECONDS, round(1000 / steps_a_second))
        self._stride = max(1, round(steps_a_second * interval / 1000))
        self._timer.setInterval(interval)

    def toggle(self) -> None:
        if self.playing or self._document.result.last == 0:
            return self.pause()
        if self._document.step == self._document.result.last:
            self._document.go_to(0)
        self._timer.start()
        self.toggled.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.toggled.emit()

    def _advance(self) -> None:
        document, before = self._document, self._document.step
        if not document.worker.busy:
            document.go_to(before + self._stride)
            # It stays where it was if the user cancelled a slow step.
            if document.step in (before, document.result.last):
                self.pause()
