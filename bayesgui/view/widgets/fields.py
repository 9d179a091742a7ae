"""Text fields for the values of a record, built from its type and the table of fields."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from PySide6.QtWidgets import QLineEdit

from bayesgui.model.base import Record, Row
from bayesgui.model.errors import InputError, located
from bayesgui.text.fields import FIELDS
from bayesgui.translation import _
from bayesgui.view.widgets.parts import line_edit

T = TypeVar("T")


def read(edit: QLineEdit, parse: Callable[[str], T]) -> T:
    """A mistake names the field."""
    with located(edit.accessibleName()):
        if not edit.text().strip():
            raise InputError(_("This needs a value."))
        return parse(edit.text())


class RecordFields:
    def __init__(self, record_type: type[Record], without: tuple[str, ...] = Row.__struct_fields__) -> None:
        self._type = record_type
        self._fields = [field for field in msgspec.structs.fields(record_type) if field.name not in without]
        self.edits = {field.name: line_edit(_(FIELDS[field.name].title)) for field in self._fields}
        self._loaded: dict[str, tuple[str, Any]] = {}
        for field in self._fields:
            if not field.required and field.default is not None:
                self.edits[field.name].setPlaceholderText(FIELDS[field.name].show(field.default))

    def load(self, record: Record) -> None:
        for key, edit in self.edits.items():
            value = getattr(record, key)
            edit.setText("" if value is None else FIELDS[key].show(value))
            self._loaded[key] = edit.text(), value

    def record(self, **rest: Any) -> Any:
        values = {}
        for field in self._fields:
            edit, (shown, value) = self.edits[field.name], self._loaded.get(field.name, (None, None))
            if edit.text() == shown:
                # What is shown may be rounded.
                values[field.name] = value
            elif edit.text().strip() or field.required:
                values[field.name] = read(edit, FIELDS[field.name].parse_typed)
        return self._type(**values, **rest)
