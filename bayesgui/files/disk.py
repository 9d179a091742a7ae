"""Reading and writing whole files, with failures put into words."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bayesgui.model.checks import MAX_FILE_BYTES
from bayesgui.model.errors import InputError, located
from bayesgui.translation import _


@contextmanager
def _explained(complaint: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(complaint.format(reason=error.strerror or error)) from None


def read_bytes(path: Path) -> bytes:
    """The caller names the file, with `located`."""
    with _explained(_("The file cannot be read ({reason}).")):
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(_("The file is larger than the limit of 256 MB."))
        return path.read_bytes()


def write_bytes(path: Path, content: bytes) -> None:
    """Write beside the target and rename, so that a failure leaves any old file whole and no partial one."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".bayesgui-{os.getpid()}-{os.urandom(4).hex()}.part")
    with located(str(path)), _explained(_("The file cannot be written ({reason}).")):
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(_("The file is read-only. Choose another name."))
        stream = draft.open("xb")
        try:
            with stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
