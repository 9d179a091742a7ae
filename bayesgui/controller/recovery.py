"""A copy of unsaved work that outlives a crash.

Each window has its own copy, and holds a lock on it for as long as its process lives. A copy whose lock can be
taken was left behind.
"""

import json
import uuid
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from bayesgui.controller.document import Document
from bayesgui.controller.storage import Storage
from bayesgui.files import scenario_file
from bayesgui.files.disk import write_bytes
from bayesgui.model.base import Scenario
from bayesgui.model.errors import InputError
from bayesgui.translation import _

_DELAY_MILLISECONDS = 400
# Writing a long timeline competes with the window, so it is done less often.
_MILLISECONDS_A_ROW = 0.02
_writer = ThreadPoolExecutor(1, "bayesgui-recovery")


def _folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)) / "recovery"


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    # Only the death of its owner makes a lock stale, never its age.
    lock.setStaleLockTime(0)
    return lock


def abandoned_copies() -> list[Path]:
    return [copy for copy in sorted(_folder().glob("*" + scenario_file.SUFFIX)) if _lock_for(copy).tryLock(0)]


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, document: Document, storage: Storage) -> None:
        super().__init__(document)
        self._document, self._storage = document, storage
        self._copy = _folder() / (uuid.uuid4().hex + scenario_file.SUFFIX)
        self._lock = _lock_for(self._copy)
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write)
        document.changed.connect(self._schedule)
        storage.moved.connect(self._schedule)

    def restore(self, copy: Path) -> bool:
        """Open an abandoned copy and carry on with it, unless another window got there first."""
        lock, origin_file = _lock_for(copy), copy.with_suffix(".origin")
        if not lock.tryLock(0):
            return False
        try:
            path, fingerprint = json.loads(origin_file.read_bytes()) if origin_file.exists() else (None, "")
            self._storage.start(scenario_file.load(copy), True, path and Path(path), fingerprint)
        except ValueError as error:
            kept = copy.rename(copy.with_suffix(".damaged"))
            wording = _("Unsaved work could not be recovered, and is kept as {path}. {problem}")
            raise InputError(wording.format(path=kept, problem=error)) from None
        self._copy, self._lock = copy, lock
        return True

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MILLISECONDS + int(len(self._document.scenario.evidence) * _MILLISECONDS_A_ROW))

    def write(self) -> None:
        if not self._document.modified:
            return self.discard()
        if self._writing and not self._writing.done():
            return self._schedule()
        origin = json.dumps([self._storage.path and str(self._storage.path), self._storage.fingerprint])
        self._writing = _writer.submit(self._write, self._document.scenario, origin)

    def _write(self, scenario: Scenario, origin: str) -> None:
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            write_bytes(self._copy.with_suffix(".origin"), origin.encode())
            scenario_file.save(scenario, self._copy)
        except (InputError, OSError) as error:
            self.failed.emit(
                _("The recovery copy cannot be kept, so save your work soon. {problem}").format(problem=error)
            )

    def discard(self) -> None:
        self._timer.stop()
        if self._writing:
            wait([self._writing])
        if self._lock.isLocked():
            self._copy.unlink(missing_ok=True)
            self._copy.with_suffix(".origin").unlink(missing_ok=True)
            self._lock.unlock()
